//! Walking. A client says where it wants to go, or a brain does, and the server decides how it gets there.

mod check;
mod router;

pub(crate) use router::Router;

use crate::{
    Area,
    area::Signal,
    scene::{Echo, EntityKey},
};
use check::MoveError;
use shaddock_protocol::{Code, Point, Push, msg};

const CHECKOUT_FRAMES: u32 = 10;

impl Area {
    pub(crate) fn move_player(&mut self, key: EntityKey, request: msg::MoveRequest) -> msg::MoveResponse {
        let outcome = match (&request.path[..], request.to) {
            _ if self.fighters[key].is_dead() => Err(MoveError::Dead),
            _ if !self.fighters[key].can_act() => Err(MoveError::Stunned),
            ([], Some(to)) => self.walk_to(key, to),
            (path @ [_, ..], None) => self.walk_along(key, path),
            _ => Err(MoveError::PathOrTo),
        };
        let Err(error) = outcome else {
            if self.fighters[key].target.take().is_some() {
                self.tell_vitals(key);
            }
            return msg::MoveResponse { code: Code::OK, ..Default::default() };
        };
        self.tell_position(key);
        msg::MoveResponse {
            code: Code::Refused as u32,
            message: error.to_string(),
            walk: Some(self.scene.walk_of(key)),
        }
    }

    pub(crate) fn walk_to(&mut self, key: EntityKey, to: Point) -> Result<(), MoveError> {
        let (map, from) = (self.scene.map(), self.scene[key].position());
        check::destination(map, from, to)?;
        let queue = self.queue_of(key);
        // While its search waits, the entity stands still, so that the way starts where it is.
        let way = self.routers[queue].route(map, key, from, to).unwrap_or_default();
        self.start_walk(key, &way, Echo::Yes);
        self.plan_searches(queue);
        Ok(())
    }

    /// Keeps the entity on its way to `to`. Returns `false` once it is there, or if it cannot get there.
    pub(crate) fn head_for(&mut self, key: EntityKey, to: Point) -> bool {
        let entity = &self.scene[key];
        entity.position() != to
            && (entity.destination() == Some(to) || self.is_finding_way(key) || self.walk_to(key, to).is_ok())
    }

    pub(crate) fn is_finding_way(&self, key: EntityKey) -> bool {
        self.routers[self.queue_of(key)].is_waiting(key)
    }

    pub(crate) fn halt(&mut self, key: EntityKey) {
        self.routers[self.queue_of(key)].cancel(key);
        if self.scene[key].is_walking() {
            self.scene.walk(key, &[], Echo::Yes);
        }
    }

    fn walk_along(&mut self, key: EntityKey, path: &[Point]) -> Result<(), MoveError> {
        let entity = &self.scene[key];
        let corners = check::accept(self.scene.map(), entity.position(), entity.looks.walk_speed, path)?;
        self.routers[self.queue_of(key)].cancel(key);
        self.start_walk(key, &corners, Echo::No);
        Ok(())
    }

    /// Mobs have a router of their own, so that a horde cannot keep players waiting.
    fn queue_of(&self, key: EntityKey) -> usize {
        usize::from(!self.players.contains_key(key))
    }

    fn plan_searches(&mut self, queue: usize) {
        let router = &mut self.routers[queue];
        if router.has_waiting() && !self.dispatcher.is_pending(router.timer) {
            router.timer = self.dispatcher.call(1, move |area: &mut Area| {
                for (key, way) in area.routers[queue].resume(area.scene.map()) {
                    area.start_walk(key, &way, Echo::Yes);
                }
                area.plan_searches(queue);
            });
        }
    }

    fn start_walk(&mut self, key: EntityKey, corners: &[Point], echo: Echo) {
        self.interrupt(key);
        self.scene.walk(key, corners, echo);
        if self.players.contains_key(key) {
            self.plan_checkout(key);
            self.plan_checkpoint(key);
        }
    }

    fn plan_checkout(&mut self, key: EntityKey) {
        let timer = self.players[key].checkout_timer;
        self.players[key].checkout_timer = self.remind(timer, CHECKOUT_FRAMES, key, Signal::PathCheckout);
    }

    pub(crate) fn check_out_walk(&mut self, key: EntityKey) {
        if self.scene[key].is_walking() {
            self.tell_position(key);
            self.plan_checkout(key);
        }
    }

    fn tell_position(&mut self, key: EntityKey) {
        let (entity, tick) = (&self.scene[key], self.scene.tick());
        let checkout = msg::PathCheckout { entity_id: entity.id().0, position: Some(entity.position()), tick };
        self.scene.tell(key, Push::OnPathCheckout(checkout));
    }
}

#[cfg(test)]
mod tests;
