//! The command line.

mod bots;
mod check;
mod serve;

use clap::{ArgMatches, Args, Command, FromArgMatches, error::ErrorKind};
use shaddock::Settings;
use std::{error::Error, io::IsTerminal, process::ExitCode};
use tokio::runtime::Builder;
use tracing_subscriber::EnvFilter;

type Outcome = Result<(), Box<dyn Error>>;

pub fn main() -> ExitCode {
    let outcome = match command().try_get_matches() {
        Ok(matches) => run(&matches),
        Err(error) if matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => error.exit(),
        Err(error) => {
            let text = error.to_string();
            let cause = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
            Err(format!("{} (see --help)", cause.trim_start_matches("error: ")).into())
        }
    };
    // Faulty content has a line for each fault.
    let report = |error: &dyn Error| error.to_string().lines().for_each(|line| eprintln!("error: {line}"));
    outcome.inspect_err(|error| report(&**error)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn command() -> Command {
    Settings::flags()
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .args_conflicts_with_subcommands(true)
        .subcommand(Settings::flags().name("serve").about("Runs the server; the same as giving no command"))
        .subcommand(check::Options::augment_args(Command::new("check")))
        .subcommand(bots::Options::augment_args(Command::new("bots")))
}

fn run(matches: &ArgMatches) -> Outcome {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info,sqlx=error"));
    let stderr = std::io::stderr;
    tracing_subscriber::fmt().with_env_filter(filter).with_ansi(stderr().is_terminal()).with_writer(stderr).init();
    // Every player is a file descriptor, and the usual soft limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    // On one core there is nobody to steal work, and the simpler scheduler is cheaper.
    let one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    let runtime =
        if one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }.enable_all().build()?;
    match matches.subcommand() {
        Some(("check", flags)) => check::run(check::Options::from_arg_matches(flags)?),
        Some(("bots", flags)) => runtime.block_on(bots::run(bots::Options::from_arg_matches(flags)?)),
        Some((_, flags)) => runtime.block_on(serve::run(flags)),
        None => runtime.block_on(serve::run(matches)),
    }
}

/// Listens for Ctrl-C and SIGTERM from now on.
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
