use super::Map;
use shaddock_protocol::Point;
use std::cmp::Ordering;

/// A line's progress through the tiles along one axis.
struct Axis {
    tile: i32,
    last_tile: i32,
    /// Pixels from the line's start to the next tile border.
    to_border: i64,
    span: i64,
    tile_size: i64,
}

impl Axis {
    fn new(from: i32, to: i32, tile_size: i32) -> Self {
        let inset = from % tile_size;
        Axis {
            tile: from / tile_size,
            last_tile: to / tile_size,
            to_border: if to > from { tile_size - inset } else { inset }.into(),
            span: from.abs_diff(to).into(),
            tile_size: tile_size.into(),
        }
    }

    fn next_tile(&self) -> i32 {
        self.tile + (self.last_tile - self.tile).signum()
    }

    fn step(&mut self) {
        self.tile = self.next_tile();
        self.to_border += self.tile_size;
    }
}

impl Map {
    /// Whether every tile that the straight line touches is open. Through a corner it touches all four.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        if !self.is_open(from) || !self.is_open(to) {
            return false;
        }
        let mut x = Axis::new(from.x, to.x, self.extent.tile_width);
        let mut y = Axis::new(from.y, to.y, self.extent.tile_height);
        loop {
            let sooner = match (x.tile == x.last_tile, y.tile == y.last_tile) {
                (true, true) => return true,
                (false, true) => Ordering::Less,
                (true, false) => Ordering::Greater,
                (false, false) => (x.to_border * y.span).cmp(&(y.to_border * x.span)),
            };
            match sooner {
                Ordering::Less => x.step(),
                Ordering::Greater => y.step(),
                Ordering::Equal if self.is_open_tile((x.tile, y.next_tile())) => x.step(),
                Ordering::Equal => return false,
            }
            if !self.is_open_tile((x.tile, y.tile)) {
                return false;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{any_map, at, map, seeded};
    use proptest::prelude::*;

    #[test]
    fn walls_stop_horizontal_vertical_and_corner_lines() {
        let map = map(&[".#.", "#..", "..."]);
        assert!(!map.is_clear(at(10, 10), at(50, 10)));
        assert!(!map.is_clear(at(10, 50), at(10, 10)));
        assert!(!map.is_clear(at(10, 10), at(30, 30)));
        assert!(!map.is_clear(at(50, 10), at(30, 30)));
        assert!(map.is_clear(at(50, 30), at(30, 50)));
        assert!(!map.is_clear(at(50, 50), at(60, 50)), "the far edge is off the map");
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn every_point_of_a_clear_line_is_open(map in any_map(), (x0, y0, x1, y1) in (0..240, 0..240, 0..240, 0..240)) {
            if map.is_clear(at(x0, y0), at(x1, y1)) {
                for part in 0..=1000 {
                    let along = |a: i32, b: i32| a + ((b - a) * part).div_euclid(1000);
                    prop_assert!(map.is_open(at(along(x0, x1), along(y0, y1))));
                }
            }
        }
    }
}
