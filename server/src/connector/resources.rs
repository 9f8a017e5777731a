//! `loadResource` and `loadAreaResource`.

use crate::content::Game;
use shaddock_protocol::{AreaId, Code, KindId, STOCK_BODY_LIMIT, msg};
use shaddock_world::content::ItemType;

/// Escaping can make a text three times as long.
const TABLE_BYTES: usize = STOCK_BODY_LIMIT * 3 / 10;

pub fn tables(game: &Game, kept: msg::LoadResourceRequest) -> msg::LoadResourceResponse {
    let art_version = game.resources.art_version().to_owned();
    let (mut response, mut room) =
        (msg::LoadResourceResponse { code: Code::OK, art_version, ..Default::default() }, TABLE_BYTES);
    for (name, table) in game.resources.tables() {
        response.version.insert(name.to_owned(), table.version.clone());
        if kept.version.get(name) == Some(&table.version) {
            continue;
        }
        if let Some(rest) = room.checked_sub(table.bytes.len()) {
            room = rest;
            response.data.insert(name.to_owned(), String::from_utf8_lossy(&table.bytes).into_owned());
        } else {
            response.urls.insert(name.to_owned(), table.url.clone());
        }
    }
    response
}

pub fn area(game: &Game, id: AreaId) -> msg::LoadAreaResourceResponse {
    let (content, map) = (&game.content, &game.content.area_or_first(id).map_info);
    let population = &content.area_or_first(id).population;
    let droppable = content.items.kinds.values().filter(|kind| kind.item_type.can_change_hands());
    let of_type = |equipment| {
        droppable
            .clone()
            .filter(|kind| (kind.item_type == ItemType::Equipment) == equipment)
            .map(|kind| kind.id.0)
            .collect()
    };
    msg::LoadAreaResourceResponse {
        code: Code::OK,
        message: String::new(),
        map_name: map.name.clone(),
        map_url: map.url.clone(),
        players: content.roles.values().filter(|role| role.playable).map(|role| role.id.0).collect(),
        items: of_type(false),
        equipments: of_type(true),
        mobs: distinct(population.zones.iter().map(|zone| zone.breed.role.id)),
        npcs: distinct(population.npcs.iter().map(|npc| npc.role)),
    }
}

fn distinct(kinds: impl Iterator<Item = KindId>) -> Vec<u32> {
    kinds.map(|kind| kind.0).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
