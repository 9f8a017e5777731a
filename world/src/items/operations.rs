//! The bag operations.

use super::{Bag, BagId, Inventory, Item, ItemError, Mint, Place, Transaction, WEAR_SETS};
use crate::content::{BagType, ItemTables, MAX_CAPACITY, Reward};
use shaddock_protocol::{ItemId, KindId, msg};
use std::cmp::Reverse;

type Outcome<T = ()> = Result<T, ItemError>;

impl Transaction<'_> {
    pub fn reward(&mut self, rewards: &[Reward], mint: &mut Mint) -> Outcome {
        rewards.iter().try_for_each(|reward| self.acquire(reward.item, reward.count, mint))
    }

    /// Makes new items in the character's own bag. They fill its stacks first, then its empty slots.
    pub fn acquire(&mut self, kind: KindId, count: u32, mint: &mut Mint) -> Outcome {
        check_count(count, u32::MAX.into())?;
        let (bag, stack) = self.kind(kind).map(|kind| (self.own_bag(kind.bag), kind.stack))?;
        let first = mint.make(self.tables, kind, count)?;
        let (mut left, mut first) = (self.fill_stacks(bag, &first)?, Some(first));
        let free: Vec<_> = self.bag(bag)?.free_slots().take(left.div_ceil(stack) as usize).collect();
        for slot in free {
            let item = first.take().map_or_else(|| mint.make(self.tables, kind, 0), Ok)?;
            self.attach(msg::Item { count: left.min(stack), ..item }, Place { bag, slot })?;
            left = left.saturating_sub(stack);
        }
        if left == 0 { Ok(()) } else { Err(ItemError::BagFull(bag.bag_type)) }
    }

    /// Adds what was [given up](Transaction::give_up) by someone. What joins no stack keeps its id.
    pub fn receive(&mut self, item: msg::Item) -> Outcome {
        let bag = self.own_bag(self.kind(KindId(item.kind_id))?.bag);
        match self.fill_stacks(bag, &item)? {
            0 => Ok(()),
            count => self.attach(msg::Item { count, ..item }, self.slot_or_free(bag, 0)?),
        }
    }

    /// Takes some or all of a stack out, for another owner.
    pub fn give_up(&mut self, id: ItemId, count: u32, mint: &mut Mint) -> Outcome<msg::Item> {
        let mut parcel = self.parcel(self.tables, id, count)?;
        if count < self.get(id)?.0.count {
            parcel.item_id = mint.ids.take()?.0;
        }
        self.delete(id, count).map(|()| parcel)
    }

    pub fn delete(&mut self, id: ItemId, count: u32) -> Outcome {
        let held = self.get(id)?.0.count;
        check_count(count, held.into())?;
        self.item_mut(id)?.count -= count;
        if count == held { self.detach(id) } else { Ok(()) }
    }

    /// Deletes from the character's own bag, last slot first, and what is worn last of all.
    pub fn delete_kind(&mut self, kind: KindId, mut count: u32) -> Outcome {
        let stacks = self.items_in(self.own_bag(self.kind(kind)?.bag)).filter(|(_, item)| item.kind == kind);
        let mut stacks: Vec<_> = stacks.map(|(id, item)| (id, item.count, item.worn)).collect();
        check_count(count, stacks.iter().map(|&(_, held, _)| u64::from(held)).sum())?;
        stacks.sort_by_key(|&(.., worn)| worn == 0);
        while count > 0
            && let Some((id, held, _)) = stacks.pop()
        {
            self.delete(id, held.min(count))?;
            count = count.saturating_sub(held);
        }
        Ok(())
    }

    pub fn resize(&mut self, bag: BagId, capacity: u32) -> Outcome {
        let slots = &mut self.bag_mut(bag)?.slots;
        if capacity > MAX_CAPACITY {
            return Err(ItemError::Capacity);
        } else if slots.iter().skip(capacity as usize).any(Option::is_some) {
            return Err(ItemError::SlotsInUse);
        }
        slots.resize(capacity as usize, None);
        Ok(())
    }

    /// Gives the character every type of bag, each at least as large as the content says.
    pub fn provide_bags(&mut self) -> Outcome {
        for &bag_type in BagType::ALL {
            let (bag, capacity) = (self.own_bag(bag_type), self.tables.bags.get(&bag_type).copied().unwrap_or(0));
            if self.bag(bag).is_err() {
                self.item_mut(bag.holder)?.bags.push(Bag { bag_type, slots: Vec::new(), active_set: 0 });
            }
            self.resize(bag, capacity.max(self.bag(bag)?.slots.len() as u32))?;
        }
        Ok(())
    }

    /// Moves to a slot, 0 for the first free one, of the same type of bag on `holder`, and swaps with what is there.
    pub fn move_to(&mut self, id: ItemId, holder: Option<ItemId>, slot: u32) -> Outcome {
        let from = self.get(id)?.1;
        let to = self.slot_or_free(BagId { holder: holder.unwrap_or(from.bag.holder), ..from.bag }, slot)?;
        let displaced = self.set_slot(to, Some(id))?;
        self.set_slot(from, displaced)?;
        for moved in [Some(id), displaced].into_iter().flatten().filter(|_| from.bag != to.bag) {
            // In a hero's bag it could change hands with the hero.
            if !self.kind(self.get(moved)?.0.kind)?.item_type.can_change_hands() {
                return Err(ItemError::Bound);
            }
            let item = self.item_mut(moved)?;
            item.worn = 0;
            // This keeps the tree shallow, and free of loops.
            if !item.bags.is_empty() {
                return Err(ItemError::Nesting);
            }
        }
        Ok(())
    }

    /// Moves `count` of a stack to an empty slot of its bag, 0 for the first.
    pub fn split(&mut self, id: ItemId, count: u32, slot: u32, mint: &mut Mint) -> Outcome {
        let (item, place) = self.get(id)?;
        if item.count <= 1 {
            return Err(ItemError::Single);
        } else if self.kind(item.kind).is_ok_and(|kind| !kind.item_type.can_change_hands()) {
            // Or a player could fill the bag that its next level needs.
            return Err(ItemError::Bound);
        }
        check_count(count, (item.count - 1).into())?;
        let part = msg::Item { item_id: mint.ids.take()?.0, count, worn: 0, bags: Vec::new(), ..self.tree(id) };
        self.attach(part, self.slot_or_free(place.bag, slot)?)?;
        self.delete(id, count)
    }

    /// Pours as much of one stack into the other as fits.
    pub fn merge(&mut self, from: ItemId, into: ItemId) -> Outcome {
        let (held, target) = (self.get(from)?.0.count, self.get(into)?.0);
        if from == into || !is_alike(target, &self.tree(from)) {
            return Err(ItemError::Unlike);
        }
        match self.kind(target.kind)?.stack.saturating_sub(target.count).min(held) {
            0 => Err(ItemError::StackFull),
            poured => {
                self.item_mut(into)?.count += poured;
                self.delete(from, poured)
            }
        }
    }

    /// By type, best quality first, then by kind and largest stack. Kinds that have left the content go last.
    pub fn sort(&mut self, bag: BagId) -> Outcome {
        let rank = |(id, item): (ItemId, &Item)| {
            let kind = self.kind(item.kind).ok().map(|kind| (kind.item_type, Reverse(kind.quality)));
            (kind.is_none(), kind, item.kind, Reverse(item.count), id)
        };
        let mut order: Vec<_> = self.items_in(bag).map(rank).collect();
        order.sort_unstable();
        self.bag_mut(bag)?.slots.fill(None);
        (1..).zip(order).try_for_each(|(slot, (.., id))| self.set_slot(Place { bag, slot }, Some(id)).map(drop))
    }

    /// Puts the item into one wear set of its bag, or takes it out.
    pub fn set_worn(&mut self, id: ItemId, set: u32, worn: bool) -> Outcome {
        let bit = self.get(id).and(1_u32.checked_shl(set).ok_or(ItemError::NoSuchSet))?;
        self.item_mut(id).map(|item| item.worn = if worn { item.worn | bit } else { item.worn & !bit })
    }

    pub fn activate_set(&mut self, bag: BagId, set: u32) -> Outcome {
        self.bag_mut(bag)?.active_set = Some(set).filter(|&set| set < WEAR_SETS).ok_or(ItemError::NoSuchSet)?;
        Ok(())
    }

    pub fn set_number(&mut self, id: ItemId, name: &str, value: i64) -> Outcome {
        self.item_mut(id)?.numbers.insert(name.to_owned(), value);
        Ok(())
    }

    pub fn set_text(&mut self, id: ItemId, name: &str, text: &str) -> Outcome {
        self.item_mut(id)?.texts.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    /// Tops up the bag's stacks of the same thing, and returns how many are left over.
    fn fill_stacks(&mut self, bag: BagId, incoming: &msg::Item) -> Outcome<u32> {
        let (stack, mut left) = (self.kind(KindId(incoming.kind_id))?.stack, incoming.count);
        let mut shares = Vec::new();
        for (id, item) in self.items_in(bag).filter(|(_, item)| is_alike(item, incoming)) {
            let share = stack.saturating_sub(item.count).min(left);
            shares.extend((share > 0).then_some((id, share)));
            left -= share;
        }
        shares.into_iter().try_for_each(|(id, share)| self.item_mut(id).map(|item| item.count += share))?;
        Ok(left)
    }

    fn slot_or_free(&self, bag: BagId, slot: u32) -> Outcome<Place> {
        let slot = if slot == 0 { self.bag(bag)?.free_slots().next() } else { Some(slot) };
        slot.map(|slot| Place { bag, slot }).ok_or(ItemError::BagFull(bag.bag_type))
    }
}

impl Inventory {
    /// How many the character has of a kind that the content may or may not name.
    pub fn count_of(&self, tables: &ItemTables, kind: Option<KindId>) -> u64 {
        kind.and_then(|kind| tables.kinds.get(&kind)).map_or(0, |kind| self.count_in(kind.bag, kind.id))
    }

    /// What [`Transaction::give_up`] would hand over, but for the id of a part of a stack.
    pub fn parcel(&self, tables: &ItemTables, id: ItemId, count: u32) -> Outcome<msg::Item> {
        let (item, _) = self.get(id)?;
        check_count(count, item.count.into())?;
        if !tables.kind(item.kind)?.item_type.can_change_hands() {
            return Err(ItemError::Bound);
        }
        Ok(msg::Item { count, slot: 0, worn: 0, ..self.tree(id) })
    }
}

/// Whether the two could share a stack with nothing lost.
fn is_alike(item: &Item, other: &msg::Item) -> bool {
    item.kind.0 == other.kind_id
        && (item.bags.is_empty() && other.bags.is_empty())
        && (&item.numbers, &item.texts) == (&other.numbers, &other.texts)
}

fn check_count(count: u32, most: u64) -> Outcome {
    if (1..=most).contains(&count.into()) { Ok(()) } else { Err(ItemError::Count(most)) }
}
