//! Between the flat [`Inventory`] and the tree of messages that is sent and saved.

use super::{Bag, BagId, Inventory, Item, Place, WEAR_SETS};
use crate::content::{BagType, MAX_CAPACITY};
use rustc_hash::FxHashMap;
use shaddock_protocol::{ItemId, KindId, msg};

/// A tree that no inventory could have written.
#[derive(Debug, thiserror::Error)]
#[error("item {0} has {1}")]
pub struct Misshapen(u64, &'static str);

impl Inventory {
    pub fn from_tree(root: msg::Item) -> Result<Self, Misshapen> {
        let (root_id, mut items) = (ItemId(root.item_id), FxHashMap::default());
        for (id, item) in flatten(root, None)? {
            if items.insert(id, item).is_some() {
                return Err(Misshapen(id.0, "a twin"));
            }
        }
        Ok(Inventory { root: root_id, items })
    }

    /// The item with all that it carries.
    pub fn tree(&self, id: ItemId) -> msg::Item {
        self.pruned_tree(id, &mut |_| true)
    }

    /// As much of the whole tree as fits in `room` bytes of JSON, and the rest item by item.
    pub fn tree_within(&self, mut room: usize) -> (msg::Item, Vec<msg::PlacedItem>) {
        let mut left_out = Vec::new();
        let tree = self.pruned_tree(self.root, &mut |item| {
            let rest = room.checked_sub(json_size_at_most(item));
            room = rest.unwrap_or(0);
            left_out.extend(rest.is_none().then(|| self.family(ItemId(item.item_id))).into_iter().flatten());
            rest.is_some()
        });
        (tree, left_out.into_iter().map(|id| self.items[&id].placed(id)).collect())
    }

    /// The item's id, and those of all that it carries.
    pub(super) fn family(&self, id: ItemId) -> Vec<ItemId> {
        let children = self.items[&id].bags.iter().flat_map(Bag::contents);
        std::iter::once(id).chain(children.flat_map(|child| self.family(child))).collect()
    }

    fn pruned_tree(&self, id: ItemId, keep: &mut impl FnMut(&msg::Item) -> bool) -> msg::Item {
        let mut tree = self.items[&id].alone(id);
        self.fill_bags(&mut tree, keep);
        tree
    }

    fn fill_bags(&self, holder: &mut msg::Item, keep: &mut impl FnMut(&msg::Item) -> bool) {
        for (bag, described) in self.items[&ItemId(holder.item_id)].bags.iter().zip(&mut holder.bags) {
            for mut item in bag.contents().map(|id| self.items[&id].alone(id)) {
                if keep(&item) {
                    self.fill_bags(&mut item, keep);
                    described.items.push(item);
                }
            }
        }
    }
}

impl Item {
    pub(super) fn placed(&self, id: ItemId) -> msg::PlacedItem {
        let (holder_id, bag) =
            self.place.map(|Place { bag, .. }| (bag.holder.0, bag.bag_type.to_string())).unwrap_or_default();
        msg::PlacedItem { holder_id, bag, item: Some(self.alone(id)) }
    }

    /// Without what it carries.
    fn alone(&self, id: ItemId) -> msg::Item {
        let bag = |bag: &Bag| msg::Bag {
            r#type: bag.bag_type.to_string(),
            capacity: bag.slots.len() as u32,
            items: Vec::new(),
            active_set: bag.active_set,
        };
        msg::Item {
            item_id: id.0,
            kind_id: self.kind.0,
            count: self.count,
            slot: self.place.map_or(0, |place| place.slot),
            worn: self.worn,
            numbers: self.numbers.clone(),
            texts: self.texts.clone(),
            bags: self.bags.iter().map(bag).collect(),
        }
    }
}

pub(super) fn flatten(tree: msg::Item, place: Option<Place>) -> Result<Vec<(ItemId, Item)>, Misshapen> {
    let msg::Item { item_id, kind_id, count, worn, numbers, texts, bags: described, .. } = tree;
    let (holder, mut bags, mut family) = (ItemId(item_id), Vec::new(), Vec::new());
    for msg::Bag { r#type, capacity, items, active_set } in described {
        let bag_type = BagType::from_word(&r#type).filter(|_| capacity <= MAX_CAPACITY && active_set < WEAR_SETS);
        let bag_type = bag_type.ok_or(Misshapen(item_id, "an impossible bag"))?;
        let mut slots = vec![None; capacity as usize];
        for item in items {
            let slot = slots.get_mut((item.slot as usize).wrapping_sub(1)).filter(|slot| slot.is_none());
            *slot.ok_or(Misshapen(item.item_id, "no slot of its own"))? = Some(ItemId(item.item_id));
            let place = Place { bag: BagId { holder, bag_type }, slot: item.slot };
            family.extend(flatten(item, Some(place))?);
        }
        bags.push(Bag { bag_type, slots, active_set });
    }
    family.push((holder, Item { kind: KindId(kind_id), count, numbers, texts, worn, place, bags }));
    Ok(family)
}

/// With room for the fields of a `PlacedItem` around it.
pub fn json_size_at_most(item: &msg::Item) -> usize {
    let numbers = item.numbers.keys().map(|name| 6 * name.len() + 24);
    let texts = item.texts.iter().map(|(name, text)| 6 * (name.len() + text.len()) + 6);
    let bags = item.bags.iter().map(|bag| 70 + bag.items.iter().map(json_size_at_most).sum::<usize>());
    200 + numbers.chain(texts).chain(bags).sum::<usize>()
}
