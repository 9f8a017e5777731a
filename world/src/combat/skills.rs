//! Using a skill: the checks, the time it takes, and whom it strikes.

use crate::{
    Area,
    area::Signal,
    content::{Aim, BagType, Skill, Stat},
    dispatcher::Handle,
    frames,
    map::distance,
    scene::{EntityKey, EntityType, TypeSet},
};
use shaddock_protocol::{KindId, Point, Push, TICK_MS, msg};

/// A target may walk a little beyond range while a skill is on its way, in percent of that range.
const LANDING_RANGE_PERCENT: u64 = 150;

#[derive(Clone, Copy, Debug, thiserror::Error, PartialEq, Eq)]
pub(crate) enum SkillError {
    #[error("you have not learnt that skill")]
    Unknown,
    #[error("that skill is always on")]
    Passive,
    #[error("you are stunned")]
    Stunned,
    #[error("you are in the middle of a skill")]
    Casting,
    #[error("there is no such enemy in view")]
    NoTarget,
    #[error("the target is too far away")]
    TooFar,
    #[error("a wall is in the way")]
    Hidden,
    #[error("that skill is still cooling down")]
    CoolingDown,
    #[error("not enough mana")]
    NoMana,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Casting {
    pub skill: KindId,
    level: u32,
    target: EntityKey,
    /// The tick at which its cast time is over and its charge begins.
    charging_from: u32,
    landing: Handle,
}

impl Area {
    /// Mana and cooldown are spent when the skill lands, so one that is refused or interrupted costs nothing.
    pub(crate) fn start_skill(
        &mut self,
        key: EntityKey,
        id: KindId,
        target: Option<EntityKey>,
    ) -> Result<(), SkillError> {
        let content = self.setup.content.clone();
        let skill =
            self.skill_level(key, id).and_then(|level| content.items.skill(id, level)).ok_or(SkillError::Unknown)?;
        let (fighter, now) = (&self.fighters[key], self.scene.tick());
        if !fighter.can_act() {
            return Err(SkillError::Stunned);
        } else if fighter.cast.is_some() {
            return Err(SkillError::Casting);
        }
        let target = match skill.target {
            Aim::Passive => return Err(SkillError::Passive),
            Aim::Caster => key,
            Aim::Enemy => {
                target.ok_or(SkillError::NoTarget).and_then(|target| self.aim(key, target, skill.range.into()))?
            }
        };
        if fighter.cooldowns.iter().any(|&(cooling, ready_at)| cooling == id && now < ready_at) {
            return Err(SkillError::CoolingDown);
        } else if fighter.mp < skill.mana {
            return Err(SkillError::NoMana);
        }

        if skill.cast_ms == 0 && skill.charge_ms == 0 {
            self.land(key, skill, target, skill.damage_percent);
            return Ok(());
        }
        self.halt(key);
        let (cast, charge) = (frames(skill.cast_ms), frames(skill.charge_ms));
        let landing = self.remind(Handle::default(), cast + charge, key, Signal::Land);
        let casting = Casting { skill: id, level: skill.level, target, charging_from: now + cast, landing };
        self.fighters[key].cast = Some(casting);
        self.show_cast(key, casting, (cast + charge) * TICK_MS, false);
        Ok(())
    }

    /// Lets a charging skill go in the next frame. Returns whether `skill` was charging.
    pub(crate) fn release(&mut self, key: EntityKey, skill: KindId) -> bool {
        let is_charging = |cast: &Casting| cast.skill == skill && self.scene.tick() >= cast.charging_from;
        let Some(cast) = self.fighters[key].cast.filter(is_charging) else { return false };
        self.dispatcher.cancel(cast.landing);
        let landing = self.remind(Handle::default(), 1, key, Signal::Land);
        self.fighters[key].cast = Some(Casting { landing, ..cast });
        true
    }

    pub(crate) fn interrupt(&mut self, key: EntityKey) {
        if let Some(cast) = self.fighters[key].cast.take() {
            self.dispatcher.cancel(cast.landing);
            self.show_cast(key, cast, 0, true);
        }
    }

    pub(crate) fn finish_cast(&mut self, key: EntityKey) {
        let (content, Some(cast)) = (self.setup.content.clone(), self.fighters[key].cast) else { return };
        let can_land = |skill: &&Skill| {
            let reach = u64::from(skill.range) * LANDING_RANGE_PERCENT / 100;
            self.fighters[key].mp >= skill.mana && (cast.target == key || self.aim(key, cast.target, reach).is_ok())
        };
        let Some(skill) = content.items.skill(cast.skill, cast.level).filter(can_land) else {
            return self.interrupt(key);
        };
        self.fighters[key].cast = None;
        self.show_cast(key, cast, 0, false);
        // The scene is still at the tick before this frame.
        let (full, held) = (frames(skill.charge_ms), (self.scene.tick() + 1).saturating_sub(cast.charging_from));
        let growth = u64::from(skill.charged_percent.saturating_sub(skill.damage_percent));
        let gained = (growth * u64::from(held.min(full))).checked_div(full.into()).unwrap_or(0);
        self.land(key, skill, cast.target, skill.damage_percent + gained as u32);
    }

    /// A mob has every skill at level 1, and so has a player its role's basic skill.
    pub(crate) fn skill_level(&self, key: EntityKey, id: KindId) -> Option<u32> {
        let Some(items) = self.players.get(key).map(|player| &player.character.items) else { return Some(1) };
        let learnt = items.items_in(items.own_bag(BagType::Skill)).filter(|(_, item)| item.kind == id);
        learnt.map(|(_, item)| item.level()).max().or((self.fighters[key].basic_skill == Some(id)).then_some(1))
    }

    fn aim(&self, key: EntityKey, target: EntityKey, range: u64) -> Result<EntityKey, SkillError> {
        if !self.are_enemies(key, target) {
            return Err(SkillError::NoTarget);
        }
        let (from, to) = (self.scene[key].position(), self.scene[target].position());
        if distance(from, to) > range {
            Err(SkillError::TooFar)
        } else {
            self.scene.map().is_clear(from, to).then_some(target).ok_or(SkillError::Hidden)
        }
    }

    fn land(&mut self, key: EntityKey, skill: &Skill, target: EntityKey, percent: u32) {
        let (fighter, now) = (&mut self.fighters[key], self.scene.tick());
        let pace = if fighter.basic_skill == Some(skill.item) { fighter.stats[Stat::AttackSpeed] } else { 100 };
        let cooldown = frames((u64::from(skill.cooldown_ms) * 100 / u64::from(pace)).min(u32::MAX.into()) as u32);
        fighter.mp -= skill.mana;
        fighter.cooldowns.retain(|&(_, ready_at)| ready_at > now);
        fighter.cooldowns.push((skill.item, now.saturating_add(cooldown.max(1))));
        self.tell_vitals(key);
        self.plan_regeneration(key);
        self.plan_checkpoint(key);

        if let Some(buff) = skill.grants {
            self.add_buff(key, buff, key);
        }
        if skill.radius > 0 {
            for victim in self.enemies_around(key, self.scene[target].position(), skill.radius) {
                self.strike(key, victim, skill, percent);
            }
        } else if target != key {
            self.strike(key, target, skill, percent);
        }
    }

    /// The fighter's enemies within `radius` of `centre`, and not behind a wall from there.
    pub(crate) fn enemies_around(&self, key: EntityKey, centre: Point, radius: u32) -> Vec<EntityKey> {
        let types = if self.mobs.contains_key(key) { EntityType::Player.into() } else { TypeSet::FIGHTERS };
        let near = self.scene.around(centre, radius, types).filter(|&other| self.are_enemies(key, other));
        near.filter(|&other| self.scene.map().is_clear(centre, self.scene[other].position())).collect()
    }

    fn show_cast(&mut self, key: EntityKey, cast: Casting, ms: u32, interrupted: bool) {
        let (entity_id, target_id) =
            (self.scene[key].id().0, self.scene.get(cast.target).map_or(0, |target| target.id().0));
        self.scene.announce(
            &[key],
            Push::OnCast(msg::Cast { entity_id, skill_id: cast.skill.0, target_id, ms, interrupted }),
        );
    }
}
