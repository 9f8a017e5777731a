//! A change under way. It notes each item's state before first touching it, which serves both to undo the change and
//! to tell the client what it came to.

use super::{Bag, BagId, Inventory, Item, ItemError, Place, tree::flatten};
use crate::content::{ItemKind, ItemTables};
use shaddock_protocol::{ItemId, KindId, msg};
use std::{collections::BTreeMap, mem, ops::Deref};

/// Dropped without [`Transaction::commit`], it leaves the inventory as it was. After an error it must be dropped.
pub struct Transaction<'a> {
    inventory: &'a mut Inventory,
    pub tables: &'a ItemTables,
    /// `None` for an item that was not there.
    before: BTreeMap<ItemId, Option<Item>>,
}

impl Inventory {
    pub fn begin<'a>(&'a mut self, tables: &'a ItemTables) -> Transaction<'a> {
        Transaction { inventory: self, tables, before: BTreeMap::new() }
    }
}

impl<'a> Transaction<'a> {
    pub fn commit(mut self) -> msg::ItemChanges {
        let mut changes = msg::ItemChanges::default();
        for (id, before) in mem::take(&mut self.before) {
            match (before.map(|item| item.placed(id)), self.items.get(&id).map(|item| item.placed(id))) {
                (before, Some(after)) if before.as_ref() != Some(&after) => changes.changed.push(after),
                (Some(_), None) => changes.removed.push(id.0),
                _ => {}
            }
        }
        changes
    }

    pub fn kind(&self, kind: KindId) -> Result<&'a ItemKind, ItemError> {
        self.tables.kind(kind)
    }

    pub(super) fn item_mut(&mut self, id: ItemId) -> Result<&mut Item, ItemError> {
        let item = self.inventory.items.get_mut(&id).ok_or(ItemError::NoSuchItem)?;
        self.before.entry(id).or_insert_with(|| Some(item.clone()));
        Ok(item)
    }

    pub(super) fn bag_mut(&mut self, BagId { holder, bag_type }: BagId) -> Result<&mut Bag, ItemError> {
        self.item_mut(holder)?
            .bags
            .iter_mut()
            .find(|bag| bag.bag_type == bag_type)
            .ok_or(ItemError::NoSuchBag(bag_type))
    }

    /// Puts `item`, or nothing, in the slot, and returns what lay there.
    pub(super) fn set_slot(&mut self, place: Place, item: Option<ItemId>) -> Result<Option<ItemId>, ItemError> {
        if let Some(item) = item {
            self.item_mut(item)?.place = Some(place);
        }
        let slot = self.bag_mut(place.bag)?.slots.get_mut((place.slot as usize).wrapping_sub(1));
        Ok(mem::replace(slot.ok_or(ItemError::NoSuchSlot(place.slot))?, item))
    }

    /// Adds an item and all that it carries, in an empty slot.
    pub(super) fn attach(&mut self, tree: msg::Item, place: Place) -> Result<(), ItemError> {
        let top = ItemId(tree.item_id);
        for (id, item) in flatten(tree, Some(place)).map_err(|_| ItemError::NoSuchItem)? {
            let replaced = self.inventory.items.insert(id, item);
            self.before.entry(id).or_insert(replaced);
        }
        self.set_slot(place, Some(top))?.map_or(Ok(()), |_| Err(ItemError::SlotTaken))
    }

    /// Removes an item and all that it carries.
    pub(super) fn detach(&mut self, id: ItemId) -> Result<(), ItemError> {
        self.set_slot(self.get(id)?.1, None)?;
        for id in self.family(id) {
            let removed = self.inventory.items.remove(&id);
            self.before.entry(id).or_insert(removed);
        }
        Ok(())
    }
}

impl Deref for Transaction<'_> {
    type Target = Inventory;

    fn deref(&self) -> &Inventory {
        self.inventory
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        for (id, before) in mem::take(&mut self.before) {
            match before {
                Some(item) => self.inventory.items.insert(id, item),
                None => self.inventory.items.remove(&id),
            };
        }
    }
}
