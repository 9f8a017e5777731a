//! Mobs: their zones, their birth and death, and their sleep.

mod hate;
mod loot;
mod patrol;

use crate::{
    Area,
    ai::{IDLE_PACE, Mind},
    combat::Fighter,
    content::{MobZone, Patrol},
    dispatcher::Handle,
    frames,
    scene::{EntityKey, EntityType},
    stats::Sums,
};
use hate::Grudge;
use shaddock_protocol::{Point, msg};
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Mob {
    /// Its place in [`Area::herds`].
    herd: usize,
    leash: u32,
    /// Where its fight began. `None` while it is calm.
    home: Option<Point>,
    returning: bool,
    grudges: Vec<Grudge>,
    pub phase: u32,
    /// Made when it first patrols, so that one that sleeps costs less.
    patrol: Option<Arc<Patrol>>,
    next_stop: usize,
    /// Set once it has reached the stop.
    rests_until: Option<u32>,
}

/// The living mobs of one zone.
#[derive(Debug)]
pub(crate) struct Herd {
    zone: Arc<MobZone>,
    alive: u32,
    refill: Handle,
}

impl Mob {
    pub fn is_calm(&self) -> bool {
        self.home.is_none()
    }

    pub fn is_returning(&self) -> bool {
        self.returning
    }
}

impl Area {
    /// Fills every zone to its cap.
    pub(crate) fn populate(&mut self) {
        for zone in self.content().population.zones.clone() {
            self.herds.push(Herd { zone: zone.clone(), alive: 0, refill: Handle::default() });
            (0..zone.cap).for_each(|_| self.spawn_mob(self.herds.len() - 1));
        }
    }

    /// Wakes the mobs in towers that someone has come to see. Their thoughts are spread over the next few frames.
    pub(crate) fn wake_mobs(&mut self) {
        for key in self.scene.poll_newly_seen(EntityType::Mob.into()) {
            self.rouse(key, 1 + self.scene[key].id().0 % IDLE_PACE);
        }
    }

    pub(crate) fn slay_mob(&mut self, key: EntityKey, killer: Option<EntityKey>) {
        let (Some(mob), position) = (self.mobs.remove(key), self.scene[key].position()) else { return };
        self.remove_fighter(key);
        let herd = &mut self.herds[mob.herd];
        herd.alive -= 1;
        let zone = herd.zone.clone();
        self.plan_refill(mob.herd);
        self.share_spoils(&zone, position, &mob.grudges, killer);
    }

    fn spawn_mob(&mut self, herd: usize) {
        self.herds[herd].alive += 1;
        let MobZone { zone, breed, level, patrol, .. } = &*self.herds[herd].zone;
        let sums = Sums::of_role(&breed.role, *level, &self.setup.content.combat);
        let fighter = Fighter::new(&breed.role, *level, sums, Mind::new(breed.brain.clone()));
        let mut looks = msg::Entity { kind_id: breed.role.id.0, ..Default::default() };
        fighter.dress(&mut looks);
        let mob = Mob {
            herd,
            leash: breed.leash,
            home: None,
            returning: false,
            grudges: Vec::new(),
            phase: 0,
            patrol: patrol.clone(),
            next_stop: 0,
            rests_until: None,
        };
        let key = self.scene.spawn(EntityType::Mob, self.scene.map().point_in(zone, &mut self.dice), looks);
        self.fighters.insert(key, fighter);
        self.mobs.insert(key, mob);
        if self.scene.is_near_viewer(key) {
            self.rouse(key, IDLE_PACE);
        }
    }

    fn plan_refill(&mut self, index: usize) {
        let herd = &mut self.herds[index];
        if herd.alive < herd.zone.cap && !self.dispatcher.is_pending(herd.refill) {
            herd.refill = self.dispatcher.call(frames(herd.zone.refill_seconds * 1000), move |area: &mut Area| {
                let Herd { zone, alive, .. } = &area.herds[index];
                (0..zone.refill_count.min(zone.cap - alive)).for_each(|_| area.spawn_mob(index));
                area.plan_refill(index);
            });
        }
    }
}
