//! Checks what a client asks for against the true position and the walls.

use crate::map::{Map, Progress, Search, distance, length};
use shaddock_protocol::Point;

const MAX_POINTS: usize = 64;
const MAX_LENGTH: u64 = 20_000;
/// How much walking time may lie between where a client reckons it stands and where it does. A steady delay shifts
/// both alike, so this has to cover only jitter and the tick.
const LAG_ALLOWANCE_MS: u64 = 600;
/// Enough to get round a corner within that allowance.
const JOIN_STEPS: u32 = 200;

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum MoveError {
    #[error("you are dead")]
    Dead,
    #[error("you are stunned")]
    Stunned,
    #[error("move needs either `path` or `to`")]
    PathOrTo,
    #[error("a path has 2 to {MAX_POINTS} points")]
    PointCount,
    #[error("a path is at most {MAX_LENGTH} pixels long; send `to` for a longer walk")]
    TooLong,
    #[error("the path does not start where the character stands")]
    FarStart,
    #[error("the path crosses a wall or leaves the map")]
    Blocked,
    #[error("that point is in a wall or off the map")]
    BlockedDestination,
    #[error("no way leads there")]
    Unreachable,
}

/// The corners to walk from the true `position`, which a client's path never replaces. They end where it ends.
pub fn accept(map: &Map, position: Point, speed: u32, path: &[Point]) -> Result<Vec<Point>, MoveError> {
    let &[start, first_corner, ..] = path else { return Err(MoveError::PointCount) };
    let allowance = u64::from(speed) * LAG_ALLOWANCE_MS / 1000;
    if path.len() > MAX_POINTS {
        return Err(MoveError::PointCount);
    } else if distance(position, start) > allowance {
        return Err(MoveError::FarStart);
    } else if !path.iter().all(|&point| map.is_open(point)) {
        return Err(MoveError::Blocked);
    } else if length(path) > MAX_LENGTH {
        return Err(MoveError::TooLong);
    } else if !path.array_windows().all(|&[a, b]| map.is_clear(a, b)) {
        return Err(MoveError::Blocked);
    }

    if position == start || map.is_clear(position, first_corner) {
        return Ok(path[1..].to_vec());
    }
    // The client is just round a corner.
    match Search::new(map, position, start).run(map, &mut { JOIN_STEPS }) {
        Progress::Found(join) if length(&join) <= 2 * allowance => Ok([&join, &path[1..]].concat()),
        _ => Err(MoveError::FarStart),
    }
}

pub fn destination(map: &Map, from: Point, to: Point) -> Result<(), MoveError> {
    match (map.is_open(to), map.connects(from, to)) {
        (false, _) => Err(MoveError::BlockedDestination),
        (_, false) => Err(MoveError::Unreachable),
        _ => Ok(()),
    }
}
