//! The tower grid: which objects stand in each tower, and which views cover it.
//!
//! Watchers with the same towers and the same type filter share one view, so an event in a crowd is filed once.

use super::{EntityKey, TypeSet};
use rustc_hash::FxHashMap;
use shaddock_protocol::Point;
use slotmap::SlotMap;

/// A tower's side, in pixels.
pub const TOWER_SIZE: u32 = 300;

slotmap::new_key_type! {
    pub struct ViewId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower {
    x: u16,
    y: u16,
}

/// Where something is, and as what types it shows there.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub(super) tower: Tower,
    pub(super) types: TypeSet,
}

/// A block of towers, edges included, and the types seen in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight {
    left: u16,
    right: u16,
    top: u16,
    bottom: u16,
    types: TypeSet,
}

impl Sight {
    fn covers(self, Tower { x, y }: Tower) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn sees(self, spot: Spot) -> bool {
        self.covers(spot.tower) && self.types.meets(spot.types)
    }

    fn towers(self) -> impl Iterator<Item = Tower> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| Tower { x, y }))
    }
}

#[derive(Clone, Debug, Default)]
struct Cell {
    objects: Vec<(EntityKey, TypeSet)>,
    views: Vec<(ViewId, Sight)>,
}

#[derive(Debug)]
struct View {
    sight: Sight,
    watchers: u32,
}

#[derive(Debug)]
pub struct Grid {
    columns: u16,
    rows: u16,
    cells: Vec<Cell>,
    views: SlotMap<ViewId, View>,
    view_of: FxHashMap<Sight, ViewId>,
    /// Towers with objects that a view has come to cover, when none did.
    newly_covered: Vec<Tower>,
}

impl Grid {
    pub fn new((width, height): (u32, u32)) -> Self {
        let [columns, rows] = [width, height].map(|side| side.div_ceil(TOWER_SIZE) as u16);
        let cells = vec![Cell::default(); usize::from(columns) * usize::from(rows)];
        Grid {
            columns,
            rows,
            cells,
            views: SlotMap::with_key(),
            view_of: FxHashMap::default(),
            newly_covered: Vec::new(),
        }
    }

    /// The nearest tower, for a point off the map.
    pub fn tower_at(&self, point: Point) -> Tower {
        let axis = |pixel: i32, count: u16| (pixel / TOWER_SIZE as i32).clamp(0, i32::from(count) - 1) as u16;
        Tower { x: axis(point.x, self.columns), y: axis(point.y, self.rows) }
    }

    /// `range` towers on each side. At the map's edge the block slides inward and keeps its size.
    pub fn sight_from(&self, tower: Tower, range: u8, types: TypeSet) -> Sight {
        let axis = |centre: u16, count: u16| {
            let size = (2 * u16::from(range) + 1).min(count);
            let first = centre.saturating_sub(range.into()).min(count - size);
            (first, first + size - 1)
        };
        let ((left, right), (top, bottom)) = (axis(tower.x, self.columns), axis(tower.y, self.rows));
        Sight { left, right, top, bottom, types }
    }

    pub fn add_object(&mut self, object: EntityKey, spot: Spot) {
        self.cell_mut(spot.tower).objects.push((object, spot.types));
    }

    pub fn remove_object(&mut self, object: EntityKey, tower: Tower) {
        remove_from(&mut self.cell_mut(tower).objects, object);
    }

    pub fn add_watcher(&mut self, sight: Sight) -> ViewId {
        if let Some(&view) = self.view_of.get(&sight) {
            self.views[view].watchers += 1;
            return view;
        }
        let view = self.views.insert(View { sight, watchers: 1 });
        self.view_of.insert(sight, view);
        for tower in sight.towers() {
            let cell = self.cell_mut(tower);
            cell.views.push((view, sight));
            if cell.views.len() == 1 && !cell.objects.is_empty() {
                self.newly_covered.push(tower);
            }
        }
        view
    }

    pub fn remove_watcher(&mut self, view: ViewId) {
        let View { sight, watchers } = &mut self.views[view];
        let sight = *sight;
        *watchers -= 1;
        if *watchers == 0 {
            self.views.remove(view);
            self.view_of.remove(&sight);
            sight.towers().for_each(|tower| remove_from(&mut self.cell_mut(tower).views, view));
        }
    }

    /// The towers that a square round `centre` touches.
    pub fn sight_around(&self, centre: Point, radius: u32, types: TypeSet) -> Sight {
        let corner = |offset: i32| {
            self.tower_at(Point { x: centre.x.saturating_add(offset), y: centre.y.saturating_add(offset) })
        };
        let radius = radius.try_into().unwrap_or(i32::MAX);
        let (first, last) = (corner(-radius), corner(radius));
        Sight { left: first.x, right: last.x, top: first.y, bottom: last.y, types }
    }

    /// Whether any view covers the tower, whatever its type filter.
    pub fn is_covered(&self, tower: Tower) -> bool {
        !self.cell(tower).views.is_empty()
    }

    /// The objects in the towers that have come to be covered since the last call.
    pub fn take_newly_covered(&mut self, types: TypeSet) -> Vec<EntityKey> {
        let towers = std::mem::take(&mut self.newly_covered);
        let objects = towers.into_iter().flat_map(|tower| &self.cell(tower).objects);
        objects.filter(|(_, own)| own.meets(types)).map(|&(object, _)| object).collect()
    }

    pub fn sight_of(&self, view: ViewId) -> Sight {
        self.views[view].sight
    }

    /// The views that see `spot`, without those that also see `unless`.
    pub fn views_of(&self, spot: Spot, unless: Option<Spot>) -> impl Iterator<Item = ViewId> {
        let counts =
            move |sight: Sight| sight.types.meets(spot.types) && !unless.is_some_and(|other| sight.sees(other));
        self.cell(spot.tower).views.iter().filter(move |(_, sight)| counts(*sight)).map(|&(view, _)| view)
    }

    /// The objects in `sight`, without those that are also in `unless`.
    pub fn objects_in(&self, sight: Sight, unless: Option<Sight>) -> impl Iterator<Item = EntityKey> {
        let all_known = move |tower| unless.is_some_and(|other| other.types == sight.types && other.covers(tower));
        sight.towers().filter(move |&tower| !all_known(tower)).flat_map(move |tower| {
            let counts =
                move |types| sight.types.meets(types) && !unless.is_some_and(|other| other.sees(Spot { tower, types }));
            self.cell(tower).objects.iter().filter(move |(_, types)| counts(*types)).map(|&(object, _)| object)
        })
    }

    fn index(&self, Tower { x, y }: Tower) -> usize {
        usize::from(y) * usize::from(self.columns) + usize::from(x)
    }

    fn cell(&self, tower: Tower) -> &Cell {
        &self.cells[self.index(tower)]
    }

    fn cell_mut(&mut self, tower: Tower) -> &mut Cell {
        let index = self.index(tower);
        &mut self.cells[index]
    }
}

fn remove_from<K: PartialEq, V>(list: &mut Vec<(K, V)>, key: K) {
    if let Some(index) = list.iter().position(|(other, _)| *other == key) {
        list.swap_remove(index);
    }
}
