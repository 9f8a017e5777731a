//! The server's tests, in one binary. Each starts a real server and drives it with bots over real sockets.
#![allow(clippy::unwrap_used)]

mod accounts;
mod bad_input;
mod channels;
mod command_line;
mod content;
mod picture;
mod rig;
mod sessions;
mod walking;
