//! Random operations, against a model that keeps each bag as a plain list of slots.

use super::*;
use crate::{Dice, content::ItemTables, testing::*};
use proptest::prelude::*;
use rand::SeedableRng;
use shaddock_protocol::{Dialect, msg};
use std::collections::BTreeSet;

/// In the order of sorting, with their stack sizes. All share the default bag.
const KINDS: [(KindId, u32); 3] = [(GEM, u32::MAX), (POTION, 5), (STONE, 1)];

#[derive(Clone, Copy, Debug)]
enum Op {
    Acquire(usize, u32),
    Delete(usize, u32),
    DeleteKind(usize, u32),
    Resize(u32),
    Move(usize, u32),
    Split(usize, u32, u32),
    Merge(usize, usize),
    Sort,
    Wear(usize, u32, bool),
    Activate(u32),
    /// Gives a stack up and takes it back.
    Bounce(usize, u32),
}

fn any_op() -> impl Strategy<Value = Op> {
    let count = || prop_oneof![8 => 0..8u32, 1 => Just(u32::MAX), 1 => Just(u32::MAX - 3)];
    let (place, slot, set) = (|| 0..6usize, || 0..9u32, || prop_oneof![0..3u32, 31..33u32]);
    prop_oneof![
        5 => (0..3usize, count()).prop_map(|(kind, count)| Op::Acquire(kind, count)),
        2 => (place(), count()).prop_map(|(at, count)| Op::Delete(at, count)),
        1 => (0..3usize, count()).prop_map(|(kind, count)| Op::DeleteKind(kind, count)),
        1 => prop_oneof![0..9u32, Just(10_001)].prop_map(Op::Resize),
        2 => (place(), slot()).prop_map(|(at, slot)| Op::Move(at, slot)),
        2 => (place(), count(), slot()).prop_map(|(at, count, slot)| Op::Split(at, count, slot)),
        3 => (place(), place()).prop_map(|(from, into)| Op::Merge(from, into)),
        1 => Just(Op::Sort),
        2 => (place(), set(), prop::bool::weighted(0.8)).prop_map(|(at, set, on)| Op::Wear(at, set, on)),
        1 => set().prop_map(Op::Activate),
        1 => (place(), count()).prop_map(|(at, count)| Op::Bounce(at, count)),
    ]
}

#[derive(Clone, Debug, PartialEq)]
struct Stack {
    /// `None` until the real bag has said which id a new stack got.
    id: Option<ItemId>,
    kind: usize,
    count: u32,
    sets: BTreeSet<u32>,
}

#[derive(Clone, Debug)]
struct Model {
    slots: Vec<Option<Stack>>,
    active: u32,
}

impl Model {
    /// `None` is a refusal, after which the caller throws this copy away.
    fn apply(&mut self, op: Op) -> Option<()> {
        match op {
            Op::Acquire(kind, count) => self.add(kind, Some(count).filter(|&count| count > 0)?, None)?,
            Op::Delete(at, count) => drop(self.take(at, count)?),
            Op::DeleteKind(kind, mut count) => {
                (count > 0).then_some(())?;
                while count > 0 {
                    let stacks = self.slots.iter().enumerate().filter_map(|(at, slot)| Some((at, slot.as_ref()?)));
                    let (at, last) =
                        stacks.filter(|(_, s)| s.kind == kind).max_by_key(|(at, s)| (s.sets.is_empty(), *at))?;
                    count -= self.take(at, last.count.min(count))?.count;
                }
            }
            Op::Resize(size) => {
                (size <= 10_000 && self.slots.iter().skip(size as usize).all(Option::is_none)).then_some(())?;
                self.slots.resize(size as usize, None);
            }
            Op::Move(at, slot) => {
                let to = self.slots.get(at)?.as_ref().and(self.index_of(slot))?;
                self.slots.swap(at, to);
            }
            Op::Split(at, count, slot) => {
                let to = self.index_of(slot).filter(|&to| self.slots[to].is_none())?;
                let part = self.take(at, count).filter(|part| part.id.is_none())?;
                self.slots[to] = Some(part);
            }
            Op::Merge(from, into) => {
                let (source, target) = (self.slots.get(from)?.clone()?, self.slots.get_mut(into)?.as_mut()?);
                let poured = source.count.min(KINDS[target.kind].1 - target.count);
                (from != into && source.kind == target.kind).then_some(())?;
                target.count += poured;
                self.take(from, poured)?;
            }
            Op::Sort => {
                self.slots.sort_by_key(|s| s.as_ref().map_or((9, 0, None), |s| (s.kind, u32::MAX - s.count, s.id)))
            }
            Op::Wear(at, set, on) => {
                let sets = &mut self.slots.get_mut(at)?.as_mut().filter(|_| set < 32)?.sets;
                if on {
                    sets.insert(set)
                } else {
                    sets.remove(&set)
                };
            }
            Op::Activate(set) => self.active = Some(set).filter(|&set| set < 32)?,
            Op::Bounce(at, count) => {
                let Stack { kind, id, .. } = self.take(at, count)?;
                self.add(kind, count, id)?;
            }
        }
        Some(())
    }

    fn add(&mut self, kind: usize, mut count: u32, id: Option<ItemId>) -> Option<()> {
        for stack in self.slots.iter_mut().flatten().filter(|stack| stack.kind == kind) {
            let share = count.min(KINDS[kind].1 - stack.count);
            (stack.count, count) = (stack.count + share, count - share);
        }
        while count > 0 {
            let (free, share) = (self.index_of(0)?, count.min(KINDS[kind].1));
            self.slots[free] = Some(Stack { id, kind, count: share, sets: BTreeSet::new() });
            count -= share;
        }
        Some(())
    }

    /// What is taken keeps its id only if it is the whole stack.
    fn take(&mut self, at: usize, count: u32) -> Option<Stack> {
        let stack = self.slots.get_mut(at)?.as_mut().filter(|stack| (1..=stack.count).contains(&count))?;
        stack.count -= count;
        let taken = Stack { id: stack.id.filter(|_| stack.count == 0), kind: stack.kind, count, sets: BTreeSet::new() };
        self.slots[at].take_if(|stack| stack.count == 0);
        Some(taken)
    }

    fn index_of(&self, slot: u32) -> Option<usize> {
        if slot == 0 {
            self.slots.iter().position(Option::is_none)
        } else {
            Some(slot as usize - 1).filter(|&at| at < self.slots.len())
        }
    }
}

struct Bench {
    tables: ItemTables,
    items: Inventory,
    ids: ItemIds,
    dice: Dice,
}

impl Bench {
    fn new() -> Self {
        let (tables, mut ids, mut dice) = (item_tables(), ItemIds::default(), Dice::seed_from_u64(1));
        // Beyond what a JSON number holds exactly.
        ids.add(1 << 60..u64::MAX);
        let items = role().new_inventory(&tables, "名😀", &mut Mint { ids: &mut ids, dice: &mut dice }).unwrap();
        Bench { tables, items, ids, dice }
    }

    fn change<T>(
        &mut self,
        edit: impl FnOnce(&mut Transaction, &mut Mint) -> Result<T, ItemError>,
    ) -> Result<msg::ItemChanges, ItemError> {
        let mut change = self.items.begin(&self.tables);
        edit(&mut change, &mut Mint { ids: &mut self.ids, dice: &mut self.dice }).map(|_| change.commit())
    }

    fn acquire(&mut self, kind: KindId) -> ItemId {
        let changes = self.change(|items, mint| items.acquire(kind, 1, mint)).unwrap();
        ItemId(changes.changed[0].item.as_ref().unwrap().item_id)
    }

    fn apply(&mut self, op: Op) -> Result<msg::ItemChanges, ItemError> {
        let bag = self.items.own_bag(BagType::Default);
        let slots = self.items.bag(bag).unwrap().slots.clone();
        let id = |at: usize| slots.get(at).copied().flatten().unwrap_or(ItemId(7));
        self.change(|items, mint| match op {
            Op::Acquire(kind, count) => items.acquire(KINDS[kind].0, count, mint),
            Op::Delete(at, count) => items.delete(id(at), count),
            Op::DeleteKind(kind, count) => items.delete_kind(KINDS[kind].0, count),
            Op::Resize(size) => items.resize(bag, size),
            Op::Move(at, slot) => items.move_to(id(at), None, slot),
            Op::Split(at, count, slot) => items.split(id(at), count, slot, mint),
            Op::Merge(from, into) => items.merge(id(from), id(into)),
            Op::Sort => items.sort(bag),
            Op::Wear(at, set, on) => items.set_worn(id(at), set, on),
            Op::Activate(set) => items.activate_set(bag, set),
            Op::Bounce(at, count) => items.give_up(id(at), count, mint).and_then(|parcel| items.receive(parcel)),
        })
    }

    fn flat(&self) -> BTreeMap<u64, msg::PlacedItem> {
        self.items.items.iter().map(|(&id, item)| (id.0, item.placed(id))).collect()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn bags_agree_with_the_model_and_so_do_their_changes(ops in prop::collection::vec(any_op(), 1..80)) {
        let mut bench = Bench::new();
        let mut model = Model { slots: vec![None; 6], active: 0 };
        let (mut client, mut ever_seen) = (bench.flat(), BTreeSet::new());
        for op in ops {
            let (before, mut next) = (bench.items.clone(), model.clone());
            let outcome = bench.apply(op);
            prop_assert_eq!(outcome.is_ok(), next.apply(op).is_some(), "{:?} gave {:?}", op, outcome);
            let Ok(changes) = outcome else {
                prop_assert_eq!(&bench.items, &before);
                continue;
            };
            model = next;

            let bag = bench.items.bag(bench.items.own_bag(BagType::Default)).unwrap();
            prop_assert_eq!(bag.slots.len(), model.slots.len());
            for ((slot, &id), expected) in (1..).zip(&bag.slots).zip(&mut model.slots) {
                prop_assert_eq!(id.is_some(), expected.is_some());
                let (Some(id), Some(expected)) = (id, expected) else { continue };
                prop_assert!(expected.id.is_some() || ever_seen.insert(id), "an id was used again");
                let (item, place) = bench.items.get(id).unwrap();
                prop_assert_eq!((id, item.kind, item.count, place.slot), (*expected.id.get_or_insert(id), KINDS[expected.kind].0, expected.count, slot));
                prop_assert_eq!(&(0..32).filter(|&set| item.is_in_set(set)).collect::<BTreeSet<_>>(), &expected.sets);
                prop_assert_eq!(bench.items.is_worn(id), expected.sets.contains(&model.active));
            }

            changes.removed.iter().for_each(|id| assert!(client.remove(id).is_some()));
            for placed in changes.changed {
                let replaced = client.insert(placed.item.as_ref().unwrap().item_id, placed.clone());
                prop_assert_ne!(replaced, Some(placed), "only changes are sent");
            }
            prop_assert_eq!(&client, &bench.flat());
        }
    }
}

#[test]
fn the_root_item_round_trips_through_protobuf_and_json() {
    let mut bench = Bench::new();
    let (hero, sword) = (bench.acquire(HERO), bench.acquire(SWORD));
    let edit = |items: &mut Transaction, mint: &mut Mint| {
        items.move_to(sword, Some(hero), 2)?;
        items.set_worn(sword, 31, true)?;
        items.activate_set(BagId { holder: hero, bag_type: BagType::Equipment }, 31)?;
        items.set_number(sword, "forged", i64::MIN)?;
        items.set_text(hero, "motto", "\"剑\"\n😀")?;
        items.acquire(GEM, u32::MAX, mint)
    };
    bench.change(edit).unwrap();
    for dialect in Dialect::ALL {
        let mut bytes = Vec::new();
        dialect.write_body(&bench.items.tree(bench.items.root_id()), &mut bytes).unwrap();
        assert_eq!(Inventory::from_tree(dialect.read_body(&bytes).unwrap()).unwrap(), bench.items);
    }
}

#[test]
fn a_hero_changes_hands_with_all_it_carries() {
    let (mut giver, mut taker) = (Bench::new(), Bench::new());
    let (hero, sword) = (giver.acquire(HERO), giver.acquire(SWORD));
    giver.change(|items, _| items.move_to(sword, Some(hero), 0).and(items.set_worn(sword, 0, true))).unwrap();
    assert_eq!(giver.change(|items, _| items.move_to(hero, Some(hero), 0)), Err(ItemError::NoSuchBag(BagType::Hero)));

    let mut parcel = None;
    let changes = giver.change(|items, mint| items.give_up(hero, 1, mint).map(|item| parcel = Some(item)));
    assert_eq!(changes.unwrap().removed, [hero.0, sword.0]);
    taker.change(|items, _| items.receive(parcel.unwrap())).unwrap();
    assert!(taker.items.is_worn(sword) && taker.items.get(sword).unwrap().1.bag.holder == hero);
}

#[test]
fn stacks_that_differ_in_an_attribute_stay_apart() {
    let mut bench = Bench::new();
    let marked = bench.acquire(POTION);
    bench.change(|items, _| items.set_text(marked, "brewer", "Ann")).unwrap();
    let plain = bench.acquire(POTION);
    assert_ne!(marked, plain);
    assert_eq!(bench.change(|items, _| items.merge(marked, plain)), Err(ItemError::Unlike));
}

#[test]
fn bonuses_are_rolled_over_their_whole_range() {
    let mut bench = Bench::new();
    let mut roll = |_| {
        let sword = bench.acquire(SWORD);
        let attack = bench.items.get(sword).unwrap().0.numbers["attack"];
        bench.change(|items, _| items.delete(sword, 1)).map(|_| attack).unwrap()
    };
    assert_eq!((0..100).map(&mut roll).collect::<BTreeSet<_>>(), [3, 4, 5, 6].into());
}

#[test]
fn a_tree_with_twins_or_shared_slots_is_refused() {
    let mut bench = Bench::new();
    bench.acquire(STONE);
    bench.acquire(STONE);
    let spoil = |change: fn(&mut [msg::Item])| {
        let mut tree = bench.items.tree(bench.items.root_id());
        change(&mut tree.bags[0].items);
        Inventory::from_tree(tree).unwrap_err().to_string()
    };
    assert!(spoil(|items| items[1].item_id = items[0].item_id).contains("a twin"));
    assert!(spoil(|items| items[1].slot = 1).contains("no slot"));
    assert!(spoil(|items| items[1].slot = 0).contains("no slot"));
}
