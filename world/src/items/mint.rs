//! Where new items come from.

use super::{ItemError, LEVEL};
use crate::{Dice, content::ItemTables};
use rand::RngExt;
use shaddock_protocol::{ItemId, KindId, msg};
use std::{collections::VecDeque, ops::Range};

/// Blocks of ids that the store has given to nobody else.
#[derive(Debug, Default)]
pub struct ItemIds(VecDeque<Range<u64>>);

impl ItemIds {
    pub fn add(&mut self, block: Range<u64>) {
        self.0.push_back(block);
    }

    pub fn left(&self) -> u64 {
        self.0.iter().map(|block| block.end - block.start).sum()
    }

    pub fn take(&mut self) -> Result<ItemId, ItemError> {
        while self.0.pop_front_if(|block| block.is_empty()).is_some() {}
        self.0.front_mut().and_then(Range::next).map(ItemId).ok_or(ItemError::OutOfIds)
    }
}

pub struct Mint<'a> {
    pub ids: &'a mut ItemIds,
    pub dice: &'a mut Dice,
}

impl Mint<'_> {
    /// `count` new items for no bag, in as few stacks as hold them.
    pub fn stacks(&mut self, tables: &ItemTables, kind: KindId, count: u32) -> Result<Vec<msg::Item>, ItemError> {
        let stack = tables.kind(kind)?.stack;
        (0..count.div_ceil(stack)).map(|index| self.make(tables, kind, stack.min(count - index * stack))).collect()
    }

    /// A new stack, with its level, its rolled bonuses and its empty bags.
    pub(super) fn make(&mut self, tables: &ItemTables, kind: KindId, count: u32) -> Result<msg::Item, ItemError> {
        let mut item = msg::Item { item_id: self.ids.take()?.0, kind_id: kind.0, count, ..Default::default() };
        let equipment = tables.equipment.get(&(kind, 1));
        if equipment.is_some() || tables.skills.contains_key(&(kind, 1)) {
            item.numbers.insert(LEVEL.to_owned(), 1);
        }
        for bonus in equipment.iter().flat_map(|equipment| &equipment.bonuses) {
            for (name, range) in [(bonus.stat.to_string(), bonus.flat), (bonus.stat.percent_word(), bonus.percent)] {
                if let Some([lowest, highest]) = range {
                    *item.numbers.entry(name).or_default() += i64::from(self.dice.random_range(lowest..=highest));
                }
            }
        }
        for (bag_type, &capacity) in tables.carriers.get(&kind).iter().flat_map(|carrier| &carrier.bags) {
            item.bags.push(msg::Bag { r#type: bag_type.to_string(), capacity, ..Default::default() });
        }
        Ok(item)
    }
}
