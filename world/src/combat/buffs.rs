//! Buffs: bonuses, stuns, and damage or healing over time.

use super::percent_of;
use crate::{Area, area::Signal, content::Stat, dispatcher::Handle, frames, scene::EntityKey};
use shaddock_protocol::{KindId, Push, msg};

#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveBuff {
    pub id: KindId,
    pub ends_at: u32,
    /// The frame of its next pulse, or of its end.
    pub due_at: u32,
    /// Of each pulse, settled when the buff was given.
    pub damage: u32,
    source: EntityKey,
    timer: Handle,
}

impl Area {
    /// Giving a buff again starts it afresh. Buffs of one kind never add up.
    pub(super) fn add_buff(&mut self, key: EntityKey, id: KindId, source: EntityKey) {
        let Some(buff) = self.setup.content.buffs.get(&id) else { return };
        let (duration, pulse, percent) = (frames(buff.duration_ms), frames(buff.pulse_ms), buff.damage_percent);
        let damage = self.roll_damage(source, key, percent);
        self.start_buff(key, id, [next_step(pulse, duration), duration], damage, source);
    }

    /// `first` and `duration` are the frames until its first pulse and until its end.
    pub(super) fn start_buff(
        &mut self,
        key: EntityKey,
        id: KindId,
        [first, duration]: [u32; 2],
        damage: u32,
        source: EntityKey,
    ) {
        let (Some(buff), now) = (self.setup.content.buffs.get(&id), self.dispatcher.frame()) else { return };
        let (stuns, earlier) = (buff.stuns, self.fighters[key].buffs.extract_if(.., |buff| buff.id == id).next());
        // A pulse keeps its beat, or a buff that is given again and again would never get to one.
        let (timer, due_at) = earlier.map_or((Handle::default(), now + first), |buff| (buff.timer, buff.due_at));
        let timer = self.remind(timer, first, key, Signal::Buff(id));
        self.fighters[key].buffs.push(ActiveBuff { id, ends_at: now + duration, due_at, damage, source, timer });
        self.show_buffs(key);
        if stuns {
            self.interrupt(key);
            self.halt(key);
        }
    }

    /// A pulse is due, or the end.
    pub(crate) fn step_buff(&mut self, key: EntityKey, id: KindId) {
        let Some(index) = self.fighters[key].buffs.iter().position(|buff| buff.id == id) else { return };
        let ActiveBuff { ends_at, damage, source, .. } = self.fighters[key].buffs[index];
        let rule = self.setup.content.buffs.get(&id).map(|buff| (frames(buff.pulse_ms), buff.heal_percent));
        let ((pulse, heal_percent), left) = (rule.unwrap_or_default(), ends_at.saturating_sub(self.dispatcher.frame()));
        if left > 0 {
            self.fighters[key].buffs[index].due_at = self.dispatcher.frame() + next_step(pulse, left);
            self.fighters[key].buffs[index].timer =
                self.remind(Handle::default(), next_step(pulse, left), key, Signal::Buff(id));
        } else {
            self.fighters[key].buffs.remove(index);
            self.show_buffs(key);
        }
        if pulse > 0 {
            self.restore(key, percent_of(self.fighters[key].stats[Stat::MaxHp], heal_percent), 0);
        }
        if pulse > 0 && damage > 0 {
            self.hurt(Some(source).filter(|&source| self.fighters.contains_key(source)), key, 0, Some(damage));
        }
    }

    pub(crate) fn clear_buffs(&mut self, key: EntityKey) {
        if !self.fighters[key].buffs.is_empty() {
            for buff in self.fighters[key].buffs.drain(..) {
                self.dispatcher.cancel(buff.timer);
            }
            self.show_buffs(key);
        }
    }

    fn show_buffs(&mut self, key: EntityKey) {
        let buffs: Vec<_> = self.fighters[key].buffs.iter().map(|buff| buff.id.0).collect();
        self.scene[key].looks.buffs.clone_from(&buffs);
        self.scene.announce(&[key], Push::OnBuffs(msg::Buffs { entity_id: self.scene[key].id().0, buffs }));
        self.refresh(key);
        self.plan_checkpoint(key);
    }
}

fn next_step(pulse: u32, left: u32) -> u32 {
    if pulse == 0 { left } else { pulse.min(left) }
}
