//! Reads the item table and its side tables, and checks that they agree.

use super::{
    Reader,
    faults::Place,
    table::{Row, Table},
};
use serde::{Deserialize, Serialize};
use shaddock_protocol::KindId;
use shaddock_world::content::*;
use std::collections::{BTreeMap, BTreeSet};

/// Counts stay clear of the sign bit, for clients that read them as signed.
const MAX_STACK: u32 = i32::MAX as u32;
const MAX_LEVEL: u32 = 1000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BagRow {
    #[serde(rename = "type")]
    bag_type: BagType,
    capacity: u32,
}

/// The item tables, and enough of their source to check a reference to an item.
pub struct Catalogue {
    pub tables: ItemTables,
    source: Table<ItemKind>,
}

impl Catalogue {
    /// If not, what is worked out from the items may be wrong, and is no further fault.
    pub fn is_whole(&self) -> bool {
        self.source.is_whole
    }
}

impl Reader {
    pub(super) fn items(&mut self, buffs: &Table<Buff>) -> Catalogue {
        let bags = self.table("bags.toml", "bag", |bag: &BagRow| bag.bag_type);
        let source = self.table("items.toml", "item", |kind: &ItemKind| kind.id);
        let by_level = |item: KindId, level: u32| format!("{item} at level {level}");
        let equipment = self.table("equipment.toml", "equipment", |row: &Equipment| by_level(row.item, row.level));
        let skills = self.table("skills.toml", "skill", |row: &Skill| by_level(row.item, row.level));
        let consumables = self.table("consumables.toml", "consumable", |row: &Consumable| row.item);
        let carriers = self.table("carriers.toml", "carrier", |row: &Carrier| row.item);
        let tables = ItemTables {
            bags: bags.values().map(|bag| (bag.bag_type, bag.capacity)).collect(),
            kinds: source.values().map(|kind| (kind.id, kind)).collect(),
            equipment: equipment.values().map(|row| ((row.item, row.level), row)).collect(),
            skills: skills.values().map(|row| ((row.item, row.level), row)).collect(),
            consumables: consumables.values().map(|row| (row.item, row)).collect(),
            carriers: carriers.values().map(|row| (row.item, row)).collect(),
        };
        let catalogue = Catalogue { tables, source };
        let tables = &catalogue.tables;

        bags.rows.iter().for_each(|bag| self.check_range(bag, "capacity", bag.capacity, 0..=MAX_CAPACITY));
        for kind in &catalogue.source.rows {
            self.check_kind(tables, kind, bags.is_whole);
            let id = kind.id;
            let missing = match kind.item_type {
                ItemType::Equipment if !tables.equipment.contains_key(&(id, 1)) && !equipment.may_hide(id.0) => {
                    "equipment.toml at level 1"
                }
                ItemType::Skill if !tables.skills.contains_key(&(id, 1)) && !skills.may_hide(id.0) => {
                    "skills.toml at level 1"
                }
                ItemType::Consumable if !tables.consumables.contains_key(&id) && !consumables.may_hide(id.0) => {
                    "consumables.toml"
                }
                _ => continue,
            };
            self.faults.add(
                kind.place_of("type"),
                format!("item {id} is of type {}, but has no row in {missing}", kind.item_type),
            );
        }
        equipment.rows.iter().for_each(|row| self.check_equipment(&catalogue, row));
        for row in &skills.rows {
            self.check_item_type(&catalogue, row.place_of("item"), row.item, ItemType::Skill);
            self.check_skill(row, buffs);
            self.check_range(row, "level", row.level, 1..=MAX_LEVEL);
        }
        consumables.rows.iter().for_each(|row| self.check_consumable(&catalogue, row));
        let holding_carriers = tables.carriers.keys().filter_map(|id| Some(tables.kinds.get(id)?.bag)).collect();
        carriers.rows.iter().for_each(|row| self.check_carrier(&catalogue, row, &holding_carriers));

        self.resources.add_table("bags", bags.values());
        self.resources.add_table("items", catalogue.source.values());
        self.resources.add_table("equipment", equipment.values());
        self.resources.add_table("skills", skills.values());
        self.resources.add_table("consumables", consumables.values());
        self.resources.add_table("carriers", carriers.values());
        catalogue
    }

    /// Checks the reward list under `key`, which must fit a new character's empty bags.
    pub(super) fn check_rewards<T>(&mut self, catalogue: &Catalogue, row: &Row<T>, key: &str, rewards: &[Reward]) {
        let mut counts = BTreeMap::<KindId, u64>::new();
        for (index, reward) in rewards.iter().enumerate() {
            self.find_item(catalogue, row.place_of(&format!("{key}.{index}.item")), reward.item);
            self.check_range(row, &format!("{key}.{index}.count"), reward.count, 1..=MAX_STACK);
            *counts.entry(reward.item).or_default() += u64::from(reward.count);
        }
        for (&bag, &capacity) in &catalogue.tables.bags {
            let kinds = counts.iter().filter_map(|(id, &count)| Some((catalogue.tables.kinds.get(id)?, count)));
            let slots: u64 = kinds
                .filter(|(kind, _)| kind.bag == bag)
                .map(|(kind, count)| count.div_ceil(kind.stack.max(1).into()))
                .sum();
            if slots > capacity.into() && catalogue.is_whole() {
                self.faults.add(
                    row.place_of(key),
                    format!("{key} needs {slots} slots of the {bag} bag, which has {capacity}"),
                );
            }
        }
    }

    fn check_kind(&mut self, tables: &ItemTables, kind: &Row<ItemKind>, all_bags_known: bool) {
        self.check_range(kind, "stack", kind.stack, 1..=MAX_STACK);
        if let Some(icon) = &kind.icon {
            self.publish_image(kind.place_of("icon"), icon);
        }
        if all_bags_known && !tables.bags.contains_key(&kind.bag) {
            self.faults.add(kind.place_of("bag"), format!("the {} bag has no row in bags.toml", kind.bag));
        }
        let is_individual =
            matches!(kind.item_type, ItemType::Equipment | ItemType::Skill) || tables.carriers.contains_key(&kind.id);
        if is_individual && kind.stack > 1 {
            self.faults.add(kind.place_of("stack"), "equipment, skills and items with bags cannot stack");
        }
        if kind.item_type == ItemType::Skill && kind.bag != BagType::Skill {
            self.faults.add(kind.place_of("bag"), "a skill belongs in the skill bag");
        }
        if kind.item_type == ItemType::Equipment && kind.bag != BagType::Equipment {
            self.faults.add(kind.place_of("bag"), "equipment belongs in the equipment bag, where it is worn");
        }
    }

    fn check_equipment(&mut self, catalogue: &Catalogue, row: &Row<Equipment>) {
        self.check_item_type(catalogue, row.place_of("item"), row.item, ItemType::Equipment);
        self.check_range(row, "level", row.level, 1..=MAX_LEVEL);
        self.check_range(row, "needs_level", row.needs_level, 1..=MAX_LEVEL);
        for (index, bonus) in row.bonuses.iter().enumerate() {
            let place = row.place_of(&format!("bonuses.{index}"));
            if bonus.flat.is_none() && bonus.percent.is_none() && row.is_whole {
                self.faults.add(place, "a bonus needs `flat` or `percent`");
            } else if let Some([low, high]) =
                [bonus.flat, bonus.percent].into_iter().flatten().find(|[low, high]| low > high)
            {
                self.faults.add(place, format!("the range [{low}, {high}] must have its lower bound first"));
            }
        }
    }

    fn check_consumable(&mut self, catalogue: &Catalogue, row: &Row<Consumable>) {
        self.check_item_type(catalogue, row.place_of("item"), row.item, ItemType::Consumable);
        self.check_rewards(catalogue, row, "gives", &row.gives);
        if row.heals == 0 && row.restores_mana == 0 && row.gives.is_empty() && row.adds_slots.is_empty() && row.is_whole
        {
            self.faults
                .add(row.place_of("item"), "a consumable needs `heals`, `restores_mana`, `gives` or `adds_slots`");
        }
        for (bag, &slots) in &row.adds_slots {
            self.check_range(row, &format!("adds_slots.{bag}"), slots, 1..=MAX_CAPACITY);
        }
    }

    fn check_carrier(&mut self, catalogue: &Catalogue, row: &Row<Carrier>, holding_carriers: &BTreeSet<BagType>) {
        self.find_item(catalogue, row.place_of("item"), row.item);
        for (bag, &capacity) in &row.bags {
            self.check_range(row, &format!("bags.{bag}"), capacity, 1..=MAX_CAPACITY);
            if holding_carriers.contains(bag) {
                self.faults.add(
                    row.place_of("bags"),
                    format!("the {bag} bag holds items with bags, so only a character can have one"),
                );
            }
        }
    }

    pub(super) fn check_item_type(&mut self, catalogue: &Catalogue, place: Place, id: KindId, expected: ItemType) {
        if let Some(kind) = self.find_item(catalogue, place.clone(), id).filter(|kind| kind.item_type != expected) {
            self.faults.add(place, format!("item {id} is of type {}, not {expected}", kind.item_type));
        }
    }

    pub(super) fn find_item<'a>(&mut self, catalogue: &'a Catalogue, place: Place, id: KindId) -> Option<&'a ItemKind> {
        let kind = catalogue.tables.kinds.get(&id);
        if kind.is_none() && !catalogue.source.may_hide(id.0) {
            self.faults.add(place, format!("there is no item {id} in items.toml"));
        }
        kind
    }
}
