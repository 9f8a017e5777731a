use super::{Outcome, stop_signal};
use clap::{Args, ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use shaddock_bots::{
    Site,
    swarm::{Plan, Swarm, Tally},
};
use shaddock_protocol::Dialect;
use std::{pin::pin, time::Duration};
use tokio::time::{Instant, interval};

const ADDRESS_LIMIT_HINT: &str = "The server limits each address, loopback included. For a load test, start it with\n  \
    shaddock --config config/load-test.toml\n\
    or, away from a checkout, with --connections-per-address 20000 --signups-per-hour 1000000";

/// Fills a running server with guests who wander, and reports the latency they see
#[derive(Args)]
pub struct Options {
    /// The server's game port
    #[arg(long, default_value = "http://127.0.0.1:3010")]
    url: String,
    /// How many bots
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// How long they play once all have joined. Ctrl-C ends it sooner
    #[arg(long, value_name = "N", default_value_t = 30)]
    seconds: u32,
    #[arg(long, value_enum, default_value = "native")]
    dialect: DialectName,
    /// Besides walking, each makes one change to its items a second
    #[arg(long)]
    items: bool,
    /// Each fights the mobs that it comes across, and picks up their loot
    #[arg(long)]
    hunt: bool,
}

#[derive(Clone, ValueEnum)]
enum DialectName {
    Native,
    Stock,
}

pub async fn run(Options { url, count, seconds, dialect, items, hunt }: Options) -> Outcome {
    let dialect = match dialect {
        DialectName::Native => Dialect::Native,
        DialectName::Stock => Dialect::Stock,
    };
    let (count, mut stop) = (count as usize, pin!(stop_signal()?));
    let swarm = Swarm::start(Site::new(&url)?, Plan { dialect, count, items, hunt })
        .await
        .map_err(|error| format!("{url}: {error}"))?;
    let bar = ProgressBar::new(count as u64).with_style(ProgressStyle::with_template("{elapsed:>4} [{bar:24}] {msg}")?);
    let (mut refresh, mut end) = (interval(Duration::from_millis(250)), None);
    for round in 0_u64.. {
        tokio::select! {
            _ = refresh.tick() => {}
            () = &mut stop => break,
        }
        let tally = swarm.tally();
        let lost: usize = tally.lost.values().sum();
        bar.set_position(tally.joined as u64);
        bar.set_message(progress(&tally, count, lost));
        // A log or a pipe gets a line now and then in place of the bar.
        if bar.is_hidden() && round % 8 == 4 {
            eprintln!("{}", bar.message());
        }
        if tally.joined + lost >= count {
            end.get_or_insert(Instant::now() + Duration::from_secs(seconds.into()));
        }
        if lost == count || end.is_some_and(|end| Instant::now() >= end) {
            break;
        }
    }
    bar.finish_and_clear();
    summarise(&swarm.tally(), count)
}

fn progress(tally: &Tally, count: usize, lost: usize) -> String {
    let (moves, median) = (tally.round_trips.len(), millis(tally.round_trips.value_at_quantile(0.5)));
    format!("{}/{count} joined, {lost} lost, {moves} moves, median round trip {median}", tally.joined)
}

fn summarise(tally: &Tally, count: usize) -> Outcome {
    println!("{} of {count} bots joined", tally.joined);
    println!("{} moves, {} refused; {} pushes received", tally.round_trips.len(), tally.refused_moves, tally.pushes);
    if tally.kills > 0 {
        println!("{} kills; the best hunter has level {}", tally.kills, tally.highest_level);
    }
    if !tally.confirmations.is_empty() {
        println!("{} item changes, {} refused", tally.confirmations.len(), tally.refused_changes);
    }
    for (name, times) in
        [("join", &tally.join_times), ("move round trip", &tally.round_trips), ("item change", &tally.confirmations)]
    {
        if !times.is_empty() {
            let [p50, p90, p99, max] = [0.5, 0.9, 0.99, 1.0].map(|part| millis(times.value_at_quantile(part)));
            println!("{name:<16} p50 {p50}  p90 {p90}  p99 {p99}  max {max}");
        }
    }
    tally.lost.iter().for_each(|(cause, bots)| println!("{bots} lost: {cause}"));
    if tally.hit_address_limit {
        println!("{ADDRESS_LIMIT_HINT}");
    }
    match tally.lost.values().sum::<usize>() {
        0 => Ok(()),
        lost => Err(format!("{lost} of {count} bots could not play to the end").into()),
    }
}

fn millis(micros: u64) -> String {
    format!("{:.2} ms", micros as f64 / 1000.0)
}
