//! Drawn objects as outlines, and the tiles that they cover.

use shaddock_protocol::Point;
use shaddock_world::map::{Extent, Rect, Tile};
use tiled::{LayerTile, Object, ObjectAlignment, ObjectData, ObjectShape};

pub type Vertex = (f64, f64);

/// A shape that only grazes a tile, by less than this many pixels, leaves it open.
const GRAZE: f64 = 0.01;
const ELLIPSE_SIDES: u32 = 48;

/// An object's corners in map pixels.
pub struct Outline {
    pub corners: Vec<Vertex>,
    /// Whether it has an inside. A polyline and a point have none.
    pub closed: bool,
}

impl Outline {
    /// A tile object hangs from the point that its tileset says, and any other from its top left corner.
    pub fn of(object: &Object, offset: Vertex) -> Self {
        use ObjectAlignment::*;
        let (Some(tile), &ObjectShape::Rect { width, height }) = (object.get_tile(), &object.shape) else {
            return Outline::hung(object, (0.0, 0.0), offset);
        };
        let tileset = tile.get_tileset();
        let (across, down) = match tileset.object_alignment {
            TopLeft => (0.0, 0.0),
            Top => (0.5, 0.0),
            TopRight => (1.0, 0.0),
            Left => (0.0, 0.5),
            Center => (0.5, 0.5),
            Right => (1.0, 0.5),
            Unspecified | BottomLeft => (0.0, 1.0),
            Bottom => (0.5, 1.0),
            BottomRight => (1.0, 1.0),
        };
        let shift = |part: f64, size: f32, offset: i32| f64::from(offset) - part * f64::from(size);
        Outline::hung(object, (shift(across, width, tileset.offset_x), shift(down, height, tileset.offset_y)), offset)
    }

    /// A shape from the collision editor, on a tile that is drawn up and to the right from `bottom_left`.
    pub fn on_tile(shape: &ObjectData, tile: &LayerTile, (left, bottom): Vertex) -> Self {
        let (width, height) = (f64::from(tile.get_tileset().tile_width), f64::from(tile.get_tileset().tile_height));
        let (width, height) = if tile.flip_d { (height, width) } else { (width, height) };
        let mut outline = Outline::hung(shape, (0.0, 0.0), (0.0, 0.0));
        for corner in &mut outline.corners {
            let (x, y) = if tile.flip_d { (corner.1, corner.0) } else { *corner };
            *corner =
                (left + if tile.flip_h { width - x } else { x }, bottom - if tile.flip_v { y } else { height - y });
        }
        outline
    }

    fn hung(object: &ObjectData, shift: Vertex, (offset_x, offset_y): Vertex) -> Self {
        let widen = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        let (corners, closed): (Vec<Vertex>, _) = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height }
                if width > 0.0 && height > 0.0 =>
            {
                (widen(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]), true)
            }
            ObjectShape::Ellipse { width, height } => {
                let (a, b) = (f64::from(width) / 2.0, f64::from(height) / 2.0);
                let angles =
                    (0..ELLIPSE_SIDES).map(|side| f64::from(side) * std::f64::consts::TAU / f64::from(ELLIPSE_SIDES));
                (angles.map(|angle| (a + a * angle.cos(), b + b * angle.sin())).collect(), true)
            }
            ObjectShape::Polygon { ref points } => (widen(points), true),
            ObjectShape::Polyline { ref points } => (widen(points), false),
            _ => (vec![(0.0, 0.0)], false),
        };
        let (sin, cos) = f64::from(object.rotation).to_radians().sin_cos();
        let (left, top) = (f64::from(object.x) + offset_x, f64::from(object.y) + offset_y);
        Outline {
            corners: corners
                .into_iter()
                .map(|(x, y)| (x + shift.0, y + shift.1))
                .map(|(x, y)| (left + x * cos - y * sin, top + x * sin + y * cos))
                .collect(),
            closed,
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.corners.iter().map(|&(x, y)| Point { x: (x + GRAZE).floor() as i32, y: (y + GRAZE).floor() as i32 })
    }

    pub fn bounds(&self) -> Rect {
        let span = |axis: fn(Point) -> i32| {
            let (least, most) =
                (self.points().map(axis).min().unwrap_or(0), self.points().map(axis).max().unwrap_or(0));
            (least, most.saturating_sub(least))
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        Rect { x, y, width, height }
    }

    /// Every tile that the shape reaches into. A line along a tile border blocks the tiles below it or to its right.
    pub fn tiles(&self, extent: Extent) -> impl Iterator<Item = Tile> {
        let (Rect { x, y, width, height }, (map_width, map_height)) = (self.bounds(), extent.size());
        let tile_at = |x: i32, y: i32| {
            extent.tile_at(Point { x: x.clamp(0, map_width as i32 - 1), y: y.clamp(0, map_height as i32 - 1) })
        };
        let (first, last) = (tile_at(x, y), tile_at(x.saturating_add(width), y.saturating_add(height)));
        let size = (f64::from(extent.tile_size().0), f64::from(extent.tile_size().1));
        let candidates = (first.1..=last.1).flat_map(move |row| (first.0..=last.0).map(move |column| (column, row)));
        candidates.filter(move |&(column, row)| {
            let (left, top, inset) =
                (f64::from(column) * size.0, f64::from(row) * size.1, if self.closed { GRAZE } else { -GRAZE });
            let (low, high) = ((left + inset, top + inset), (left + size.0 - 2.0 * GRAZE, top + size.1 - 2.0 * GRAZE));
            self.edges().any(|(a, b)| crosses(a, b, low, high)) || (self.closed && self.contains(low))
        })
    }

    fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        // A point is an edge from itself to itself.
        let closing = self.corners.first().filter(|_| self.closed || self.corners.len() == 1);
        self.corners.iter().copied().zip(self.corners.iter().skip(1).chain(closing).copied())
    }

    fn contains(&self, (x, y): Vertex) -> bool {
        let to_the_right =
            |&(a, b): &(Vertex, Vertex)| (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0);
        self.edges().filter(to_the_right).count() % 2 == 1
    }
}

/// Whether some of the segment from `a` to `b` lies in the box.
fn crosses(a: Vertex, b: Vertex, low: Vertex, high: Vertex) -> bool {
    let inside = |a: f64, b: f64, low: f64, high: f64| {
        if a == b {
            return if (low..=high).contains(&a) { (0.0, 1.0) } else { (1.0, 0.0) };
        }
        let (one, other) = ((low - a) / (b - a), (high - a) / (b - a));
        (one.min(other), one.max(other))
    };
    let (x, y) = (inside(a.0, b.0, low.0, high.0), inside(a.1, b.1, low.1, high.1));
    x.0.max(y.0).max(0.0) <= x.1.min(y.1).min(1.0)
}
