//! The server's tests, in one binary. Each starts a real server and drives it with bots over real sockets.
#![allow(clippy::unwrap_used)]

mod accounts;
mod bad_input;
mod channels;
mod command_line;
mod content;
mod crash;
mod equipment;
mod fight_faults;
mod game;
mod items;
mod maps;
mod mobs;
mod picture;
mod process;
mod random_play;
mod raw;
mod rig;
mod saving;
mod sessions;
mod skills;
mod stage;
mod trade;
mod walking;
