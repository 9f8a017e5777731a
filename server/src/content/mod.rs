//! Reads a game's content folder, checks it, and prepares what clients may fetch.

mod combat;
mod faults;
mod folder;
mod items;
mod mobs;
mod resources;
mod table;
mod tiled;

pub use faults::{Fault, Faults};
pub use resources::Resources;

use folder::Folder;
use items::Catalogue;
use mobs::Cast;
use serde::Deserialize;
use shaddock_protocol::AreaId;
use shaddock_world::content::{Aim, AreaContent, Content, ItemType, MAX_STAT, MAX_WALK_SPEED, Role, Rules};
use std::{path::Path, sync::Arc};
use table::{Row, Table};

pub struct Game {
    pub content: Arc<Content>,
    pub resources: Resources,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaRow {
    id: AreaId,
    name: String,
    map: String,
    #[serde(default)]
    pvp: bool,
}

/// Reading goes on after a fault, so that one run reports them all.
struct Reader {
    folder: Folder,
    faults: Faults,
    resources: Resources,
    known_files: Vec<&'static str>,
}

impl Game {
    /// Reads `folder`, or the bundled game.
    pub fn load(folder: Option<&Path>) -> Result<Self, Faults> {
        let (faults, resources, known_files) = Default::default();
        let mut reader = Reader { folder: Folder::open(folder)?, faults, resources, known_files };
        let (rules, buffs) = (reader.rules(), reader.buffs());
        let catalogue = reader.items(&buffs);
        let (combat, roles) = (reader.combat_rules(&catalogue), reader.roles(&catalogue));
        let cast = reader.cast(&catalogue, &roles);
        let areas = reader.areas(&cast);
        reader.check_for_strays();
        match areas.first() {
            Some(&AreaContent { id: first_area, .. }) if reader.faults.is_empty() => {
                let roles = roles.values().map(|role| (role.id, role)).collect();
                let buffs = buffs.values().map(|buff| (buff.id, buff)).collect();
                let areas = areas.into_iter().map(|area| (area.id, area)).collect();
                let content = Content {
                    rules,
                    combat,
                    buffs,
                    mobs: cast.breeds,
                    npcs: cast.npcs,
                    items: catalogue.tables,
                    roles,
                    areas,
                    first_area,
                };
                Ok(Game { content: Arc::new(content), resources: reader.resources })
            }
            _ => Err(reader.faults),
        }
    }
}

impl Reader {
    /// Most tables are optional, so one with a misspelt name would be passed over in silence.
    fn check_for_strays(&mut self) {
        let is_stray = |name: &String| {
            [".toml", ".toml.txt"].iter().any(|ending| name.to_lowercase().ends_with(ending))
                && !name.starts_with('.')
                && name != "shaddock.toml"
        };
        for name in self.folder.names().into_iter().filter(is_stray) {
            if !self.known_files.contains(&name.as_str()) {
                self.faults.add(
                    self.folder.place(&name),
                    format!("not a content file; those are {}", self.known_files.join(", ")),
                );
            }
        }
    }

    fn rules(&mut self) -> Rules {
        let Some(rules) = self.keys::<Rules>("rules.toml") else { return Rules::default() };
        self.check_range(&rules, "ground_seconds", rules.ground_seconds, 1..=86_400);
        self.check_range(&rules, "reserve_seconds", rules.reserve_seconds, 0..=86_400);
        for (key, reach) in
            [("pick_reach", rules.pick_reach), ("trade_reach", rules.trade_reach), ("talk_reach", rules.talk_reach)]
        {
            self.check_range(&rules, key, reach, 1..=3000);
        }
        self.resources.add_json("tables/rules.json", &*rules);
        rules.clone()
    }

    fn roles(&mut self, catalogue: &Catalogue) -> Table<Role> {
        let table = self.table("roles.toml", "role", |role: &Role| role.id);
        for row in &table.rows {
            self.check_range(row, "walk_speed", row.walk_speed, 1..=MAX_WALK_SPEED);
            self.check_range(row, "max_hp", row.max_hp, 1..=MAX_STAT);
            self.check_range(row, "attack", row.attack, 0..=MAX_STAT);
            self.check_range(row, "defence", row.defence, 0..=MAX_STAT);
            self.check_rewards(catalogue, row, "starts_with", &row.starts_with);
            if let Some(id) = row.basic_skill {
                self.check_item_type(catalogue, row.place_of("basic_skill"), id, ItemType::Skill);
                if catalogue.tables.skills.values().any(|skill| skill.item == id && skill.target != Aim::Enemy) {
                    self.faults.add(
                        row.place_of("basic_skill"),
                        format!("a basic skill is aimed at an enemy, and skill {id} is not"),
                    );
                }
            }
            for (index, &skill) in row.learns.iter().enumerate() {
                self.check_item_type(catalogue, row.place_of(&format!("learns.{index}")), skill, ItemType::Skill);
            }
            if let Some(sprite) = &row.sprite {
                self.publish_image(row.place_of("sprite"), &sprite.image);
                self.check_range(row, "sprite.frame_width", sprite.frame_width, 1..=4096);
                self.check_range(row, "sprite.frame_height", sprite.frame_height, 1..=4096);
            }
        }
        if table.is_whole && !table.rows.iter().any(|role| role.playable) {
            self.faults.add(table.place.clone(), "a game needs a [[role]] with `playable = true`");
        }
        self.resources.add_table("roles", table.values());
        table
    }

    fn areas(&mut self, cast: &Cast) -> Vec<AreaContent> {
        let table = self.table("areas.toml", "area", |area: &AreaRow| area.id);
        if table.is_whole && table.rows.is_empty() {
            self.faults.add(table.place, "a game needs at least one [[area]]");
        }
        let areas: &Vec<_> = &table.rows.iter().map(|area| area.id).collect();
        let area = |row: Row<AreaRow>| {
            let (name, picture_path) = (&row.name, &format!("maps/{}.json", row.id));
            let order = tiled::Order { path: &row.map, place: row.place_of("map"), name, picture_path, cast, areas };
            let (map, population) = self.tiled_map(order)?;
            let url = self.resources.get(picture_path)?.url.clone();
            Some(AreaContent { pvp: row.pvp, population, ..AreaContent::new(row.id, name.clone(), map.into(), url) })
        };
        table.rows.into_iter().filter_map(area).collect()
    }
}
