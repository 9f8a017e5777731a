use crate::{Area, ai::Status, content::Patrol, frames, scene::EntityKey};
use rand::RngExt;
use shaddock_protocol::Point;
use std::sync::Arc;

const WANDER_STOPS: usize = 3;
const WANDER_REACH: i32 = 200;
const WANDER_REST_MS: std::ops::Range<u32> = 3000..7000;

impl Area {
    /// Goes from stop to stop. Succeeds when a patrol that does not repeat is over.
    pub(crate) fn patrol(&mut self, key: EntityKey) -> Status {
        let Some(mob) = self.mobs.get(key) else { return Status::Failure };
        let (next_stop, rests_until, now) = (mob.next_stop, mob.rests_until, self.scene.tick());
        let patrol = mob.patrol.clone().unwrap_or_else(|| self.plan_wandering(key));
        let Some(&(place, rest_ms)) = patrol.stops.get(next_stop) else { return Status::Success };
        if rests_until.is_none() && place.is_some_and(|place| self.head_for(key, place)) {
            return Status::Running;
        }
        let mob = &mut self.mobs[key];
        if now >= *mob.rests_until.get_or_insert(now + frames(rest_ms)) {
            let is_last = next_stop + 1 == patrol.stops.len();
            (mob.next_stop, mob.rests_until) = (patrol.again_from.filter(|_| is_last).unwrap_or(next_stop + 1), None);
        }
        Status::Running
    }

    /// A loop through its birthplace and a few points in plain sight of it.
    fn plan_wandering(&mut self, key: EntityKey) -> Arc<Patrol> {
        let (here, mut stops) = (self.scene[key].position(), Vec::new());
        for stop in 0..=WANDER_STOPS {
            let mut offset = || if stop == 0 { 0 } else { self.dice.random_range(-WANDER_REACH..=WANDER_REACH) };
            let place = Point { x: here.x + offset(), y: here.y + offset() };
            if self.scene.map().is_clear(here, place) {
                stops.push((Some(place), self.dice.random_range(WANDER_REST_MS)));
            }
        }
        self.mobs[key].patrol.insert(Arc::new(Patrol { stops, again_from: Some(0) })).clone()
    }
}
