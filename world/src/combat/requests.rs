//! `attack` and `useSkill`, and the target that a player's brain works on.

use super::SkillError;
use crate::{Area, scene::EntityKey};
use shaddock_protocol::{EntityId, KindId, Refusal, msg};

impl Area {
    pub(crate) fn attack(&mut self, key: EntityKey, request: msg::AttackRequest) -> Result<(), Refusal> {
        let target = self.enemy_in_view(key, request.target_id)?;
        if self.fighters[key].basic_skill.is_none() {
            return Err(Refusal::new("your role has no basic skill"));
        }
        self.pursue(key, target)
    }

    pub(crate) fn use_skill(&mut self, key: EntityKey, request: msg::UseSkillRequest) -> Result<(), Refusal> {
        let skill = KindId(request.skill_id);
        if self.release(key, skill) {
            return Ok(());
        }
        let target = if request.target_id == 0 {
            self.fighters[key].target
        } else {
            Some(self.enemy_in_view(key, request.target_id)?)
        };
        self.start_skill(key, skill, target).map_err(Refusal::new)
    }

    /// Hands a target in view to the player's brain, which walks into range and then attacks, picks up or talks.
    pub(crate) fn pursue(&mut self, key: EntityKey, target: EntityKey) -> Result<(), Refusal> {
        if !self.scene.map().connects(self.scene[key].position(), self.scene[target].position()) {
            return Err(Refusal::new("no way leads there"));
        }
        self.fighters[key].target = Some(target);
        self.tell_vitals(key);
        self.rouse(key, 1);
        Ok(())
    }

    /// A player loses a target that leaves its view, dies or gives up.
    pub(crate) fn can_pursue(&self, key: EntityKey, target: EntityKey) -> bool {
        let in_view = self.mobs.contains_key(key) || self.scene.seen_by(key, self.scene[target].id()).is_some();
        in_view && (!self.fighters.contains_key(target) || self.are_enemies(key, target))
    }

    /// Drops the target, and stops walking towards it.
    pub(crate) fn forget_target(&mut self, key: EntityKey) {
        let Some(target) = self.fighters[key].target.take() else { return };
        if let Some(mob) = self.mobs.get_mut(key) {
            mob.forgive(target);
        }
        self.halt(key);
        self.tell_vitals(key);
    }

    /// What is out of view is refused just like what does not exist.
    fn enemy_in_view(&self, key: EntityKey, id: u32) -> Result<EntityKey, Refusal> {
        match self.scene.seen_by(key, EntityId(id)) {
            Some(target) if self.are_enemies(key, target) => Ok(target),
            Some(target) if self.players.contains_key(target) && !self.content().pvp => {
                Err(Refusal::new("players cannot fight each other here"))
            }
            Some(target) if self.mobs.contains_key(target) => {
                Err(Refusal::new("it has given up, and is on its way home"))
            }
            _ => Err(Refusal::new(SkillError::NoTarget)),
        }
    }
}
