//! Each setting is declared once, here, and is a flag, a `SHADDOCK_*` variable and a key of the settings file.
//! Its default stands in `config/shaddock.toml`.

use crate::line_of;
use axum::http::uri::Authority;
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser, value_parser};
use ipnet::IpNet;
use std::{
    fs,
    net::{IpAddr, SocketAddr},
    num::NonZeroU32,
    path::PathBuf,
    time::Duration,
};
use toml::{Spanned, Value};

const DEFAULTS: &str = include_str!("../../config/shaddock.toml");

#[derive(Clone, Parser)]
#[command(name = "shaddock", about = None, long_about = None)]
pub struct Settings {
    /// A TOML file of settings. SHADDOCK_* variables override it, and flags override both
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The game port: the browser game, accounts and WebSocket
    #[arg(long, value_name = "IP:PORT", value_parser = socket_address)]
    pub listen: SocketAddr,
    /// The admin port: metrics
    #[arg(long, value_name = "IP:PORT", value_parser = socket_address)]
    pub admin_listen: SocketAddr,
    /// Where accounts and characters are kept: sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, value_name = "URL")]
    pub database_url: String,
    /// A folder of game content, in place of the bundled game
    #[arg(long, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// What queryEntry tells clients to connect to, in place of the address they came by
    #[arg(long, value_name = "HOST:PORT", value_parser = host_and_port)]
    pub public_address: Option<Authority>,
    /// Reverse proxies whose X-Forwarded-For header is believed, as addresses or networks
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    /// How long the token of a password login lasts
    #[arg(long, value_name = "N", value_parser = positive)]
    pub token_lifetime_seconds: NonZeroU32,
    /// The heartbeat interval. A client that is silent for two is dropped
    #[arg(long, value_name = "N", value_parser = positive)]
    pub heartbeat_seconds: NonZeroU32,
    /// How often pushes are written to the sockets
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(10..=1000))]
    pub flush_ms: u32,
    /// The most towers a client may see on each side of its own
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=16))]
    pub max_view_range: u8,

    /// The largest WebSocket message or HTTP body from a client
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = value_parser!(u32).range(256..=1 << 24))]
    pub max_message_bytes: u32,
    /// The steady rate of requests on one connection
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub requests_per_second: NonZeroU32,
    /// How many requests may come at once
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = burst)]
    pub request_burst: NonZeroU32,
    /// The time to send an HTTP request, and the time from opening a WebSocket to `entry`
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub login_seconds: NonZeroU32,
    /// How much unread output a client may have before it is dropped
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = value_parser!(u32).range(4096..))]
    pub max_backlog_bytes: u32,
    /// How long a commit may take before requests about items are refused
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub max_commit_delay_seconds: NonZeroU32,
    /// Open connections from one address
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub connections_per_address: NonZeroU32,
    /// New accounts and guests from one address
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub signups_per_hour: NonZeroU32,
    /// Password logins from one address
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub password_attempts_per_minute: NonZeroU32,
    /// Open connections in all
    #[arg(long, value_name = "N", help_heading = "Limits", value_parser = positive)]
    pub max_connections: NonZeroU32,
}

#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct SettingsError {
    place: String,
    cause: String,
}

/// One value from a file or a variable.
struct Entry {
    place: String,
    key: String,
    value: String,
}

impl Entry {
    fn as_flag(&self) -> String {
        format!("--{}={}", self.key.replace('_', "-"), self.value)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let flags = default_entries().into_iter().map(|entry| entry.as_flag());
        Settings::parse_from(std::iter::once("shaddock".to_owned()).chain(flags))
    }
}

impl Settings {
    /// The flags, none of them required, with their defaults in the help.
    pub fn flags() -> Command {
        default_entries().into_iter().fold(Settings::command_for_update(), |command, Entry { key, value, .. }| {
            command.mut_args(|flag| match flag.get_help() {
                Some(help) if flag.get_id() == &key => flag.clone().help(format!("{help} [default: {value}]")),
                _ => flag,
            })
        })
    }

    /// Lays the file, the variables and then the [`Settings::flags`] over the defaults.
    pub fn resolve(flags: &ArgMatches, variable: impl Fn(&str) -> Option<String>) -> Result<Self, SettingsError> {
        let mut entries = Vec::new();
        let file = flags.get_one::<PathBuf>("config").cloned().or(variable("SHADDOCK_CONFIG").map(PathBuf::from));
        if let Some(file) = file.filter(|file| !file.as_os_str().is_empty()) {
            let place = file.display().to_string();
            let unreadable = |error| SettingsError { place: place.clone(), cause: format!("cannot be read: {error}") };
            entries = file_entries(&place, &fs::read_to_string(&file).map_err(unreadable)?)?;
        }
        for flag in Settings::command().get_arguments() {
            let (key, place) = (flag.get_id().to_string(), format!("SHADDOCK_{}", flag.get_id()).to_uppercase());
            entries.extend(variable(&place).filter(|value| !value.is_empty()).map(|value| Entry { place, key, value }));
        }

        let mut settings = Settings::default();
        for entry in entries {
            let refused = |error| SettingsError { place: entry.place.clone(), cause: explain(&entry, &error) };
            settings.try_update_from(["shaddock".to_owned(), entry.as_flag()]).map_err(refused)?;
        }
        let refused = |error: clap::Error| SettingsError { place: "the flags".into(), cause: error.kind().to_string() };
        settings.update_from_arg_matches(flags).map_err(refused)?;
        Ok(settings)
    }

    pub(crate) fn login_time(&self) -> Duration {
        Duration::from_secs(self.login_seconds.get().into())
    }

    pub(crate) fn flush_period(&self) -> Duration {
        Duration::from_millis(self.flush_ms.into())
    }
}

fn default_entries() -> Vec<Entry> {
    file_entries("config/shaddock.toml", DEFAULTS).expect("the bundled settings are valid")
}

fn file_entries(name: &str, text: &str) -> Result<Vec<Entry>, SettingsError> {
    let place = |offset| format!("{name}:{}", line_of(text, offset));
    let table: std::collections::BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
        SettingsError { place: place(error.span().map_or(0, |span| span.start)), cause: error.message().to_owned() }
    })?;
    fn plain(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(values) => values.iter().map(plain).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    if let Some(key) = table.keys().find(|key| key.get_ref() == "config") {
        return Err(SettingsError {
            place: place(key.span().start),
            cause: "a settings file cannot name another".into(),
        });
    }
    // An empty list is the default, and has no spelling as a flag.
    let set = table.into_iter().filter(|(key, value)| key.get_ref() != "trusted_proxies" || !plain(value).is_empty());
    Ok(set
        .map(|(key, value)| Entry { place: place(key.span().start), key: key.into_inner(), value: plain(&value) })
        .collect())
}

fn explain(Entry { key, value, .. }: &Entry, error: &clap::Error) -> String {
    use clap::error::{ContextKind, ErrorKind};
    match (error.kind(), error.get(ContextKind::SuggestedArg), std::error::Error::source(error)) {
        (ErrorKind::UnknownArgument, Some(near), _) => {
            let near = near.to_string().trim_start_matches('-').replace('-', "_");
            format!("there is no setting {key:?}; did you mean {near:?}?")
        }
        (ErrorKind::UnknownArgument, None, _) => format!("there is no setting {key:?}"),
        (_, _, Some(cause)) => format!("{key} cannot be {value:?}: {cause}"),
        _ => format!("{key} cannot be {value:?}"),
    }
}

fn positive(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1 to 4294967295")
}

/// Entering the game takes a few costly requests in a row.
fn burst(text: &str) -> Result<NonZeroU32, &'static str> {
    positive(text).ok().filter(|burst| burst.get() >= 50).ok_or("expected a whole number from 50 to 4294967295")
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    text.replacen("localhost:", "127.0.0.1:", 1).parse().map_err(|_| "expected an address and port, like 0.0.0.0:3010")
}

fn host_and_port(text: &str) -> Result<Authority, &'static str> {
    let authority = text.parse().ok().filter(|authority: &Authority| authority.port().is_some());
    authority.ok_or("expected a host and port, like play.example.com:443")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or(text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address, or a network like 10.0.0.0/8")
}
