//! Whom a mob fights, and when it gives up.

use super::Mob;
use crate::{
    Area,
    ai::Status,
    map::distance,
    scene::{EntityKey, EntityType},
};
use shaddock_protocol::{PlayerId, Point};

#[derive(Debug)]
pub(super) struct Grudge {
    /// Its share outlasts a logout.
    pub id: PlayerId,
    player: EntityKey,
    hate: u32,
    /// What it has done to the mob, which earns its share of the spoils.
    pub damage: u32,
}

impl Mob {
    pub fn is_beyond_leash(&self, position: Point) -> bool {
        self.home.is_some_and(|home| distance(home, position) > self.leash.into())
    }

    /// The damage still counts.
    pub fn forgive(&mut self, player: EntityKey) {
        self.grudges.iter_mut().filter(|grudge| grudge.player == player).for_each(|grudge| grudge.hate = 0);
    }
}

impl Area {
    pub(crate) fn provoke(&mut self, key: EntityKey, player: EntityKey, hate: u32, damage: u32) {
        let Some(mob) = self.mobs.get_mut(key).filter(|mob| !mob.returning && self.players.contains_key(player)) else {
            return;
        };
        mob.home.get_or_insert(self.scene[key].position());
        let id = self.players[player].character.id;
        match mob.grudges.iter_mut().find(|grudge| grudge.id == id) {
            Some(old) => {
                *old = Grudge {
                    id,
                    player,
                    hate: old.hate.saturating_add(hate),
                    damage: old.damage.saturating_add(damage),
                }
            }
            None => mob.grudges.push(Grudge { id, player, hate, damage }),
        }
        self.rouse(key, 1);
    }

    /// The most hated; of equals, the earliest. Death and departure end the hate.
    pub(crate) fn choose_target(&mut self, key: EntityKey) {
        let grudges = &mut self.mobs[key].grudges;
        grudges.retain_mut(|grudge| {
            let player = self.fighters.get(grudge.player);
            grudge.hate *= u32::from(player.is_some_and(|player| !player.is_dead()));
            grudge.hate > 0 || grudge.damage > 0
        });
        let hated = grudges.iter().rev().filter(|grudge| grudge.hate > 0);
        self.fighters[key].target = hated.max_by_key(|grudge| grudge.hate).map(|grudge| grudge.player);
    }

    /// Without a target, takes against the nearest player in plain sight. Returns whether it has one.
    pub(crate) fn notice(&mut self, key: EntityKey) -> bool {
        if let Some(mob) = self.mobs.get(key).filter(|_| self.fighters[key].target.is_none()) {
            let (here, sight) = (self.scene[key].position(), self.herds[mob.herd].zone.breed.sight);
            let seen = self.enemies_around(key, here, sight);
            if let Some(nearest) = seen.into_iter().min_by_key(|&player| distance(here, self.scene[player].position()))
            {
                self.provoke(key, nearest, self.setup.content.combat.notice_hate, 0);
                self.choose_target(key);
            }
        }
        self.fighters[key].target.is_some()
    }

    /// Sets the calm mobs of its own kind within `radius` on its target. Returns whether it has one.
    pub(crate) fn call_for_help(&mut self, key: EntityKey, radius: u32) -> bool {
        let (caller, Some(target)) = (&self.scene[key], self.fighters[key].target) else { return false };
        let near = self.scene.around(caller.position(), radius, EntityType::Mob.into());
        let is_helper =
            |&other: &EntityKey| self.scene[other].looks.kind_id == caller.looks.kind_id && self.mobs[other].is_calm();
        for helper in near.filter(is_helper).collect::<Vec<_>>() {
            self.provoke(helper, target, self.setup.content.combat.notice_hate, 0);
        }
        true
    }

    /// Gives up the fight, walks back to where it began, and is whole again. Fails for a mob that is calm.
    pub(crate) fn go_home(&mut self, key: EntityKey) -> Status {
        let Some((home, mob)) = self.mobs.get_mut(key).and_then(|mob| Some((mob.home?, mob))) else {
            return Status::Failure;
        };
        if !std::mem::replace(&mut mob.returning, true) {
            mob.grudges.clear();
            self.fighters[key].target = None;
            self.clear_buffs(key);
        }
        if self.head_for(key, home) {
            return Status::Running;
        }
        let mob = &mut self.mobs[key];
        (mob.home, mob.returning, mob.phase) = (None, false, 0);
        self.restore(key, u32::MAX, u32::MAX);
        Status::Success
    }
}
