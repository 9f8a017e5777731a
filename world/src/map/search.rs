//! A* over the tiles. It can pause after any step, so that a long search is spread over ticks and still finishes.

use super::{Map, Tile};
use rustc_hash::FxHashMap;
use shaddock_protocol::Point;
use std::{cmp::Reverse, collections::BinaryHeap};

const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const DIRECTIONS: [Tile; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// How many points ahead one pass of smoothing looks. It keeps the cost linear in the way's length.
const LOOK_AHEAD: usize = 16;

#[derive(Debug, PartialEq)]
pub enum Progress {
    /// The corners of the way, from the start to the goal.
    Found(Vec<Point>),
    Unreachable,
    /// The steps ran out. Run it again.
    Paused,
}

#[derive(Debug)]
pub struct Search {
    from: Point,
    to: Point,
    /// By estimated total, then by estimate of what remains, so that ties go to the tile nearer the goal.
    frontier: BinaryHeap<Reverse<(u32, u32, Tile)>>,
    marks: Marks,
}

impl Search {
    pub fn new(map: &Map, from: Point, to: Point) -> Self {
        let mut search = Search { from, to, frontier: BinaryHeap::new(), marks: Marks::default() };
        if map.connects(from, to) {
            search.reach(map.extent.tile_at(from), Mark::new(0, 0), map.extent.tile_at(to));
        }
        search
    }

    /// Searches on, taking one from `steps` for each tile it looks at.
    pub fn run(&mut self, map: &Map, steps: &mut u32) -> Progress {
        let goal = map.extent.tile_at(self.to);
        while *steps > 0 {
            *steps -= 1;
            let Some(Reverse((total, remaining, tile))) = self.frontier.pop() else { return Progress::Unreachable };
            if tile == goal {
                let way = self.trace_back(map, goal);
                *steps = steps.saturating_sub(way.len() as u32);
                return Progress::Found(smooth(map, &smooth(map, &way)));
            }
            let (cost, (x, y)) = (total - remaining, tile);
            if self.marks.at(tile).cost() < cost {
                continue;
            }
            for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
                let (next, diagonal) = ((x + dx, y + dy), dx != 0 && dy != 0);
                let cuts_corner = diagonal && !(map.is_open_tile((x + dx, y)) && map.is_open_tile((x, y + dy)));
                if map.is_open_tile(next) && !cuts_corner {
                    self.reach(next, Mark::new(cost + if diagonal { DIAGONAL } else { STRAIGHT }, direction), goal);
                }
            }
        }
        Progress::Paused
    }

    fn reach(&mut self, tile: Tile, mark: Mark, goal: Tile) {
        let best = self.marks.at(tile);
        if mark.cost() < best.cost() {
            *best = mark;
            let (dx, dy) = (tile.0.abs_diff(goal.0), tile.1.abs_diff(goal.1));
            let remaining = DIAGONAL * dx.min(dy) + STRAIGHT * dx.abs_diff(dy);
            self.frontier.push(Reverse((mark.cost() + remaining, remaining, tile)));
        }
    }

    fn trace_back(&mut self, map: &Map, mut tile: Tile) -> Vec<Point> {
        let mut way = vec![self.to, map.extent.centre(tile)];
        while self.marks.at(tile).cost() > 0 {
            let (dx, dy) = DIRECTIONS[self.marks.at(tile).direction()];
            tile = (tile.0 - dx, tile.1 - dy);
            way.push(map.extent.centre(tile));
        }
        way.push(self.from);
        way.reverse();
        way
    }
}

/// Drops the points that a straight line can skip.
fn smooth(map: &Map, way: &[Point]) -> Vec<Point> {
    let (mut corners, mut at) = (vec![way[0]], 0);
    while at + 1 < way.len() {
        let further = way[at + 2..].iter().take(LOOK_AHEAD).take_while(|&&point| map.is_clear(way[at], point));
        at += 1 + further.count();
        corners.push(way[at]);
    }
    corners
}

/// The cheapest known cost of a tile, and the direction of the step into it.
#[derive(Clone, Copy, Debug)]
struct Mark(u32);

impl Mark {
    const UNSEEN: Mark = Mark(u32::MAX);

    fn new(cost: u32, direction: usize) -> Self {
        Mark(cost << 3 | direction as u32)
    }

    fn cost(self) -> u32 {
        self.0 >> 3
    }

    fn direction(self) -> usize {
        (self.0 & 7) as usize
    }
}

/// Marks in blocks of 16 by 16 tiles, so that memory follows the search and not the map.
#[derive(Debug, Default)]
struct Marks(FxHashMap<Tile, Box<[Mark; 256]>>);

impl Marks {
    fn at(&mut self, (x, y): Tile) -> &mut Mark {
        let block = self.0.entry((x >> 4, y >> 4)).or_insert_with(|| Box::new([Mark::UNSEEN; 256]));
        &mut block[((y & 15) * 16 + (x & 15)) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{any_map, at, map, seeded};
    use proptest::prelude::*;

    #[test]
    fn the_way_round_a_wall_keeps_only_its_corners() {
        let map = map(&["...#...", "...#...", "...#...", "......."]);
        let way = Search::new(&map, at(5, 5), at(135, 5)).run(&map, &mut 100);
        assert_eq!(way, Progress::Found(vec![at(5, 5), at(50, 70), at(90, 70), at(135, 5)]));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_paused_search_finds_a_clear_way_wherever_there_is_one(
            map in any_map(),
            (x0, y0, x1, y1) in (0..240, 0..240, 0..240, 0..240),
        ) {
            let (from, to) = (at(x0, y0), at(x1, y1));
            let mut search = Search::new(&map, from, to);
            let outcome = std::iter::repeat_with(|| search.run(&map, &mut 3)).find(|step| *step != Progress::Paused);
            prop_assert_eq!(outcome.as_ref(), Some(&Search::new(&map, from, to).run(&map, &mut 10_000)));
            match outcome {
                Some(Progress::Found(way)) => {
                    prop_assert_eq!((way[0], way[way.len() - 1]), (from, to));
                    prop_assert!(way.array_windows().all(|&[a, b]| map.is_clear(a, b)));
                }
                _ => prop_assert!(!map.connects(from, to)),
            }
        }
    }
}
