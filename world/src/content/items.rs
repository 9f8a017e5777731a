//! The item table and its side tables.

use super::{Skill, one, words::words};
use crate::items::ItemError;
use serde::{Deserialize, Serialize};
use shaddock_protocol::KindId;
use std::collections::BTreeMap;

/// The most slots that a bag can have.
pub const MAX_CAPACITY: u32 = 10_000;

words! {
    BagType {
        Default = "default", Role = "role", Hero = "hero", Skill = "skill",
        Equipment = "equipment", Soldier = "soldier", Pet = "pet", Currency = "currency",
    }
}

words! {
    /// Sorting a bag follows this order.
    ItemType {
        Currency = "currency", Experience = "experience", Equipment = "equipment", Consumable = "consumable",
        Material = "material", Skill = "skill", Hero = "hero", Soldier = "soldier", Pet = "pet",
    }
}

words! {
    Quality { Common = "common", Uncommon = "uncommon", Rare = "rare", Epic = "epic", Legendary = "legendary", }
}

words! {
    /// Where a piece is worn.
    WearSlot {
        Weapon = "weapon", Armor = "armor", Helmet = "helmet", Necklace = "necklace", Ring = "ring",
        Belt = "belt", Shoes = "shoes", Legguard = "legguard", Amulet = "amulet",
    }
}

words! {
    Stat {
        MaxHp = "maxHp", MaxMp = "maxMp", Attack = "attack", Defence = "defence", WalkSpeed = "walkSpeed",
        AttackSpeed = "attackSpeed", HitRate = "hitRate", DodgeRate = "dodgeRate",
    }
}

impl ItemType {
    /// What a character has learnt can be neither dropped nor traded.
    pub fn can_change_hands(self) -> bool {
        !matches!(self, ItemType::Skill | ItemType::Experience)
    }
}

impl Stat {
    /// The name of the item attribute that holds a percentage bonus. A flat one is under [`Stat::word`].
    pub fn percent_word(self) -> String {
        format!("{self}%")
    }
}

#[derive(Debug, Default)]
pub struct ItemTables {
    /// The capacity that each of a character's bags starts with.
    pub bags: BTreeMap<BagType, u32>,
    pub kinds: BTreeMap<KindId, ItemKind>,
    /// By kind and level.
    pub equipment: BTreeMap<(KindId, u32), Equipment>,
    /// By kind and level.
    pub skills: BTreeMap<(KindId, u32), Skill>,
    pub consumables: BTreeMap<KindId, Consumable>,
    pub carriers: BTreeMap<KindId, Carrier>,
}

impl ItemTables {
    /// A saved item's kind may have left the content.
    pub fn kind(&self, id: KindId) -> Result<&ItemKind, ItemError> {
        self.kinds.get(&id).ok_or(ItemError::UnknownKind(id))
    }

    /// The row for that level, or the nearest below it.
    pub fn skill(&self, id: KindId, level: u32) -> Option<&Skill> {
        self.skills.range((id, 0)..=(id, level)).next_back().map(|(_, row)| row)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemKind {
    pub id: KindId,
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub icon: Option<String>,
    /// How many fit one slot.
    #[serde(default = "one")]
    pub stack: u32,
    pub bag: BagType,
    #[serde(rename = "type")]
    pub item_type: ItemType,
    #[serde(default = "common")]
    pub quality: Quality,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Equipment {
    pub item: KindId,
    #[serde(default = "one")]
    pub level: u32,
    pub slot: WearSlot,
    #[serde(default = "one")]
    pub needs_level: u32,
    #[serde(default)]
    pub bonuses: Vec<Bonus>,
}

/// Each range holds its lowest and its highest roll.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub stat: Stat,
    pub flat: Option<[i32; 2]>,
    pub percent: Option<[i32; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Consumable {
    pub item: KindId,
    #[serde(default)]
    pub heals: u32,
    #[serde(default)]
    pub restores_mana: u32,
    #[serde(default)]
    pub gives: Vec<Reward>,
    /// Slots added to the user's bags.
    #[serde(default)]
    pub adds_slots: BTreeMap<BagType, u32>,
}

/// An item with bags of its own, such as a hero.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carrier {
    pub item: KindId,
    pub bags: BTreeMap<BagType, u32>,
}

/// One line of a reward list. Money, experience and skills are items, so this is all that a reward can be.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    pub item: KindId,
    #[serde(default = "one")]
    pub count: u32,
}

fn common() -> Quality {
    Quality::Common
}
