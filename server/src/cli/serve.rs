use super::{Outcome, stop_signal};
use clap::ArgMatches;
use shaddock::{Server, Settings};
use std::net::SocketAddr;

pub async fn run(flags: &ArgMatches) -> Outcome {
    let settings = Settings::resolve(flags, |name| std::env::var(name).ok())?;
    // Only a warning, because Kubernetes sets variables of this form for any service named "shaddock".
    let known: Vec<_> = Settings::flags().get_arguments().map(|flag| flag.get_id().as_str().to_uppercase()).collect();
    for name in std::env::vars_os().filter_map(|(name, _)| name.into_string().ok()) {
        if name
            .strip_prefix("SHADDOCK_")
            .is_some_and(|key| key != "WEB_DIST" && !known.iter().any(|known| known == key))
        {
            tracing::warn!(variable = name, "there is no such setting");
        }
    }
    let stop = stop_signal()?;
    let mut server = Server::start(settings).await?;
    println!("Shaddock is running. Open {}", url(server.address()));
    println!("Metrics are at {}/metrics", url(server.admin_address()));
    let outcome: Outcome = tokio::select! {
        () = stop => Ok(()),
        failure = server.failed() => Err(failure.into()),
    };
    tracing::info!("stopping");
    let stopped = server.stop().await;
    outcome.and(stopped.map_err(Into::into))
}

/// A browser cannot open "every address".
fn url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}
