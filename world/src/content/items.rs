//! The item table and its side tables.

use crate::items::ItemError;
use serde::{Deserialize, Serialize};
use shaddock_protocol::KindId;
use std::collections::BTreeMap;

/// The most slots that a bag can have.
pub const MAX_CAPACITY: u32 = 10_000;

/// An enum that content, messages and saves all spell with the same words.
macro_rules! words {
    ($(#[$attribute:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name { $(#[serde(rename = $word)] $variant,)* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            pub fn word(self) -> &'static str {
                match self { $($name::$variant => $word,)* }
            }

            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.word() == word)
            }

            /// For a message about a word that is none of these.
            pub fn choices(noun: &str) -> String {
                format!("the {noun} types are {}", [$($word),*].join(", "))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }
    };
}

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
    Stat { MaxHp = "maxHp", Attack = "attack", Defence = "defence", WalkSpeed = "walkSpeed", }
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
pub struct Skill {
    pub item: KindId,
    #[serde(default = "one")]
    pub level: u32,
    #[serde(default = "one")]
    pub needs_level: u32,
    pub range: u32,
    pub cooldown_ms: u32,
    pub damage_percent: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Consumable {
    pub item: KindId,
    #[serde(default)]
    pub heals: u32,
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

fn one() -> u32 {
    1
}

fn common() -> Quality {
    Quality::Common
}
