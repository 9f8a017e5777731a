//! Reads a Tiled map into the walls and places that the world needs, and the picture that clients draw.

mod layers;
mod places;
mod shapes;

use super::{Reader, faults::Place, mobs::Cast};
use layers::{Sheet, is_set};
use places::{Complaint, Object};
use serde::Serialize;
use shaddock_protocol::{AreaId, msg::MapColumn};
use shaddock_world::{
    content::Population,
    map::{Extent, Map, MapError},
};
use shapes::Outline;
use std::{cell::Cell, error::Error, io::Cursor, panic, path::Path, sync::Once};
use tiled::Orientation;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture<'a> {
    name: &'a str,
    width: u32,
    height: u32,
    tile_w: u32,
    tile_h: u32,
    columns: u32,
    rows: u32,
    tilesets: Vec<PictureTileset>,
    layers: Vec<PictureLayer>,
    weight_map: Vec<MapColumn>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PictureTileset {
    first_gid: u32,
    image: String,
    columns: u32,
    tile_count: u32,
    tile_w: u32,
    tile_h: u32,
    margin: u32,
    spacing: u32,
}

#[derive(Serialize)]
struct PictureLayer {
    name: String,
    above: bool,
    opacity: f32,
    /// Row by row; 0 is empty, and the top three bits flip as in Tiled.
    tiles: Vec<u32>,
}

/// Which map to read, and what it may refer to.
pub struct Order<'a> {
    pub path: &'a str,
    /// Where the content names it.
    pub place: Place,
    pub name: &'a str,
    /// Where its picture is published.
    pub picture_path: &'a str,
    pub cast: &'a Cast,
    pub areas: &'a [AreaId],
}

/// What a walk through the layers gathers.
struct Survey {
    extent: Extent,
    /// `None` for a collection of images, which only objects can use.
    tilesets: Vec<Option<PictureTileset>>,
    layers: Vec<PictureLayer>,
    blocked: Vec<bool>,
    objects: Vec<Object>,
}

impl Reader {
    pub(super) fn tiled_map(&mut self, order: Order) -> Option<(Map, Population)> {
        let (path, mut complaints) = (order.path, Vec::new());
        let unreadable = |error| self.faults.add(order.place.clone(), format!("cannot read the map {path:?}: {error}"));
        let bytes = self.folder.read(path).map_err(unreadable).ok()?;
        let outcome = without_panic(|| self.read_map(&order, &mut complaints));
        let text = String::from_utf8_lossy(&bytes);
        for (object, cause) in complaints {
            let line = text.find(&format!("<object id=\"{object}\"")).map(|offset| crate::line_of(&text, offset));
            self.faults.add(Place { line, ..self.folder.place(path) }, format!("object {object}: {cause}"));
        }
        let outcome = outcome.unwrap_or_else(|| Err("a tile layer holds fewer tiles than its size calls for".into()));
        outcome.map_err(|cause| self.faults.add(self.folder.place(path), cause)).ok()
    }

    fn read_map(
        &mut self,
        order: &Order,
        complaints: &mut Vec<Complaint>,
    ) -> Result<(Map, Population), Box<dyn Error>> {
        if [".tmj", ".json"].iter().any(|ending| order.path.to_lowercase().ends_with(ending)) {
            return Err("the map is in Tiled's JSON format; save it as TMX".into());
        }
        let read = |path: &Path| self.folder.read(&path.to_string_lossy()).map(Cursor::new);
        let tmx = tiled::Loader::with_reader(read).load_tmx_map(order.path).map_err(|error| match error {
            tiled::Error::InvalidEncodingFormat { .. } => {
                "set the tile layer format to CSV or Base64 in Tiled's map properties".into()
            }
            other => other.to_string(),
        })?;
        if tmx.orientation != Orientation::Orthogonal {
            return Err(format!("the map is {}; only orthogonal maps are supported", tmx.orientation).into());
        }
        let ((sheets, extent), tilesets) = (layers::flatten(&tmx)?, self.tilesets(&tmx, order.path));
        let blocked = vec![false; extent.tiles().count()];
        let mut survey = Survey { extent, tilesets, layers: Vec::new(), blocked, objects: Vec::new() };
        for sheet in &sheets {
            let size = sheet.layer.as_tile_layer().and_then(|tiles| tiles.width().zip(tiles.height()));
            if size.is_some_and(|size| size != (tmx.width, tmx.height)) {
                return Err(format!("the layer {:?} is not the size of the map", sheet.layer.name).into());
            }
            survey.add_tiles(sheet)?;
            survey.add_objects(sheet);
        }

        let Survey { tilesets, layers, blocked, objects, .. } = survey;
        let mut map = Map::new(extent, |tile| extent.index(tile).is_none_or(|index| blocked[index]));
        let births: Vec<_> = objects.iter().filter(|object| object.class == "birth").collect();
        for birth in &births {
            let added = birth.rect().and_then(|rect| map.add_birth_zone(rect).map_err(|error| Some(error.to_string())));
            complaints.extend(added.err().flatten().map(|cause| (birth.data.id(), cause)));
        }
        if births.is_empty() {
            return Err(MapError::NoBirthZone.into());
        }
        let population = places::populate(&objects, &map, order.cast, order.areas, complaints);

        let (name, (width, height), (tile_w, tile_h)) = (order.name, extent.size(), extent.tile_size());
        let (columns, rows, weight_map) = (width / tile_w, height / tile_h, map.weight_map());
        let tilesets = tilesets.into_iter().flatten().collect();
        let picture = Picture { name, width, height, tile_w, tile_h, columns, rows, tilesets, layers, weight_map };
        self.resources.add_json(order.picture_path, &picture);
        Ok((map, population))
    }

    fn tilesets(&mut self, tmx: &tiled::Map, path: &str) -> Vec<Option<PictureTileset>> {
        let mut next_gid = 1_u32;
        let describe = |tileset: &std::sync::Arc<tiled::Tileset>| {
            let image = tileset.image.as_ref()?;
            let first_gid = next_gid;
            next_gid = next_gid.saturating_add(tileset.tilecount);
            Some(PictureTileset {
                first_gid,
                image: self.publish_image(self.folder.place(path), &image.source.to_string_lossy()),
                columns: tileset.columns,
                tile_count: tileset.tilecount,
                tile_w: tileset.tile_width,
                tile_h: tileset.tile_height,
                margin: tileset.margin,
                spacing: tileset.spacing,
            })
        };
        tmx.tilesets().iter().map(describe).collect()
    }
}

impl Survey {
    fn add_tiles(&mut self, sheet: &Sheet) -> Result<(), String> {
        let (name, mut tiles) = (&sheet.layer.name, Vec::new());
        for (place, tile) in sheet.tiles(self.extent) {
            let (Some(index), tileset) = (self.extent.index(place), &self.tilesets[tile.tileset_index()]) else {
                continue;
            };
            let loose = || format!("the layer {name:?} uses a collection of images; base that tileset on one image");
            let tileset = tileset.as_ref().ok_or_else(loose)?;
            if tile.id() >= tileset.tile_count {
                return Err(format!("the tile at {}, {} of the layer {name:?} is in no tileset", place.0, place.1));
            }
            let (data, (width, height)) = (tile.get_tile(), self.extent.tile_size());
            self.blocked[index] |=
                sheet.collides || data.as_ref().is_some_and(|data| is_set(&data.properties, "collides"));
            let bottom_left = (f64::from(place.0) * f64::from(width), f64::from(place.1 + 1) * f64::from(height));
            for shape in data.iter().flat_map(|data| &data.collision).flat_map(|shapes| shapes.object_data()) {
                block(&mut self.blocked, self.extent, &Outline::on_tile(shape, &tile, bottom_left));
            }
            let flips = u32::from(tile.flip_h) << 31 | u32::from(tile.flip_v) << 30 | u32::from(tile.flip_d) << 29;
            tiles.resize(self.blocked.len(), 0);
            tiles[index] = tileset.first_gid.saturating_add(tile.id()) | flips;
        }
        if sheet.opacity > 0.0 && !tiles.is_empty() {
            self.layers.push(PictureLayer { name: name.clone(), above: sheet.above, opacity: sheet.opacity, tiles });
        }
        Ok(())
    }

    fn add_objects(&mut self, sheet: &Sheet) {
        for data in sheet.layer.as_object_layer().iter().flat_map(|layer| layer.objects()) {
            let object = Object::new(&data, Outline::of(&data, sheet.offset));
            let is_solid_tile = data.get_tile().and_then(|tile| tile.get_tile()).is_some_and(|tile| blocks(&tile));
            if !object.is_place()
                && (sheet.collides
                    || object.class == "collision"
                    || is_set(&data.properties, "collides")
                    || is_solid_tile)
            {
                block(&mut self.blocked, self.extent, &object.outline);
            }
            self.objects.push(object);
        }
    }
}

fn block(blocked: &mut [bool], extent: Extent, outline: &Outline) {
    outline.tiles(extent).filter_map(|tile| extent.index(tile)).for_each(|index| blocked[index] = true);
}

/// By its property, or by a shape drawn on it in Tiled's collision editor.
fn blocks(tile: &tiled::TileData) -> bool {
    is_set(&tile.properties, "collides")
        || tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty())
}

/// The `tiled` crate panics on a layer whose data is cut short, and offers no way to ask for its length.
fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                usual(info);
            }
        }));
    });
    QUIET.set(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    QUIET.set(false);
    outcome.ok()
}
