//! The ground: which tiles block, which are connected, and where characters are born.

mod line;
mod search;

pub use search::{Progress, Search};

use crate::Dice;
use rand::RngExt;
use shaddock_protocol::{
    Point,
    msg::{BlockedRun, MapColumn},
};

pub const MAX_TILES: u64 = 2048 * 2048;
pub const MAX_SIDE: u64 = 131_072;

/// A tile's column and row.
pub type Tile = (i32, i32);

/// In pixels; the right and bottom edges lie outside.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum MapError {
    #[error("a map has 1 to {MAX_TILES} tiles, and sides of at most {MAX_SIDE} pixels")]
    Size,
    #[error("the map has no birth zone: draw a rectangle of class \"birth\"")]
    NoBirthZone,
    #[error("the birth zone is inside a wall or off the map")]
    BirthZoneBlocked,
}

/// The dimensions of a map, known to be within the limits.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    columns: i32,
    rows: i32,
    tile_width: i32,
    tile_height: i32,
}

impl Extent {
    pub fn new((columns, rows): (u32, u32), (tile_width, tile_height): (u32, u32)) -> Result<Self, MapError> {
        let within = |a: u32, b: u32, limit| (1..=limit).contains(&(u64::from(a) * u64::from(b)));
        let fits = within(columns, rows, MAX_TILES)
            && within(columns, tile_width, MAX_SIDE)
            && within(rows, tile_height, MAX_SIDE);
        let [columns, rows, tile_width, tile_height] = [columns, rows, tile_width, tile_height].map(|n| n as i32);
        fits.then_some(Extent { columns, rows, tile_width, tile_height }).ok_or(MapError::Size)
    }

    /// Every tile, row by row.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }

    /// In pixels.
    pub fn size(self) -> (u32, u32) {
        ((self.columns * self.tile_width) as u32, (self.rows * self.tile_height) as u32)
    }

    pub fn tile_size(self) -> (u32, u32) {
        (self.tile_width as u32, self.tile_height as u32)
    }

    pub fn tile_at(self, point: Point) -> Tile {
        (point.x.div_euclid(self.tile_width), point.y.div_euclid(self.tile_height))
    }

    pub fn centre(self, (column, row): Tile) -> Point {
        Point { x: column * self.tile_width + self.tile_width / 2, y: row * self.tile_height + self.tile_height / 2 }
    }

    /// A tile's place in [`Extent::tiles`].
    pub fn index(self, (column, row): Tile) -> Option<usize> {
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| (row * self.columns + column) as usize)
    }
}

pub struct Map {
    extent: Extent,
    open: Vec<bool>,
    /// Open tiles with the same number are connected. Blocked tiles have 0.
    regions: Vec<u32>,
    birth_zones: Vec<Zone>,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Map").field(&self.extent).finish()
    }
}

/// A rectangle with some open ground in it.
#[derive(Debug)]
pub struct Zone {
    rect: Rect,
    open_point: Point,
}

impl Map {
    /// Before it is played, it needs a birth zone.
    pub fn new(extent: Extent, blocks: impl Fn(Tile) -> bool) -> Self {
        let open = extent.tiles().map(|tile| !blocks(tile)).collect();
        let map = Map { extent, open, regions: Vec::new(), birth_zones: Vec::new() };
        Map { regions: map.find_regions(), ..map }
    }

    pub fn add_birth_zone(&mut self, rect: Rect) -> Result<(), MapError> {
        self.birth_zones.push(self.zone(rect).ok_or(MapError::BirthZoneBlocked)?);
        Ok(())
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Whether the point is on the map and outside every wall.
    pub fn is_open(&self, point: Point) -> bool {
        self.is_open_tile(self.extent.tile_at(point))
    }

    /// Whether some way leads from one point to the other. Takes constant time.
    pub fn connects(&self, from: Point, to: Point) -> bool {
        let region = |point| self.extent.index(self.extent.tile_at(point)).map_or(0, |index| self.regions[index]);
        region(from) != 0 && region(from) == region(to)
    }

    /// Whether a character that is born on this map can walk to the point.
    pub fn is_reachable(&self, point: Point) -> bool {
        // With no birth zone there is no telling, and that is a fault of its own.
        self.birth_zones.is_empty() || self.birth_zones.iter().any(|zone| self.connects(zone.open_point, point))
    }

    pub fn birth_point(&self, dice: &mut Dice) -> Point {
        self.point_in(&self.birth_zones[dice.random_range(0..self.birth_zones.len())], dice)
    }

    /// A point of the zone's largest connected part, so that nobody starts in a sealed pocket.
    pub fn point_in(&self, Zone { rect, open_point }: &Zone, dice: &mut Dice) -> Point {
        let mut draw =
            || Point { x: rect.x + dice.random_range(0..rect.width), y: rect.y + dice.random_range(0..rect.height) };
        (0..32).map(|_| draw()).find(|&point| self.connects(point, *open_point)).unwrap_or(*open_point)
    }

    /// The part of `rect` that lies on the map, if any of it is open. An empty rectangle stands for one pixel.
    pub fn zone(&self, rect: Rect) -> Option<Zone> {
        let (width, height) = self.extent.size();
        let (x, y) = (rect.x.max(0), rect.y.max(0));
        let right = rect.x.saturating_add(rect.width.max(1)).min(width as i32);
        let bottom = rect.y.saturating_add(rect.height.max(1)).min(height as i32);
        if x >= right || y >= bottom {
            return None;
        }
        let first = self.extent.tile_at(Point { x, y });
        let last = self.extent.tile_at(Point { x: right - 1, y: bottom - 1 });
        let mut sizes = std::collections::BTreeMap::new();
        for tile in (first.1..=last.1).flat_map(|row| (first.0..=last.0).map(move |column| (column, row))) {
            if let Some(region @ 1..) = self.extent.index(tile).map(|index| self.regions[index]) {
                sizes.entry(region).or_insert((0_u32, tile)).0 += 1;
            }
        }
        let centre = self.extent.centre(sizes.into_values().max()?.1);
        let open_point = Point { x: centre.x.clamp(x, right - 1), y: centre.y.clamp(y, bottom - 1) };
        Some(Zone { rect: Rect { x, y, width: right - x, height: bottom - y }, open_point })
    }

    /// The blocked tiles, as runs down each column.
    pub fn weight_map(&self) -> Vec<MapColumn> {
        let column = |column| {
            let mut collisions = Vec::<BlockedRun>::new();
            for row in (0..self.extent.rows).filter(|&row| !self.is_open_tile((column, row))) {
                match collisions.last_mut() {
                    Some(run) if run.start + run.length == row as u32 => run.length += 1,
                    _ => collisions.push(BlockedRun { start: row as u32, length: 1 }),
                }
            }
            MapColumn { collisions }
        };
        (0..self.extent.columns).map(column).collect()
    }

    fn is_open_tile(&self, tile: Tile) -> bool {
        self.extent.index(tile).is_some_and(|index| self.open[index])
    }

    /// Nobody can cut a corner, so tiles that touch only diagonally are not connected.
    fn find_regions(&self) -> Vec<u32> {
        let (mut regions, mut frontier) = (vec![0; self.open.len()], Vec::new());
        for (region, seed) in (1..).zip(self.extent.tiles()) {
            frontier.push(seed);
            while let Some((x, y)) = frontier.pop() {
                if let Some(index) = self.extent.index((x, y)).filter(|&i| self.open[i] && regions[i] == 0) {
                    regions[index] = region;
                    frontier.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
                }
            }
        }
        regions
    }
}

/// In pixels, rounded up.
pub fn distance(a: Point, b: Point) -> u64 {
    distance_in(1, a, b)
}

/// In units of which `per_pixel` make a pixel, rounded up.
pub(crate) fn distance_in(per_pixel: u32, a: Point, b: Point) -> u64 {
    // These operations are exactly rounded, so every machine gets the same answer.
    let (dx, dy) = (f64::from(a.x) - f64::from(b.x), f64::from(a.y) - f64::from(b.y));
    ((dx * dx + dy * dy).sqrt() * f64::from(per_pixel)).ceil() as u64
}

pub fn length(path: &[Point]) -> u64 {
    path.array_windows().map(|&[a, b]| distance(a, b)).sum()
}

impl Zone {
    pub fn open_point(&self) -> Point {
        self.open_point
    }
}
