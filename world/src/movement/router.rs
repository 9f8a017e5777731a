//! Shares a budget of search steps per tick among all who need a way found.
//!
//! Every search gets a short first try. One that needs more goes to a second queue with its own budget, so long
//! searches never hold up short ones. An entity has at most one search, which bounds both queues.

use crate::{
    dispatcher::Handle,
    map::{Map, Progress, Search},
    scene::EntityKey,
};
use shaddock_protocol::Point;
use slotmap::SecondaryMap;
use std::collections::BTreeMap;

const FIRST_TRY_STEPS: u32 = 1_000;
const FIRST_TRIES_PER_TICK: u32 = 12_000;
const LONG_STEPS_PER_TICK: u32 = 8_000;
/// A way with more corners is walked only this far, so that it fits a message.
const MAX_CORNERS: usize = 256;

/// Orders the queues.
type Turn = u64;

#[derive(Default)]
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

    /// The way between two connected points, if it is found at once. Otherwise [`Router::resume`] brings it.
    pub fn route(&mut self, map: &Map, walker: EntityKey, from: Point, to: Point) -> Option<Vec<Point>> {
        self.cancel(walker);
        if map.is_clear(from, to) {
            return Some(vec![to]);
        }
        self.last_turn += 1;
        self.turn_of.insert(walker, self.last_turn);
        if self.untried.is_empty() && self.can_try() {
            return self.first_try(map, self.last_turn, walker, Search::new(map, from, to));
        }
        self.untried.insert(self.last_turn, (walker, from, to));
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
            && let Some((turn, (walker, from, to))) = self.untried.pop_first()
        {
            found.extend(self.first_try(map, turn, walker, Search::new(map, from, to)).map(|way| (walker, way)));
        }
        let mut steps = LONG_STEPS_PER_TICK;
        while steps > 0
            && let Some((turn, (walker, search))) = self.long.pop_first()
        {
            found.extend(self.run(map, turn, walker, search, &mut steps).map(|way| (walker, way)));
        }
        found
    }

    fn can_try(&self) -> bool {
        self.first_tries_spent < FIRST_TRIES_PER_TICK
    }

    fn first_try(&mut self, map: &Map, turn: Turn, walker: EntityKey, search: Search) -> Option<Vec<Point>> {
        let mut steps = FIRST_TRY_STEPS;
        let way = self.run(map, turn, walker, search, &mut steps);
        self.first_tries_spent += FIRST_TRY_STEPS - steps;
        way
    }

    fn run(
        &mut self,
        map: &Map,
        turn: Turn,
        walker: EntityKey,
        mut search: Search,
        steps: &mut u32,
    ) -> Option<Vec<Point>> {
        let mut way = match search.run(map, steps) {
            Progress::Found(way) => way,
            Progress::Unreachable => Vec::new(),
            Progress::Paused => {
                self.long.insert(turn, (walker, search));
                return None;
            }
        };
        self.turn_of.remove(walker);
        way.truncate(MAX_CORNERS);
        Some(way)
    }
}
