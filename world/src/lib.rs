//! The simulation. It has no clock, socket, file or global state: an [`Area`] turns its inputs into outputs, and the
//! same content, seed and inputs always give the same outputs.

pub mod ai;
mod area;
mod bags;
mod character;
mod combat;
pub mod content;
pub mod dispatcher;
mod equipment;
mod fingerprint;
mod ground;
pub mod items;
pub mod map;
mod mobs;
mod movement;
mod npcs;
mod player;
pub mod scene;
mod stats;
#[cfg(test)]
mod testing;
mod trade;
mod value;

pub use area::{Area, AreaSetup};
pub use character::{Character, Epoch, RecordError, Save};
pub use value::{Commit, Confirmation};

/// One connection of one client. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SessionId(pub u64);

/// The area's only source of chance.
pub type Dice = rand_pcg::Pcg64Mcg;

/// How many frames it takes for `ms` to pass.
fn frames(ms: u32) -> u32 {
    ms.div_ceil(shaddock_protocol::TICK_MS)
}
