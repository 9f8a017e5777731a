use crate::map::{Map, distance_in};
use shaddock_protocol::{Point, TICK_MS};

/// In these units a tick's stride equals the speed in pixels a second, so nothing is lost to rounding.
const UNITS_PER_PIXEL: u32 = 1000 / TICK_MS;

/// Progress along a path whose legs are known to be clear.
#[derive(Debug)]
pub struct Walk {
    path: Vec<Point>,
    /// The index of the corner it heads for.
    next: usize,
    /// Units covered on this leg.
    covered: u64,
}

impl Walk {
    /// `None` for a path that goes nowhere.
    pub fn new(mut path: Vec<Point>) -> Option<Self> {
        path.dedup();
        (path.len() > 1).then_some(Walk { path, next: 1, covered: 0 })
    }

    pub fn ahead(&self) -> &[Point] {
        &self.path[self.next..]
    }

    /// Walks for one tick and returns the new position. At the end nothing is `ahead`.
    pub fn advance(&mut self, map: &Map, speed: u32) -> Point {
        self.covered += u64::from(speed);
        while let Some(&[from, to]) = self.path.get(self.next - 1..=self.next) {
            let leg = distance_in(UNITS_PER_PIXEL, from, to);
            if self.covered < leg {
                let along = |divide: fn(i64, i64) -> i64| {
                    let axis = |a: i32, b: i32| a + divide(i64::from(b - a) * self.covered as i64, leg as i64) as i32;
                    Point { x: axis(from.x, to.x), y: axis(from.y, to.y) }
                };
                // Rounding towards the start means that frequent new orders gain no speed. Beside a wall that pixel
                // may be blocked, while the one under the exact point never is.
                let (behind, under) = (along(|a, b| a / b), along(i64::div_euclid));
                let same_tile = map.extent().tile_at(behind) == map.extent().tile_at(under);
                return if same_tile || map.is_open(behind) { behind } else { under };
            }
            self.covered -= leg;
            self.next += 1;
        }
        self.path[self.path.len() - 1]
    }
}
