//! The item tree. All that a player owns is an item in an [`Inventory`], whose root is the character itself. It
//! changes only through a [`Transaction`], which happens whole or not at all.

mod error;
mod mint;
mod operations;
mod transaction;
mod tree;

pub use error::ItemError;
pub use mint::{ItemIds, Mint};
pub use transaction::Transaction;
pub use tree::{Misshapen, json_size_at_most};

use crate::content::BagType;
use rustc_hash::FxHashMap;
use shaddock_protocol::{ItemId, KindId};
use std::collections::BTreeMap;

pub const WEAR_SETS: u32 = u32::BITS;
/// The number attribute that picks an item's row in a side table.
pub const LEVEL: &str = "level";

#[derive(Clone, Debug, PartialEq)]
pub struct Inventory {
    root: ItemId,
    items: FxHashMap<ItemId, Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub kind: KindId,
    pub count: u32,
    pub numbers: BTreeMap<String, i64>,
    pub texts: BTreeMap<String, String>,
    /// A bit for each wear set of its bag. Kept on the item, wear follows it through sorting and ends with it.
    pub worn: u32,
    /// `None` for the root.
    pub place: Option<Place>,
    pub bags: Vec<Bag>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bag {
    pub bag_type: BagType,
    pub slots: Vec<Option<ItemId>>,
    pub active_set: u32,
}

/// One bag of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BagId {
    pub holder: ItemId,
    pub bag_type: BagType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub bag: BagId,
    /// From 1.
    pub slot: u32,
}

impl Item {
    pub fn is_in_set(&self, set: u32) -> bool {
        self.worn.checked_shr(set).is_some_and(|bits| bits & 1 == 1)
    }

    /// For the root: refuses what takes a higher level.
    pub fn check_level(&self, needed: u32) -> Result<(), ItemError> {
        if self.level() >= needed { Ok(()) } else { Err(ItemError::Level(needed)) }
    }

    pub fn level(&self) -> u32 {
        self.numbers.get(LEVEL).and_then(|&level| level.try_into().ok()).unwrap_or(1)
    }
}

impl Bag {
    pub fn contents(&self) -> impl Iterator<Item = ItemId> {
        self.slots.iter().flatten().copied()
    }

    fn free_slots(&self) -> impl Iterator<Item = u32> {
        (1..).zip(&self.slots).filter(|(_, item)| item.is_none()).map(|(slot, _)| slot)
    }
}

impl Inventory {
    /// A root with no bags.
    pub fn new(root: ItemId, kind: KindId) -> Self {
        let (numbers, texts, bags) = Default::default();
        let item = Item { kind, count: 1, numbers, texts, worn: 0, place: None, bags };
        Inventory { root, items: [(root, item)].into_iter().collect() }
    }

    pub fn root_id(&self) -> ItemId {
        self.root
    }

    pub fn root(&self) -> &Item {
        &self.items[&self.root]
    }

    pub fn own_bag(&self, bag_type: BagType) -> BagId {
        BagId { holder: self.root, bag_type }
    }

    /// An item in some bag, and where it lies. The root is not one.
    pub fn get(&self, id: ItemId) -> Result<(&Item, Place), ItemError> {
        self.items.get(&id).and_then(|item| Some((item, item.place?))).ok_or(ItemError::NoSuchItem)
    }

    pub fn bag(&self, BagId { holder, bag_type }: BagId) -> Result<&Bag, ItemError> {
        let bags = &self.items.get(&holder).ok_or(ItemError::NoSuchItem)?.bags;
        bags.iter().find(|bag| bag.bag_type == bag_type).ok_or(ItemError::NoSuchBag(bag_type))
    }

    /// Whether the active set of its bag holds the item. Takes constant time.
    pub fn is_worn(&self, id: ItemId) -> bool {
        self.get(id).is_ok_and(|(item, place)| self.bag(place.bag).is_ok_and(|bag| item.is_in_set(bag.active_set)))
    }

    /// How many of a kind lie in one of the character's own bags.
    pub fn count_in(&self, bag_type: BagType, kind: KindId) -> u64 {
        self.items_in(self.own_bag(bag_type))
            .filter(|(_, item)| item.kind == kind)
            .map(|(_, item)| u64::from(item.count))
            .sum()
    }

    /// The items of a bag, by slot.
    pub fn items_in(&self, bag: BagId) -> impl Iterator<Item = (ItemId, &Item)> {
        self.bag(bag).into_iter().flat_map(Bag::contents).map(|id| (id, &self.items[&id]))
    }
}

#[cfg(test)]
mod tests;
