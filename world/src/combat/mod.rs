//! Fighting. Players and mobs are fighters alike, and the same rules hold for both.

mod buffs;
mod damage;
mod growth;
mod requests;
mod skills;
mod timers;

pub(crate) use growth::settle_level;
pub(crate) use skills::SkillError;
pub use timers::Condition;

use crate::{
    Area,
    ai::Mind,
    area::Signal,
    content::{Role, Stat},
    dispatcher::Handle,
    scene::{Echo, EntityKey},
    stats::{Stats, Sums},
};
use buffs::ActiveBuff;
use shaddock_protocol::{KindId, Push, TICK_MS, msg};
use skills::Casting;

const REGENERATION_FRAMES: u32 = 1000 / TICK_MS;

#[derive(Debug)]
pub(crate) struct Fighter {
    pub level: u32,
    /// Follows `level` once that is committed.
    pub shown_level: u32,
    /// 0 while dead.
    pub hp: u32,
    pub mp: u32,
    /// Without its buffs.
    pub sums: Sums,
    pub stats: Stats,
    pub basic_skill: Option<KindId>,
    pub target: Option<EntityKey>,
    pub mind: Mind,
    pub cast: Option<Casting>,
    /// The tick from which each skill is ready again.
    cooldowns: Vec<(KindId, u32)>,
    buffs: Vec<ActiveBuff>,
    stunned: bool,
    /// The tick from which it regains health.
    calm_at: u32,
    revives_at: u32,
    regeneration: Handle,
}

impl Fighter {
    pub fn new(role: &Role, level: u32, sums: Sums, mind: Mind) -> Self {
        let stats = sums.total();
        Fighter {
            level,
            shown_level: level,
            hp: stats[Stat::MaxHp],
            mp: stats[Stat::MaxMp],
            sums,
            stats,
            basic_skill: role.basic_skill,
            target: None,
            mind,
            cast: None,
            cooldowns: Vec::new(),
            buffs: Vec::new(),
            stunned: false,
            calm_at: 0,
            revives_at: 0,
            regeneration: Handle::default(),
        }
    }

    pub fn is_dead(&self) -> bool {
        self.hp == 0
    }

    pub fn can_act(&self) -> bool {
        !self.is_dead() && !self.stunned
    }

    /// Fills in what others see of a fighter.
    pub fn dress(&self, looks: &mut msg::Entity) {
        (looks.level, looks.hp) = (self.shown_level, Some(self.hp));
        (looks.max_hp, looks.walk_speed) = (self.stats[Stat::MaxHp], self.stats[Stat::WalkSpeed]);
    }
}

impl Area {
    /// Whether `a` may strike `b` now.
    pub(crate) fn are_enemies(&self, a: EntityKey, b: EntityKey) -> bool {
        let alive = a != b && self.fighters.get(b).is_some_and(|fighter| !fighter.is_dead());
        alive
            && match (self.mobs.contains_key(a), self.mobs.get(b)) {
                (true, other) => other.is_none(),
                // One that has given up cannot be hurt on its way home, or it could be killed at no risk.
                (false, Some(mob)) => !mob.is_returning(),
                (false, None) => self.content().pvp,
            }
    }

    /// Works out the fighter's stats again, and tells those concerned what has changed.
    pub(crate) fn refresh(&mut self, key: EntityKey) {
        let (fighter, table) = (&mut self.fighters[key], &self.setup.content.buffs);
        let buffs = fighter.buffs.iter().filter_map(|buff| table.get(&buff.id));
        fighter.stunned = buffs.clone().any(|buff| buff.stuns);
        fighter.stats = fighter.sums.with(buffs.flat_map(|buff| &buff.bonuses)).total();
        self.restore(key, 0, 0);
        self.tell_stats(key);
    }

    /// Adds health and mana to a living fighter, up to its maximum, and shows the outcome.
    pub(crate) fn restore(&mut self, key: EntityKey, hp: u32, mp: u32) {
        let fighter = &mut self.fighters[key];
        let (old_mp, gain) = (fighter.mp, u32::from(!fighter.is_dead()));
        fighter.hp = fighter.hp.saturating_add(gain * hp).min(fighter.stats[Stat::MaxHp]);
        fighter.mp = fighter.mp.saturating_add(gain * mp).min(fighter.stats[Stat::MaxMp]);

        let (entity, mana_changed) = (&mut self.scene[key], fighter.mp != old_mp);
        let change = |entity_id, looks: &msg::Entity| {
            let msg::Entity { hp, max_hp, walk_speed, level, .. } = *looks;
            msg::EntityChange { entity_id, hp: hp.unwrap_or(0), max_hp, walk_speed, level }
        };
        let before = change(entity.id().0, &entity.looks);
        fighter.dress(&mut entity.looks);
        let after = change(entity.id().0, &entity.looks);
        if after != before {
            self.scene.announce(&[key], Push::OnEntityChange(after));
        }
        if after.walk_speed != before.walk_speed && self.scene[key].is_walking() {
            self.scene.walk(key, &self.scene[key].remaining_path(), Echo::Yes);
        }
        if mana_changed {
            self.tell_vitals(key);
        }
        self.plan_regeneration(key);
    }

    fn plan_regeneration(&mut self, key: EntityKey) {
        let (fighter, rules) = (&self.fighters[key], &self.setup.content.combat);
        // A mob is made whole when it gets home.
        let lacks_hp = fighter.hp < fighter.stats[Stat::MaxHp]
            && rules.hp_regeneration_percent > 0
            && self.players.contains_key(key);
        let lacks_mp = fighter.mp < fighter.stats[Stat::MaxMp] && rules.mp_regeneration_percent > 0;
        if (lacks_hp || lacks_mp) && !fighter.is_dead() {
            self.fighters[key].regeneration =
                self.remind(fighter.regeneration, REGENERATION_FRAMES, key, Signal::Regenerate);
        }
    }

    pub(crate) fn regenerate(&mut self, key: EntityKey) {
        let (fighter, rules) = (&self.fighters[key], &self.setup.content.combat);
        let calm = self.scene.tick() >= fighter.calm_at && self.players.contains_key(key);
        let hp = if calm { percent_of(fighter.stats[Stat::MaxHp], rules.hp_regeneration_percent) } else { 0 };
        self.restore(key, hp, percent_of(fighter.stats[Stat::MaxMp], rules.mp_regeneration_percent));
        self.plan_checkpoint(key);
    }

    pub(crate) fn vitals_of(&self, key: EntityKey) -> msg::Vitals {
        let fighter = &self.fighters[key];
        let cooling = fighter.cooldowns.iter().filter(|&&(_, ready_at)| ready_at > self.scene.tick());
        msg::Vitals {
            mp: fighter.mp,
            cooldowns: cooling.map(|&(skill, ready_at)| msg::Cooldown { skill_id: skill.0, ready_at }).collect(),
            target_id: fighter.target.and_then(|target| self.scene.get(target)).map_or(0, |target| target.id().0),
            revives_at: fighter.revives_at,
        }
    }

    pub(crate) fn tell_vitals(&mut self, key: EntityKey) {
        if self.players.contains_key(key) {
            self.scene.withdraw(key, |push| matches!(push, Push::OnVitals(_)));
            self.scene.tell(key, Push::OnVitals(self.vitals_of(key)));
        }
    }
}

/// Rounded up, so that a small maximum still gains something.
fn percent_of(whole: u32, percent: u32) -> u32 {
    (u64::from(whole) * u64::from(percent)).div_ceil(100).min(u32::MAX.into()) as u32
}
