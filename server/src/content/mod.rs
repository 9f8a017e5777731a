//! Reads a game's content folder, checks it, and prepares what clients may fetch.

mod faults;
mod folder;
mod items;
mod resources;
mod table;
mod tiled_map;

pub use faults::{Fault, Faults};
pub use resources::Resources;

use folder::Folder;
use items::Catalogue;
use serde::Deserialize;
use shaddock_protocol::AreaId;
use shaddock_world::content::{AreaContent, Content, MAX_STAT, MAX_WALK_SPEED, Role, Rules};
use std::{path::Path, sync::Arc};
use table::Row;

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
        let (rules, catalogue) = (reader.rules(), reader.items());
        let (roles, areas) = (reader.roles(&catalogue), reader.areas());
        reader.check_for_strays();
        match areas.first() {
            Some(&AreaContent { id: first_area, .. }) if reader.faults.is_empty() => {
                let roles = roles.into_iter().map(|role| (role.id, role)).collect();
                let areas = areas.into_iter().map(|area| (area.id, area)).collect();
                let content = Content { rules, items: catalogue.tables, roles, areas, first_area };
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
        self.resources.add_json("tables/rules.json", &*rules);
        rules.clone()
    }

    fn roles(&mut self, catalogue: &Catalogue) -> Vec<Role> {
        let table = self.table("roles.toml", "role", |role: &Role| role.id);
        for row in &table.rows {
            self.check_range(row, "walk_speed", row.walk_speed, 1..=MAX_WALK_SPEED);
            self.check_range(row, "max_hp", row.max_hp, 1..=MAX_STAT);
            self.check_range(row, "attack", row.attack, 0..=MAX_STAT);
            self.check_range(row, "defence", row.defence, 0..=MAX_STAT);
            self.check_rewards(catalogue, row, "starts_with", &row.starts_with);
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
        table.values().collect()
    }

    fn areas(&mut self) -> Vec<AreaContent> {
        let table = self.table("areas.toml", "area", |area: &AreaRow| area.id);
        if table.is_whole && table.rows.is_empty() {
            self.faults.add(table.place, "a game needs at least one [[area]]");
        }
        let area = |row: Row<AreaRow>| {
            let path = format!("maps/{}.json", row.id);
            let map = self.tiled_map(row.place_of("map"), &row.map, &row.name, &path)?;
            Some(AreaContent::new(row.id, row.name.clone(), map.into(), self.resources.get(&path)?.url.clone()))
        };
        table.rows.into_iter().filter_map(area).collect()
    }
}
