//! What travels between a client and Shaddock. No I/O happens here.
//!
//! A WebSocket message holds one [`package`]; a data package holds one [`message`]; its body is one of the types in
//! [`msg`], written in the connection's [`Dialect`]. The routes are declared in `proto/shaddock/routes.proto`.

pub mod accounts;
mod dialect;
mod error;
pub mod handshake;
mod ids;
mod json;
pub mod message;
pub mod package;
mod refusal;
mod route;

/// The message types, generated from `proto/`.
#[allow(clippy::large_enum_variant)]
pub mod msg {
    include!(concat!(env!("OUT_DIR"), "/shaddock.rs"));
}

pub use dialect::{Body, Dialect, STOCK_BODY_LIMIT};
pub use error::WireError;
pub use ids::{AccountId, AreaId, EntityId, ItemId, KindId, PlayerId};
pub use msg::{Point, push::Kind as Push};
pub use refusal::{Code, Refusal};
pub use route::{AreaRequest, Call, ConnectorRequest, FRAME_ROUTE, Request, Response, Route};

/// The length of a tick.
pub const TICK_MS: u32 = 100;

/// The route reference, as Markdown.
pub const REFERENCE: &str = include_str!(concat!(env!("OUT_DIR"), "/routes.md"));
