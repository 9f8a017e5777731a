//! A map's layers, out of their groups and into one grid whose corner is at 0, 0.

use super::shapes::Vertex;
use shaddock_world::map::{Extent, MapError, Tile};
use tiled::{ChunkData, LayerTile, LayerType, Properties, PropertyValue, TileLayer};

/// A layer, with what it takes on from the groups around it.
#[derive(Clone)]
pub struct Sheet<'a> {
    pub layer: tiled::Layer<'a>,
    pub offset: Vertex,
    pub opacity: f32,
    pub above: bool,
    pub collides: bool,
}

pub fn flatten(tmx: &tiled::Map) -> Result<(Vec<Sheet<'_>>, Extent), MapError> {
    let (mut sheets, tile_size) = (Vec::new(), (tmx.tile_width, tmx.tile_height));
    tmx.layers().for_each(|layer| gather(layer, None, &mut sheets));
    let declared = Extent::new((tmx.width, tmx.height), tile_size)?;
    if !tmx.infinite() {
        return Ok((sheets, declared));
    }

    // An infinite map grows to hold every tile. If some lie left of or above Tiled's origin, everything shifts.
    let (mut low, mut high) = ((0, 0), (tmx.width as i32 - 1, tmx.height as i32 - 1));
    for ((x, y), _) in sheets.iter().flat_map(|sheet| sheet.tiles(declared)) {
        (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
    }
    for Sheet { offset, .. } in &mut sheets {
        *offset = (
            offset.0 - f64::from(low.0) * f64::from(tile_size.0),
            offset.1 - f64::from(low.1) * f64::from(tile_size.1),
        );
    }
    let span = |low: i32, high: i32| high.abs_diff(low).saturating_add(1);
    Ok((sheets, Extent::new((span(low.0, high.0), span(low.1, high.1)), tile_size)?))
}

fn gather<'a>(layer: tiled::Layer<'a>, outer: Option<&Sheet>, sheets: &mut Vec<Sheet<'a>>) {
    let (x, y) = outer.map_or((0.0, 0.0), |outer| outer.offset);
    let sheet = Sheet {
        layer,
        offset: (x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)),
        opacity: if layer.visible { layer.opacity * outer.map_or(1.0, |outer| outer.opacity) } else { 0.0 },
        above: outer.is_some_and(|outer| outer.above) || is_set(&layer.properties, "above"),
        collides: outer.is_some_and(|outer| outer.collides)
            || is_set(&layer.properties, "collides")
            || layer.name.trim().eq_ignore_ascii_case("collision"),
    };
    match layer.layer_type() {
        LayerType::Group(group) => group.layers().for_each(|inner| gather(inner, Some(&sheet), sheets)),
        _ => sheets.push(sheet),
    }
}

impl<'a> Sheet<'a> {
    /// The tiles of a tile layer and where they lie, with its offset rounded to whole tiles.
    pub fn tiles(&self, extent: Extent) -> impl Iterator<Item = (Tile, LayerTile<'a>)> + use<'a> {
        let layer = self.layer.as_tile_layer();
        let blocks: Vec<_> = match &layer {
            Some(TileLayer::Finite(finite)) => vec![((0, 0), (finite.width() as i32, finite.height() as i32))],
            Some(TileLayer::Infinite(infinite)) => {
                let size = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
                infinite.chunks().map(|((x, y), _)| ((x * size.0, y * size.1), size)).collect()
            }
            None => Vec::new(),
        };
        let shift = |offset: f64, size: u32| (offset / f64::from(size)).round() as i32;
        let (dx, dy) = (shift(self.offset.0, extent.tile_size().0), shift(self.offset.1, extent.tile_size().1));
        let places = blocks.into_iter().flat_map(|((left, top), (width, height))| {
            (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
        });
        places.filter_map(move |(x, y)| {
            Some(((x.saturating_add(dx), y.saturating_add(dy)), layer.as_ref()?.get_tile(x, y)?))
        })
    }
}

/// A property as text, whatever type the designer gave it and however its name is cased.
pub fn property(properties: &Properties, name: &str) -> Option<String> {
    let value = properties
        .get(name)
        .or(properties.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value));
    Some(match value? {
        PropertyValue::BoolValue(set) => set.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        PropertyValue::StringValue(text) => text.trim().to_owned(),
        other => format!("{other:?}"),
    })
}

pub fn is_set(properties: &Properties, name: &str) -> bool {
    property(properties, name).is_some_and(|text| text.eq_ignore_ascii_case("true") || text == "1")
}
