//! Mobs, what they drop, NPCs, and where a map puts them.

use super::{Reward, Role, one};
use crate::{ai::Tree, map::Zone};
use serde::Deserialize;
use shaddock_protocol::{AreaId, KindId, Point};
use std::sync::Arc;

/// A kind of mob, with all that it refers to.
#[derive(Debug)]
pub struct Breed {
    pub role: Role,
    pub brain: Arc<Tree>,
    /// How near a player must come to be noticed.
    pub sight: u32,
    /// How far it goes from where the fight began.
    pub leash: u32,
    pub experience: u32,
    pub drops: Option<Drops>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drops {
    pub name: String,
    #[serde(default)]
    pub always: Vec<Reward>,
    /// The weights of no draw from `entries`, of one, of two and so on.
    #[serde(default)]
    pub rolls: Vec<u32>,
    #[serde(default)]
    pub entries: Vec<DropEntry>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DropEntry {
    pub item: KindId,
    #[serde(default = "just_one")]
    pub count: [u32; 2],
    #[serde(default = "one")]
    pub weight: u32,
    /// Of both the mob and its killer.
    #[serde(default = "one")]
    pub min_level: u32,
}

fn just_one() -> [u32; 2] {
    [1, 1]
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Npc {
    pub role: KindId,
    pub says: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Population {
    pub zones: Vec<Arc<MobZone>>,
    pub npcs: Vec<PlacedNpc>,
}

#[derive(Debug)]
pub struct MobZone {
    pub zone: Zone,
    pub breed: Arc<Breed>,
    pub level: u32,
    pub cap: u32,
    pub refill_seconds: u32,
    pub refill_count: u32,
    /// Without one, each mob wanders round the place where it was born.
    pub patrol: Option<Arc<Patrol>>,
}

#[derive(Debug, PartialEq)]
pub struct Patrol {
    /// Where to go, if anywhere, and how many milliseconds to rest there.
    pub stops: Vec<(Option<Point>, u32)>,
    /// The stop that follows the last. Without one, the mob stays where it ends.
    pub again_from: Option<usize>,
}

#[derive(Debug)]
pub struct PlacedNpc {
    pub role: KindId,
    pub position: Point,
    /// Set for a portal.
    pub leads_to: Option<AreaId>,
}
