//! The connector: everything between a TCP connection and an area's inbox.
//!
//! A connection starts as HTTP (`upgrade`). If it becomes a WebSocket, `connection` reads its packages within the
//! limits, and `session` answers or forwards its requests.

mod admission;
mod connection;
mod resources;
mod seats;
mod session;
mod transport;
mod upgrade;

pub use admission::{Admission, Origin};
pub use seats::Seats;

use crate::{http, server::Services};
use std::{sync::Arc, time::Duration};
use tokio::{
    net::TcpListener,
    sync::Semaphore,
    time::{interval, sleep},
};

/// How many connections over a limit may be getting their explanation at once. Any more are just closed.
const REFUSALS_AT_ONCE: usize = 256;

pub async fn accept(listener: TcpListener, services: Arc<Services>) {
    let router = http::router(services.clone());
    let refusals = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    let mut sweep = interval(Duration::from_secs(60));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = sweep.tick() => {
                services.admission.sweep();
                continue;
            }
            () = services.stopping.cancelled() => return,
        };
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            // Most likely out of file descriptors, which trying again at once would not cure.
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        match services.admission.admit(peer.ip()) {
            Ok(pass) => drop(tokio::spawn(upgrade::serve(stream, peer.ip(), pass, router.clone(), services.clone()))),
            Err(refusal) => {
                if let Ok(turn) = refusals.clone().try_acquire_owned() {
                    tokio::spawn(upgrade::refuse(stream, refusal, turn));
                }
            }
        }
    }
}
