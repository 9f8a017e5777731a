//! The part of a fight that outlives a stay in an area. Its timers stand still while the character is away.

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
}

#[derive(Clone, PartialEq, Message)]
struct Timer {
    #[prost(uint32, tag = "1")]
    id: u32,
    #[prost(uint32, tag = "2")]
    frames_left: u32,
    #[prost(uint32, tag = "3")]
    damage: u32,
}

impl Area {
    pub(crate) fn condition_of(&self, key: EntityKey) -> Condition {
        let (fighter, now) = (&self.fighters[key], self.scene.tick());
        let timer = |id: KindId, ends_at: u32, damage| {
            (ends_at > now).then(|| Timer { id: id.0, frames_left: ends_at - now, damage })
        };
        Condition {
            mp: Some(fighter.mp),
            cooldowns: fighter.cooldowns.iter().filter_map(|&(skill, ready_at)| timer(skill, ready_at, 0)).collect(),
            buffs: fighter.buffs.iter().filter_map(|buff| timer(buff.id, buff.ends_at, buff.damage)).collect(),
            frames_dead: fighter.revives_at.saturating_sub(now),
        }
    }

    pub(crate) fn resume_condition(&mut self, key: EntityKey, hp: u32, condition: Condition) {
        for Timer { id, frames_left, damage } in condition.buffs {
            self.start_buff(key, KindId(id), frames_left, damage, EntityKey::default());
        }
        let (fighter, now) = (&mut self.fighters[key], self.scene.tick());
        (fighter.hp, fighter.mp) = (hp, condition.mp.unwrap_or(fighter.stats[Stat::MaxMp]));
        fighter.cooldowns =
            condition.cooldowns.iter().map(|timer| (KindId(timer.id), now.saturating_add(timer.frames_left))).collect();
        self.restore(key, 0, 0);
        if hp == 0 {
            self.fall(key, condition.frames_dead);
        }
    }
}
