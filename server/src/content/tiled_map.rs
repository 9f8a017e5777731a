//! Reads a Tiled map into the walls and zones that the world needs, and the picture that clients draw.

use super::{Reader, faults::Place};
use serde::Serialize;
use shaddock_protocol::msg::MapColumn;
use shaddock_world::map::{Extent, Map, Rect};
use std::{cell::Cell, error::Error, io::Cursor, panic, path::Path, sync::Once};
use tiled::{Layer, LayerType, ObjectShape, Orientation, Properties, PropertyValue, TileLayer};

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

/// What a walk through the layers gathers.
struct Survey {
    extent: Extent,
    tilesets: Vec<PictureTileset>,
    layers: Vec<PictureLayer>,
    blocked: Vec<bool>,
    birth_zones: Vec<Rect>,
}

/// What a layer takes on from the groups around it.
#[derive(Clone, Copy)]
struct Inherited {
    offset: (f32, f32),
    opacity: f32,
    above: bool,
    collides: bool,
}

impl Reader {
    /// Reads the map at `path`, named at `place`, and publishes its picture as `picture_path`.
    pub(super) fn tiled_map(&mut self, place: Place, path: &str, name: &str, picture_path: &str) -> Option<Map> {
        if let Err(error) = self.folder.read(path) {
            self.faults.add(place, format!("cannot read the map {path:?}: {error}"));
            return None;
        }
        let outcome = without_panic(|| self.read_map(path, name, picture_path));
        let outcome = outcome.unwrap_or_else(|| Err("a tile layer holds fewer tiles than its size calls for".into()));
        outcome.map_err(|cause| self.faults.add(self.folder.place(path), cause)).ok()
    }

    fn read_map(&mut self, path: &str, name: &str, picture_path: &str) -> Result<Map, Box<dyn Error>> {
        let read = |path: &Path| self.folder.read(&path.to_string_lossy()).map(Cursor::new);
        let tmx = tiled::Loader::with_reader(read).load_tmx_map(path)?;
        if tmx.orientation != Orientation::Orthogonal {
            return Err(format!("the map is {}; only orthogonal maps are supported", tmx.orientation).into());
        }
        if tmx.infinite() {
            return Err("the map is infinite; turn that off in Tiled's map properties".into());
        }
        let extent = Extent::new((tmx.width, tmx.height), (tmx.tile_width, tmx.tile_height))?;
        let blocked = vec![false; extent.tiles().count()];
        let mut survey = Survey {
            extent,
            tilesets: self.tilesets(&tmx, path)?,
            layers: Vec::new(),
            blocked,
            birth_zones: Vec::new(),
        };
        let top = Inherited { offset: (0.0, 0.0), opacity: 1.0, above: false, collides: false };
        tmx.layers().try_for_each(|layer| survey.visit(layer, top))?;

        let Survey { tilesets, layers, blocked, birth_zones, .. } = survey;
        let map = Map::new(extent, |tile| extent.index(tile).is_none_or(|index| blocked[index]), &birth_zones)?;
        let ((width, height), (tile_w, tile_h)) = (extent.size(), extent.tile_size());
        let (columns, rows, weight_map) = (tmx.width, tmx.height, map.weight_map());
        let picture = Picture { name, width, height, tile_w, tile_h, columns, rows, tilesets, layers, weight_map };
        self.resources.add_json(picture_path, &picture);
        Ok(map)
    }

    fn tilesets(&mut self, tmx: &tiled::Map, path: &str) -> Result<Vec<PictureTileset>, String> {
        let mut next_gid = 1_u32;
        let describe = |tileset: &std::sync::Arc<tiled::Tileset>| {
            let loose = || format!("the tileset {:?} is a collection of images; base it on one image", tileset.name);
            let image = tileset.image.as_ref().ok_or_else(loose)?;
            let first_gid = next_gid;
            next_gid = next_gid.saturating_add(tileset.tilecount);
            Ok(PictureTileset {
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
    fn visit(&mut self, layer: Layer, outer: Inherited) -> Result<(), String> {
        let own = Inherited {
            offset: (outer.offset.0 + layer.offset_x, outer.offset.1 + layer.offset_y),
            opacity: if layer.visible { outer.opacity * layer.opacity } else { 0.0 },
            above: outer.above || is_set(&layer.properties, "above"),
            collides: outer.collides
                || is_set(&layer.properties, "collides")
                || layer.name.eq_ignore_ascii_case("collision"),
        };
        match layer.layer_type() {
            LayerType::Group(group) => group.layers().try_for_each(|inner| self.visit(inner, own))?,
            LayerType::Tiles(tiles) => self.add_tiles(&layer.name, &tiles, own)?,
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    let class = if object.user_type.is_empty() { &object.name } else { &object.user_type };
                    if class.eq_ignore_ascii_case("birth") {
                        self.birth_zones.push(rectangle(&object, own.offset)?);
                    } else if own.collides {
                        return Err(format!("the layer {:?} has drawn collision shapes; use tiles", layer.name));
                    }
                }
            }
            LayerType::Image(_) => {}
        }
        Ok(())
    }

    fn add_tiles(&mut self, name: &str, layer: &TileLayer, own: Inherited) -> Result<(), String> {
        let Inherited { opacity, above, collides, .. } = own;
        let (map, tile) = (self.extent.size(), self.extent.tile_size());
        if layer.width().zip(layer.height()) != Some((map.0 / tile.0, map.1 / tile.1)) {
            return Err(format!("the layer {name:?} is not the size of the map"));
        }
        let mut tiles = vec![0; self.blocked.len()];
        for (index, (x, y)) in self.extent.tiles().enumerate() {
            let Some(tile) = layer.get_tile(x, y) else { continue };
            let tileset = &self.tilesets[tile.tileset_index()];
            if tile.id() >= tileset.tile_count {
                return Err(format!("the tile at {x}, {y} of the layer {name:?} is in no tileset"));
            }
            self.blocked[index] |= collides || tile.get_tile().is_some_and(|tile| is_set(&tile.properties, "collides"));
            let flips = u32::from(tile.flip_h) << 31 | u32::from(tile.flip_v) << 30 | u32::from(tile.flip_d) << 29;
            tiles[index] = tileset.first_gid.saturating_add(tile.id()) | flips;
        }
        if opacity > 0.0 {
            self.layers.push(PictureLayer { name: name.to_owned(), above, opacity, tiles });
        }
        Ok(())
    }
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

fn rectangle(object: &tiled::ObjectData, (offset_x, offset_y): (f32, f32)) -> Result<Rect, String> {
    let (width, height) = match object.shape {
        ObjectShape::Rect { width, height } if object.rotation == 0.0 => (width as i32, height as i32),
        ObjectShape::Point(..) => (1, 1),
        _ => return Err(format!("object {} must be an unrotated rectangle or a point", object.id())),
    };
    Ok(Rect { x: (object.x + offset_x) as i32, y: (object.y + offset_y) as i32, width, height })
}

/// A designer may make the property a bool, or leave it a string and type "true".
fn is_set(properties: &Properties, name: &str) -> bool {
    properties.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name)).any(|(_, value)| match value {
        PropertyValue::BoolValue(set) => *set,
        PropertyValue::StringValue(text) => text.trim().eq_ignore_ascii_case("true"),
        _ => false,
    })
}
