//! The game's content, already read and checked. Every id in it names something that exists.

mod combat;
mod items;
mod mobs;
mod words;

pub use combat::*;
pub use items::*;
pub use mobs::*;

use crate::map::Map;
use serde::{Deserialize, Serialize};
use shaddock_protocol::{AreaId, KindId, STOCK_BODY_LIMIT, msg::MapInfo};
use std::{collections::BTreeMap, sync::Arc};

pub const MAX_STAT: u32 = 1_000_000_000;
pub const MAX_WALK_SPEED: u32 = 3000;

#[derive(Debug)]
pub struct Content {
    pub rules: Rules,
    pub combat: CombatRules,
    pub items: ItemTables,
    pub buffs: BTreeMap<KindId, Buff>,
    /// By role.
    pub mobs: BTreeMap<KindId, Arc<Breed>>,
    /// By role.
    pub npcs: BTreeMap<KindId, Npc>,
    pub roles: BTreeMap<KindId, Role>,
    pub areas: BTreeMap<AreaId, AreaContent>,
    /// Where new characters start.
    pub first_area: AreaId,
}

impl Content {
    /// The area that a character saved in `id` enters: that one, while the content still has it.
    pub fn area_or_first(&self, id: AreaId) -> &AreaContent {
        self.areas.get(&id).unwrap_or_else(|| &self.areas[&self.first_area])
    }
}

/// Distances are in pixels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, rename_all(serialize = "camelCase"))]
pub struct Rules {
    /// How long a dropped item lies.
    pub ground_seconds: u32,
    /// How long loot is kept for those who earned it.
    pub reserve_seconds: u32,
    pub talk_reach: u32,
    pub pick_reach: u32,
    pub trade_reach: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Rules { ground_seconds: 60, reserve_seconds: 15, talk_reach: 100, pick_reach: 200, trade_reach: 400 }
    }
}

/// A kind of character.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Role {
    pub id: KindId,
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Whether `createPlayer` accepts it.
    #[serde(default)]
    pub playable: bool,
    pub max_hp: u32,
    #[serde(default)]
    pub max_mp: u32,
    #[serde(default = "hundred")]
    pub attack_speed: u32,
    #[serde(default = "hundred")]
    pub hit_rate: u32,
    #[serde(default)]
    pub dodge_rate: u32,
    /// What it strikes with when it simply attacks.
    pub basic_skill: Option<KindId>,
    /// The skills that a player of this role can learn.
    #[serde(default)]
    pub learns: Vec<KindId>,
    #[serde(default)]
    pub attack: u32,
    #[serde(default)]
    pub defence: u32,
    /// Pixels a second.
    pub walk_speed: u32,
    pub sprite: Option<Sprite>,
    #[serde(default)]
    pub starts_with: Vec<Reward>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Sprite {
    pub image: String,
    pub frame_width: u32,
    pub frame_height: u32,
}

#[derive(Debug)]
pub struct AreaContent {
    pub id: AreaId,
    pub map: Arc<Map>,
    /// The map as `enterScene` describes it.
    pub map_info: MapInfo,
    /// Whether players may fight each other.
    pub pvp: bool,
    pub population: Population,
}

impl AreaContent {
    pub fn new(id: AreaId, name: String, map: Arc<Map>, url: String) -> Self {
        let ((width, height), (tile_w, tile_h)) = (map.extent().size(), map.extent().tile_size());
        let mut weight_map = map.weight_map();
        let run_bytes = r#"{"start":2048,"length":2048},"#.len();
        let json_size: usize = weight_map.iter().map(|column| 18 + run_bytes * column.collisions.len()).sum();
        if json_size > STOCK_BODY_LIMIT * 40 / 100 {
            weight_map = Vec::new();
        }
        AreaContent {
            id,
            map,
            pvp: false,
            population: Population::default(),
            map_info: MapInfo { name, width, height, tile_w, tile_h, weight_map, url },
        }
    }
}

fn one() -> u32 {
    1
}

fn hundred() -> u32 {
    100
}
