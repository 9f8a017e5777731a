//! Wearing equipment. A worn piece stays in its bag, so wearing needs no room and can lose nothing.

use crate::{
    Area,
    bags::bag_of,
    content::{BagType, Equipment, ItemTables, WearSlot},
    items::{BagId, Item, ItemError, Transaction, WEAR_SETS},
    scene::EntityKey,
};
use shaddock_protocol::{ItemId, Refusal, msg};

impl Area {
    pub(crate) fn equip(&mut self, key: EntityKey, request: msg::EquipRequest) -> Result<(), Refusal> {
        let (id, content) = (ItemId(request.item_id), self.setup.content.clone());
        self.change_items([key], |[items], _| {
            let (item, place) = items.get(id)?;
            let piece = row_of(&content.items, item).ok_or_else(|| Refusal::new("that cannot be worn"))?;
            items.root().check_level(piece.needs_level)?;
            let set = request.set.unwrap_or(items.bag(place.bag)?.active_set);
            for other in worn_at(items, &content.items, place.bag, set, piece.slot) {
                items.set_worn(other, set, false)?;
            }
            Ok(items.set_worn(id, set, true)?)
        })
    }

    pub(crate) fn unequip(&mut self, key: EntityKey, request: msg::UnEquipRequest) -> Result<(), Refusal> {
        let content = self.setup.content.clone();
        self.change_items([key], |[items], _| {
            let set_in = |bag| items.bag(bag).map(|bag| request.set.unwrap_or(bag.active_set));
            let (set, worn) = match (ItemId(request.item_id), request.r#type.as_str()) {
                (ItemId(0), slot) => {
                    let slot = WearSlot::from_word(slot).ok_or_else(|| Refusal::new(WearSlot::choices("slot")))?;
                    let bag = items.own_bag(BagType::Equipment);
                    (set_in(bag)?, worn_at(items, &content.items, bag, set_in(bag)?, slot).pop())
                }
                (id, "") => {
                    let (item, place) = items.get(id)?;
                    (set_in(place.bag)?, item.is_in_set(set_in(place.bag)?).then_some(id))
                }
                _ => return Err(Refusal::new("unEquip takes `itemId` or `type`, not both")),
            };
            Ok(items.set_worn(worn.ok_or_else(|| Refusal::new("that is not being worn"))?, set, false)?)
        })
    }

    pub(crate) fn switch_set(&mut self, key: EntityKey, request: msg::SwitchSetRequest) -> Result<(), Refusal> {
        let msg::SwitchSetRequest { set, holder_id } = request;
        self.change_items(
            [key],
            |[items], _| Ok(items.activate_set(bag_of(items, holder_id, BagType::Equipment), set)?),
        )
    }
}

/// After a change to the content, a wear set may hold two pieces for one slot. The first in the bag stays on.
pub(crate) fn keep_one_piece_a_slot(items: &mut Transaction) -> Result<(), ItemError> {
    let worn = items.items_in(items.own_bag(BagType::Equipment)).filter(|(_, item)| item.worn != 0);
    let worn: Vec<_> = worn.filter_map(|(id, item)| Some((id, item.worn, row_of(items.tables, item)?.slot))).collect();
    let mut taken = [0; WearSlot::ALL.len()];
    for (id, sets, slot) in worn {
        let clashes = sets & taken[slot as usize];
        (0..WEAR_SETS).filter(|set| clashes >> set & 1 == 1).try_for_each(|set| items.set_worn(id, set, false))?;
        taken[slot as usize] |= sets;
    }
    Ok(())
}

/// The row for the item's level, or the nearest below it.
fn row_of<'a>(tables: &'a ItemTables, item: &Item) -> Option<&'a Equipment> {
    tables.equipment.range((item.kind, 0)..=(item.kind, item.level())).next_back().map(|(_, row)| row)
}

fn worn_at(items: &Transaction, tables: &ItemTables, bag: BagId, set: u32, slot: WearSlot) -> Vec<ItemId> {
    let is_there = |item: &Item| item.is_in_set(set) && row_of(tables, item).is_some_and(|piece| piece.slot == slot);
    items.items_in(bag).filter(|(_, item)| is_there(item)).map(|(id, _)| id).collect()
}
