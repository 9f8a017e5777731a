use super::{Outcome, stop_signal};
use clap::ArgMatches;
use shaddock::{Server, Settings};
use std::net::SocketAddr;

pub async fn run(flags: &ArgMatches) -> Outcome {
    let settings = Settings::resolve(flags, |name| std::env::var(name).ok())?;
    let stop = stop_signal()?;
    let server = Server::start(settings).await?;
    println!("Shaddock is running. Open {}", url(server.address()));
    println!("Metrics are at {}/metrics", url(server.admin_address()));
    let outcome = tokio::select! {
        () = stop => Ok(()),
        () = server.usurped() => Err("another Shaddock server has taken over the database".into()),
    };
    tracing::info!("stopping");
    server.stop().await?;
    outcome
}

/// A browser cannot open "every address".
fn url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}
