//! Shares a budget of search steps per tick among all who need a way found.
//!
//! Every search gets a short first try. One that needs more goes to a second queue with its own budget, so long
//! searches never hold up short ones, and there they take turns. An entity has at most one search, which bounds both queues.

use crate::{
    dispatcher::Handle,
    map::{Map, Progress, Search},
    scene::EntityKey,
};
use shaddock_protocol::Point;
use slotmap::SecondaryMap;
use std::collections::BTreeMap;

const STEPS_PER_TURN: u32 = 1_000;
const FIRST_TRIES_PER_TICK: u32 = 6_000;
const LONG_STEPS_PER_TICK: u32 = 4_000;
/// A way with more corners is walked only this far, so that it fits a message.
const MAX_CORNERS: usize = 256;

/// Orders the queues.
type Turn = u64;

#[derive(Debug, Default)]
pub struct Router {
    /// Runs while searches wait.
    pub timer: Handle,
    first_tries_spent: u32,
    last_turn: Turn,
    turn_of: SecondaryMap<EntityKey, Turn>,
    untried: BTreeMap<Turn, (EntityKey, Point, Point)>,
    long: BTreeMap<Turn, (EntityKey, Search)>,
}

impl Router {
    pub fn refill(&mut self) {
        self.first_tries_spent = 0;
    }

    pub fn has_waiting(&self) -> bool {
        !self.turn_of.is_empty()
    }

    pub fn is_waiting(&self, walker: EntityKey) -> bool {
        self.turn_of.contains_key(walker)
    }

    /// The way between two connected points, if it is found at once. Otherwise [`Router::resume`] brings it.
    pub fn route(&mut self, map: &Map, walker: EntityKey, from: Point, to: Point) -> Option<Vec<Point>> {
        self.cancel(walker);
        if map.is_clear(from, to) {
            return Some(vec![to]);
        }
        if self.untried.is_empty() && self.can_try() {
            return self.first_try(map, walker, Search::new(map, from, to));
        }
        let turn = self.next_turn(walker);
        self.untried.insert(turn, (walker, from, to));
        None
    }

    pub fn cancel(&mut self, walker: EntityKey) {
        if let Some(turn) = self.turn_of.remove(walker) {
            self.untried.remove(&turn);
            self.long.remove(&turn);
        }
    }

    /// Works on the waiting searches. Call it once a tick.
    pub fn resume(&mut self, map: &Map) -> Vec<(EntityKey, Vec<Point>)> {
        let mut found = Vec::new();
        while self.can_try()
            && let Some((_, (walker, from, to))) = self.untried.pop_first()
        {
            found.extend(self.first_try(map, walker, Search::new(map, from, to)).map(|way| (walker, way)));
        }
        let mut spent = 0;
        while spent < LONG_STEPS_PER_TICK
            && let Some((_, (walker, search))) = self.long.pop_first()
        {
            let (way, steps) = self.take_turn(map, walker, search);
            found.extend(way.map(|way| (walker, way)));
            spent += steps;
        }
        found
    }

    fn can_try(&self) -> bool {
        self.first_tries_spent < FIRST_TRIES_PER_TICK
    }

    fn next_turn(&mut self, walker: EntityKey) -> Turn {
        self.last_turn += 1;
        self.turn_of.insert(walker, self.last_turn);
        self.last_turn
    }

    fn first_try(&mut self, map: &Map, walker: EntityKey, search: Search) -> Option<Vec<Point>> {
        let (way, steps) = self.take_turn(map, walker, search);
        self.first_tries_spent += steps;
        way
    }

    /// Returns the way, if it was found, and the steps spent. An unfinished search goes to the back of the long queue.
    fn take_turn(&mut self, map: &Map, walker: EntityKey, mut search: Search) -> (Option<Vec<Point>>, u32) {
        let mut steps = STEPS_PER_TURN;
        let mut way = match search.run(map, &mut steps) {
            Progress::Found(way) => way,
            Progress::Unreachable => Vec::new(),
            Progress::Paused => {
                let turn = self.next_turn(walker);
                self.long.insert(turn, (walker, search));
                return (None, STEPS_PER_TURN);
            }
        };
        self.turn_of.remove(walker);
        way.truncate(MAX_CORNERS);
        (Some(way), STEPS_PER_TURN - steps)
    }
}
