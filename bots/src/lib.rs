//! A typed Shaddock client for tests and load, over real HTTP and WebSockets.
//!
//! A [`Site`] is a server's address and its account routes. A [`Bot`] is one connection: it makes typed requests,
//! keeps a [`Mirror`] of its view, and waits for things to happen. [`swarm`] runs many at once.

mod belongings;
mod bot;
mod error;
mod fight_verbs;
mod item_verbs;
mod mirror;
mod site;
pub mod swarm;
mod verbs;
mod wire;

pub use belongings::Belongings;
pub use bot::Bot;
pub use error::BotError;
pub use mirror::{Mirror, Seen};
pub use site::Site;
pub use wire::Wire;
