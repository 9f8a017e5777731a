//! What the leaves of a tree mean in an area. `docs/mobs.md` describes each.

use super::tree::{Action, Agent, Condition, Status};
use crate::{
    Area, Dice,
    combat::SkillError,
    content::Stat,
    frames,
    map::distance,
    scene::{EntityKey, EntityType},
};
use rand::RngExt;
use shaddock_protocol::{KindId, Point, Push};

/// A chaser keeps to its way until the target is this far from the end of it.
const STRAY: u64 = 48;
/// Straight away first, then further and further to the sides, as cosine and sine in hundredths.
const ESCAPES: [(i64, i64); 5] = [(100, 0), (71, 71), (71, -71), (0, 100), (0, -100)];

pub struct Thinker<'a> {
    pub area: &'a mut Area,
    pub key: EntityKey,
}

impl Agent for Thinker<'_> {
    fn tick(&self) -> u32 {
        self.area.scene.tick()
    }

    fn dice(&mut self) -> &mut Dice {
        &mut self.area.dice
    }

    fn check(&mut self, condition: Condition) -> bool {
        let (fighter, mob) = (&self.area.fighters[self.key], self.area.mobs.get(self.key));
        match condition {
            Condition::HasTarget => fighter.target.is_some(),
            Condition::TargetWithin(range) => {
                self.target().is_some_and(|(_, at)| distance(self.position(), at) <= range.into())
            }
            Condition::HpBelow(percent) => {
                u64::from(fighter.hp) * 100 < u64::from(fighter.stats[Stat::MaxHp]) * u64::from(percent)
            }
            Condition::BeyondLeash => mob.is_some_and(|mob| mob.is_beyond_leash(self.position())),
            Condition::Phase(phase) => mob.is_some_and(|mob| mob.phase == phase),
            Condition::Chance(percent) => self.area.dice.random_range(0..100) < percent,
        }
    }

    fn act(&mut self, action: Action, memo: &mut u32) -> Status {
        let (key, now) = (self.key, self.tick());
        match action {
            Action::Notice => self.area.notice(key).into(),
            Action::Attack => self.attack(),
            Action::Cast(skill) => self.cast(skill, memo),
            Action::Chase => self.chase(),
            Action::Flee(how_far) => self.flee(how_far, memo),
            Action::CallForHelp(radius) => self.area.call_for_help(key, radius).into(),
            Action::GoHome => self.area.go_home(key),
            Action::Patrol => self.area.patrol(key),
            Action::Interact => self.interact().into(),
            Action::Wait(ms) => {
                if *memo == 0 {
                    *memo = now + frames(ms);
                    self.area.halt(key);
                }
                if now < *memo { Status::Running } else { Status::Success }
            }
            Action::SetPhase(phase) => self.area.mobs.get_mut(key).map(|mob| mob.phase = phase).is_some().into(),
            Action::Forget => {
                self.area.forget_target(key);
                Status::Success
            }
        }
    }
}

impl Thinker<'_> {
    fn position(&self) -> Point {
        self.area.scene[self.key].position()
    }

    fn target(&self) -> Option<(EntityKey, Point)> {
        let target = self.area.fighters[self.key].target?;
        Some((target, self.area.scene.get(target)?.position()))
    }

    /// Stands and strikes while the target is within range of the basic skill.
    fn attack(&mut self) -> Status {
        let fighter = &self.area.fighters[self.key];
        let Some((skill, target)) = fighter.basic_skill.zip(fighter.target) else { return Status::Failure };
        match self.area.start_skill(self.key, skill, Some(target)) {
            Ok(()) | Err(SkillError::CoolingDown | SkillError::NoMana) => self.area.halt(self.key),
            Err(SkillError::Casting) => {}
            Err(_) => return Status::Failure,
        }
        Status::Running
    }

    fn cast(&mut self, skill: KindId, started: &mut u32) -> Status {
        if *started == 0 && self.area.start_skill(self.key, skill, self.area.fighters[self.key].target).is_err() {
            return Status::Failure;
        }
        *started = 1;
        if self.area.fighters[self.key].cast.is_some() { Status::Running } else { Status::Success }
    }

    /// Runs while there is a way to the target. Something earlier in the tree takes over when it is near enough.
    fn chase(&mut self) -> Status {
        let (key, Some((target, at))) = (self.key, self.target()) else { return Status::Failure };
        if !self.area.can_pursue(key, target) {
            return Status::Failure;
        }
        let on_course = self.area.scene[key].destination().is_some_and(|end| distance(end, at) <= STRAY);
        if on_course || self.area.fighters[key].cast.is_some() || self.area.is_finding_way(key) {
            return Status::Running;
        }
        if self.area.walk_to(key, at).is_ok() { Status::Running } else { Status::Failure }
    }

    /// Starts only if the target is nearer than `how_far`.
    fn flee(&mut self, how_far: u32, started: &mut u32) -> Status {
        let (key, here) = (self.key, self.position());
        if *started != 0 {
            return if self.area.scene[key].is_walking() { Status::Running } else { Status::Success };
        }
        let Some((_, threat)) = self.target().filter(|&(_, at)| distance(here, at) < how_far.into()) else {
            return Status::Failure;
        };
        let (dx, dy) =
            if here == threat { (1, 0) } else { (i64::from(here.x - threat.x), i64::from(here.y - threat.y)) };
        let scale = |offset: i64| (offset * i64::from(how_far) / (100 * distance(here, threat).max(1) as i64)) as i32;
        let escapes = ESCAPES.map(|(cos, sin)| Point {
            x: here.x.saturating_add(scale(dx * cos - dy * sin)),
            y: here.y.saturating_add(scale(dx * sin + dy * cos)),
        });
        match escapes.into_iter().find(|&to| self.area.scene.map().is_clear(here, to)) {
            Some(to) if self.area.walk_to(key, to).is_ok() => {
                *started = 1;
                Status::Running
            }
            _ => Status::Failure,
        }
    }

    fn interact(&mut self) -> bool {
        let (key, Some((target, at))) = (self.key, self.target()) else { return false };
        let (rules, entity_type) = (&self.area.setup.content.rules, self.area.scene[target].entity_type());
        let reach = match entity_type {
            EntityType::Item | EntityType::Equipment => rules.pick_reach,
            EntityType::Npc => rules.talk_reach,
            EntityType::Player | EntityType::Mob => return false,
        };
        if distance(self.position(), at) > reach.into() {
            return false;
        }
        self.area.forget_target(key);
        if entity_type == EntityType::Npc {
            self.area.talk(key, target);
        } else if let Err(refusal) = self.area.take_from_ground(key, target) {
            self.area.confirm(key, Push::OnFailure(refusal.into()));
        }
        true
    }
}
