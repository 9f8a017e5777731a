//! The part of a fight that outlives a stay in an area. Its timers stand still while the character is away.

use super::ActiveBuff;
use crate::{Area, content::Stat, scene::EntityKey};
use prost::Message;
use shaddock_protocol::KindId;

/// Part of the saved format.
#[derive(Clone, PartialEq, Message)]
pub struct Condition {
    /// Absent means full.
    #[prost(uint32, optional, tag = "1")]
    pub mp: Option<u32>,
    #[prost(message, repeated, tag = "2")]
    cooldowns: Vec<Timer>,
    #[prost(message, repeated, tag = "3")]
    buffs: Vec<Timer>,
    #[prost(uint32, tag = "4")]
    frames_dead: u32,
    #[prost(uint32, tag = "5")]
    frames_until_calm: u32,
}

#[derive(Clone, PartialEq, Message)]
struct Timer {
    #[prost(uint32, tag = "1")]
    id: u32,
    #[prost(uint32, tag = "2")]
    frames_left: u32,
    #[prost(uint32, tag = "3")]
    damage: u32,
    #[prost(uint32, tag = "4")]
    frames_to_pulse: u32,
}

impl Area {
    pub(crate) fn condition_of(&self, key: EntityKey) -> Condition {
        let (fighter, now) = (&self.fighters[key], self.scene.tick());
        let timer = |id: KindId, ends_at: u32| {
            (ends_at > now).then(|| Timer { id: id.0, frames_left: ends_at - now, ..Timer::default() })
        };
        let buff = |buff: &ActiveBuff| {
            Some(Timer {
                damage: buff.damage,
                frames_to_pulse: buff.due_at.saturating_sub(now),
                ..timer(buff.id, buff.ends_at)?
            })
        };
        Condition {
            mp: Some(fighter.mp),
            cooldowns: fighter.cooldowns.iter().filter_map(|&(skill, ready_at)| timer(skill, ready_at)).collect(),
            buffs: fighter.buffs.iter().filter_map(buff).collect(),
            frames_until_calm: fighter.calm_at.saturating_sub(now),
            frames_dead: fighter.revives_at.saturating_sub(now),
        }
    }

    pub(crate) fn resume_condition(&mut self, key: EntityKey, hp: u32, condition: Condition) {
        for Timer { id, frames_left, damage, frames_to_pulse } in condition.buffs {
            self.start_buff(key, KindId(id), [frames_to_pulse, frames_left], damage, EntityKey::default());
        }
        let (fighter, now) = (&mut self.fighters[key], self.scene.tick());
        (fighter.hp, fighter.mp) = (hp, condition.mp.unwrap_or(fighter.stats[Stat::MaxMp]));
        fighter.cooldowns =
            condition.cooldowns.iter().map(|timer| (KindId(timer.id), now.saturating_add(timer.frames_left))).collect();
        fighter.calm_at = now.saturating_add(condition.frames_until_calm);
        self.restore(key, 0, 0);
        if hp == 0 {
            self.fall(key, condition.frames_dead);
        }
    }
}
