use shaddock_protocol::{ItemId, KindId, Push, msg};
use std::collections::BTreeMap;

/// What the server has confirmed that the character owns, rebuilt from `list` and the changes after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Belongings {
    /// Every item but the root. The bags of each are listed without their contents.
    pub placed: BTreeMap<ItemId, msg::PlacedItem>,
    pub root_id: u64,
    /// The root's bags, without their contents.
    pub bags: Vec<msg::Bag>,
    /// The last word on a trade.
    pub trade: Option<msg::Trade>,
}

impl Belongings {
    pub fn replace(&mut self, list: msg::ListResponse) {
        self.placed.clear();
        (self.root_id, self.bags) = (list.item_id, self.unpack(list.item_id, list.bags));
    }

    pub fn apply(&mut self, push: &Push) {
        match push {
            Push::OnItemChanges(changes) => {
                changes.removed.iter().for_each(|&id| drop(self.placed.remove(&ItemId(id))));
                for (placed, item) in changes.changed.iter().filter_map(|placed| Some((placed, placed.item.as_ref()?)))
                {
                    if placed.holder_id == 0 {
                        self.bags = item.bags.clone();
                    } else {
                        self.placed.insert(ItemId(item.item_id), placed.clone());
                    }
                }
            }
            Push::OnTrade(trade) => self.trade = Some(trade.clone()),
            _ => {}
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &msg::Item> {
        self.placed.values().filter_map(|placed| placed.item.as_ref())
    }

    pub fn get(&self, id: ItemId) -> Option<&msg::Item> {
        self.placed.get(&id)?.item.as_ref()
    }

    /// The oldest stack of a kind.
    pub fn find(&self, kind: KindId) -> Option<ItemId> {
        self.items().find(|item| item.kind_id == kind.0).map(|item| ItemId(item.item_id))
    }

    pub fn count(&self, kind: KindId) -> u64 {
        self.items().filter(|item| item.kind_id == kind.0).map(|item| u64::from(item.count)).sum()
    }

    fn unpack(&mut self, holder_id: u64, mut bags: Vec<msg::Bag>) -> Vec<msg::Bag> {
        for bag in &mut bags {
            for mut item in std::mem::take(&mut bag.items) {
                item.bags = self.unpack(item.item_id, item.bags);
                self.placed.insert(
                    ItemId(item.item_id),
                    msg::PlacedItem { holder_id, bag: bag.r#type.clone(), item: Some(item) },
                );
            }
        }
        bags
    }
}
