//! Blows, death and revival.

use super::percent_of;
use crate::{
    Area,
    area::Signal,
    content::{Skill, Stat},
    dispatcher::Handle,
    frames,
    scene::EntityKey,
};
use rand::RngExt;
use shaddock_protocol::{Point, Push, msg};

const HIT: u32 = 1;
const KILLED: u32 = 2;
const MISSED: u32 = 3;

impl Area {
    pub(super) fn strike(&mut self, attacker: EntityKey, target: EntityKey, skill: &Skill, percent: u32) {
        let chance =
            self.fighters[attacker].stats[Stat::HitRate].saturating_sub(self.fighters[target].stats[Stat::DodgeRate]);
        let damage = (self.dice.random_range(0..100) < chance).then(|| self.roll_damage(attacker, target, percent));
        self.hurt(Some(attacker), target, skill.item.0, damage);
        if let (Some(buff), Some(_), true) = (skill.inflicts, damage, self.are_enemies(attacker, target)) {
            self.add_buff(target, buff, attacker);
        }
    }

    /// At least 1, unless `percent` is 0.
    pub(super) fn roll_damage(&mut self, attacker: EntityKey, target: EntityKey, percent: u32) -> u32 {
        let rules = &self.setup.content.combat;
        let blow = rules.blow(self.fighters[attacker].stats[Stat::Attack], self.fighters[target].stats[Stat::Defence]);
        let luck = self.dice.random_range(100 - rules.spread_percent..=100 + rules.spread_percent);
        ((blow * f64::from(percent) * f64::from(luck) / 10_000.0).round() as u32).max(percent.min(1))
    }

    /// No `damage` is a miss. The attacker may have gone, for damage over time.
    pub(super) fn hurt(&mut self, attacker: Option<EntityKey>, target: EntityKey, skill_id: u32, damage: Option<u32>) {
        let rules = &self.setup.content.combat;
        let (calm_at, revive_ms) = (self.scene.tick() + frames(rules.calm_seconds * 1000), rules.revive_seconds * 1000);
        let sides = [attacker.unwrap_or(target), target];
        sides.iter().for_each(|&side| self.fighters[side].calm_at = calm_at);
        let fighter = &mut self.fighters[target];
        let taken = damage.unwrap_or(0).min(fighter.hp);
        fighter.hp -= taken;
        let (hp, is_mob) = (fighter.hp, self.mobs.contains_key(target));
        self.scene[target].looks.hp = Some(hp);

        let result = if damage.is_none() {
            MISSED
        } else if hp == 0 {
            KILLED
        } else {
            HIT
        };
        let news = msg::Attack {
            attacker: attacker.map_or(0, |attacker| self.scene[attacker].id().0),
            target: self.scene[target].id().0,
            skill_id,
            result: Some(msg::AttackResult { result, damage: damage.unwrap_or(0), hp }),
            revive_time: if hp == 0 && !is_mob { revive_ms } else { 0 },
        };
        self.scene.announce(&sides, Push::OnAttack(news));

        if let Some(attacker) = attacker.filter(|_| is_mob) {
            self.provoke(target, attacker, self.setup.content.combat.hit_hate, taken);
        }
        match (hp, is_mob) {
            (0, true) => self.slay_mob(target, attacker),
            (0, false) => self.fall(target, frames(revive_ms)),
            _ => {
                self.plan_regeneration(target);
                self.plan_checkpoint(target);
            }
        }
    }

    /// A player dies, or enters dead.
    pub(super) fn fall(&mut self, key: EntityKey, frames_dead: u32) {
        self.interrupt(key);
        self.halt(key);
        self.clear_buffs(key);
        self.abandon_trade(key, "has died");
        let fighter = &mut self.fighters[key];
        (fighter.target, fighter.revives_at) = (None, self.scene.tick() + frames_dead.max(1));
        self.remind(Handle::default(), frames_dead, key, Signal::Revive);
        self.tell_vitals(key);
        self.mark_unsaved(key);
    }

    pub(crate) fn revive(&mut self, key: EntityKey) {
        let fighter = &mut self.fighters[key];
        let hp = percent_of(fighter.stats[Stat::MaxHp], self.setup.content.combat.revive_percent);
        (fighter.hp, fighter.revives_at) = (hp, 0);
        let Point { x, y } = self.scene.map().birth_point(&mut self.dice);
        self.scene.teleport(key, Point { x, y });
        self.restore(key, 0, 0);
        self.scene.announce(&[key], Push::OnRevive(msg::Revival { entity_id: self.scene[key].id().0, x, y, hp }));
        self.tell_vitals(key);
        self.mark_unsaved(key);
    }
}
