//! The server's tests, in one binary. Each starts a real server and drives it with bots over real sockets.
#![allow(clippy::unwrap_used)]

mod accounts;
mod bad_input;
mod channels;
mod command_line;
mod content;
mod crash;
mod equipment;
mod game;
mod items;
mod picture;
mod process;
mod raw;
mod rig;
mod saving;
mod sessions;
mod trade;
mod walking;
