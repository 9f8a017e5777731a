//! The Shaddock server. [`Server::start`] runs all of it in this process; `docs/architecture.md` is the map.

mod accounts;
mod admin;
mod area;
pub mod channel;
mod clock;
mod connector;
pub mod content;
mod http;
mod metrics;
mod server;
pub mod settings;
mod store;

pub use server::{Failure, Server, StartError, StopError};
pub use settings::Settings;

/// The line on which byte `offset` of `text` stands, from 1.
fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Locks state that no panic can leave half-changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
