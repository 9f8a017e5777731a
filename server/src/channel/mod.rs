//! The channel service: how pushes reach sockets.
//!
//! A push is encoded once per dialect in use, as finished WebSocket frames, and copied to the end of each receiver's
//! [`Socket`]. The [`Flusher`] then writes each socket once. Areas send a whole batch through their [`Courier`];
//! everything else goes through [`Channels`].

mod courier;
mod flusher;
mod frames;
mod named;
mod socket;

pub(crate) use courier::Courier;
pub(crate) use flusher::Flusher;
pub use frames::Reels;
pub use named::Channels;
pub(crate) use socket::{Ending, Link, Socket};
