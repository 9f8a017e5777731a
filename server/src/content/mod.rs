//! Reads a game's content folder, checks it, and prepares what clients may fetch.

mod faults;
mod folder;
mod resources;
mod table;
mod tiled_map;

pub use faults::{Fault, Faults};
pub use resources::Resources;

use folder::Folder;
use serde::Deserialize;
use shaddock_protocol::AreaId;
use shaddock_world::content::{AreaContent, Content, Role};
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
}

impl Game {
    /// Reads `folder`, or the bundled game.
    pub fn load(folder: Option<&Path>) -> Result<Self, Faults> {
        let mut reader =
            Reader { folder: Folder::open(folder)?, faults: Faults::default(), resources: Resources::default() };
        let roles = reader.roles();
        let areas = reader.areas();
        match areas.first() {
            Some(&AreaContent { id: first_area, .. }) if reader.faults.is_empty() => {
                let roles = roles.into_iter().map(|role| (role.id, role)).collect();
                let areas = areas.into_iter().map(|area| (area.id, area)).collect();
                Ok(Game { content: Arc::new(Content { roles, areas, first_area }), resources: reader.resources })
            }
            _ => Err(reader.faults),
        }
    }
}

impl Reader {
    fn roles(&mut self) -> Vec<Role> {
        let table = self.table("roles.toml", "role", |role: &Role| role.id);
        for row in &table.rows {
            self.check_range(row, "walk_speed", row.walk_speed, 1..=3000);
            self.check_range(row, "max_hp", row.max_hp, 1..=1_000_000_000);
            if let Some(sprite) = &row.sprite {
                self.publish_image(row.place_of("sprite"), &sprite.image);
            }
        }
        if table.is_whole && !table.rows.iter().any(|role| role.playable) {
            self.faults.add(table.place.clone(), "no role has `playable = true`");
        }
        let roles: Vec<_> = table.rows.into_iter().map(Row::into_inner).collect();
        self.resources.add_json("tables/roles.json", &roles);
        roles
    }

    fn areas(&mut self) -> Vec<AreaContent> {
        let table = self.table("areas.toml", "area", |area: &AreaRow| area.id);
        if table.is_whole && table.rows.is_empty() {
            self.faults.add(table.place, "a game needs at least one [[area]]");
        }
        let area = |row: Row<AreaRow>| {
            let path = format!("maps/{}.json", row.id);
            let map = self.tiled_map(row.place_of("map"), &row.map, &row.name, &path)?;
            Some(AreaContent::new(row.id, row.name.clone(), map.into(), format!("/content/{path}")))
        };
        table.rows.into_iter().filter_map(area).collect()
    }
}
