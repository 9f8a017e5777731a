//! The built binary, run as an operator would.

use crate::{process::*, rig::*};
use shaddock::Settings;
use shaddock_bots::{Bot, Site};
use shaddock_protocol::Dialect;
use std::fs;
use tempfile::TempDir;

#[cfg(unix)]
#[tokio::test]
async fn it_runs_in_an_empty_folder_and_saves_everyone_on_sigterm() {
    let folder = TempDir::new().unwrap();
    let (mut server, site) = serve(&mut shaddock(folder.path())).await;
    assert!(http().get(site.url("http", "/")).send().await.unwrap().text().await.unwrap().contains("<title>Shaddock"));
    assert_eq!(http().get(site.url("http", "/healthz")).send().await.unwrap().status(), 200);
    let token = site.guest().await.unwrap().token;
    let mut bot = Bot::play(&site, Dialect::Native, &token, "first", HERO).await.unwrap();
    let goal = at(bot.position().x + 30, bot.position().y);
    bot.go_to(goal).await.unwrap();

    terminate(&server).await;
    assert!(server.wait().await.unwrap().success() && folder.path().join("shaddock.db").exists());
    let (_server, site) = serve(shaddock(folder.path()).arg("serve")).await;
    assert_eq!(Bot::play(&site, Dialect::Stock, &token, "", HERO).await.unwrap().position(), goal);
}

#[tokio::test]
async fn a_start_that_fails_says_why_in_one_line() {
    let (folder, taken) = (TempDir::new().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = taken.local_addr().unwrap().to_string();
    fs::write(folder.path().join("typo.toml"), "flush_ms = 50\n\nmax_conections = 5\n").unwrap();
    fs::write(folder.path().join("broken.toml"), "\nlisten = \"unfinished\n").unwrap();
    fs::write(folder.path().join("text.db"), "not a database, but long enough to have a header".repeat(9)).unwrap();
    for (variable, value, cause) in [
        ("SHADDOCK_LISTEN", &*taken, &*format!("cannot listen on {taken}")),
        ("SHADDOCK_ADMIN_LISTEN", &taken, "--admin-listen"),
        ("SHADDOCK_LISTEN", "3010", "SHADDOCK_LISTEN: listen cannot be \"3010\": expected an address and port"),
        ("SHADDOCK_REQUESTS_PER_SECOND", "0", "expected a whole number from 1"),
        (
            "SHADDOCK_CONFIG",
            "typo.toml",
            "typo.toml:3: there is no setting \"max_conections\"; did you mean \"max_connections\"?",
        ),
        ("SHADDOCK_CONFIG", "broken.toml", "broken.toml:2: "),
        ("SHADDOCK_CONFIG", "absent.toml", "absent.toml: cannot be read"),
        ("SHADDOCK_CONTENT", "absent", "absent: cannot read the content folder"),
        ("SHADDOCK_DATABASE_URL", "mysql://user:secret@localhost/db", "the database URL must"),
        ("SHADDOCK_DATABASE_URL", "sqlite://absent/x.db", "cannot open the database file absent/x.db"),
        ("SHADDOCK_DATABASE_URL", "sqlite://text.db", "not a database"),
        ("flag", "--flush-ms=0", "--flush-ms"),
    ] {
        let mut command = shaddock(folder.path());
        command.env("SHADDOCK_LISTEN", "127.0.0.1:0").env("SHADDOCK_ADMIN_LISTEN", "127.0.0.1:0");
        let output = if variable == "flag" { command.arg(value) } else { command.env(variable, value) }.output();
        let output = output.await.unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.lines().count() == 1 && said.contains(cause), "{said}");
        assert!(!said.contains("secret"));
    }
}

#[test]
fn flags_override_variables_which_override_the_file() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("settings.toml");
    let text = "\u{feff}flush_ms = 11\r\nmax_view_range = 1\r\nlogin_seconds = 1\r\ntrusted_proxies = ['::1', '10.0.0.0/8']\r\n";
    fs::write(&file, text).unwrap();
    let flags =
        Settings::flags().get_matches_from(["shaddock", "--login-seconds=3", "--config", file.to_str().unwrap()]);
    let variable =
        |name: &str| ["SHADDOCK_MAX_VIEW_RANGE", "SHADDOCK_LOGIN_SECONDS"].contains(&name).then(|| "2".into());
    let settings = Settings::resolve(&flags, variable).unwrap();
    assert_eq!((settings.flush_ms, settings.max_view_range, settings.login_seconds), (11, 2, n(3)));
    assert_eq!((settings.trusted_proxies.len(), settings.heartbeat_seconds), (2, n(30)));
}

#[test]
fn every_setting_is_documented() {
    let manual = include_str!("../../../docs/configuration.md");
    for flag in Settings::flags().get_arguments() {
        assert!(manual.contains(&format!("| `{}` |", flag.get_id())), "{}", flag.get_id());
    }
}

#[tokio::test]
async fn bots_fill_a_server_and_point_to_the_load_test_config_when_refused() {
    let folder = TempDir::new().unwrap();
    let bots = async |site: &Site, count, seconds| {
        let flags = ["bots", "--url", &site.url("http", ""), "--count", count, "--seconds", seconds, "--items"];
        let output = shaddock(folder.path()).args(flags).output().await.unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let (succeeded, report) = bots(&Rig::start().await.site, "130", "0").await;
    assert!(!succeeded && report.contains("--config config/load-test.toml"), "{report}");

    let config = concat!(env!("CARGO_MANIFEST_DIR"), "/../config/load-test.toml");
    let (_server, site) = serve(shaddock(folder.path()).args(["--config", config])).await;
    let (succeeded, report) = bots(&site, "130", "1").await;
    assert!(succeeded && report.contains("130 of 130 bots joined") && report.contains("move round trip"), "{report}");
    assert!(report.contains("item changes, 0 refused"), "{report}");
}

#[tokio::test]
async fn check_and_the_server_report_the_same_faults() {
    let folder = TempDir::new().unwrap();
    write_game(&folder.path().join("game"));
    let sound = shaddock(folder.path()).args(["check", "game"]).output().await.unwrap();
    assert!(sound.status.success() && String::from_utf8(sound.stdout).unwrap().contains("no faults"));

    fs::write(folder.path().join("game/rules.toml"), "pick_raech = 1\nground_seconds = 0\n").unwrap();
    let checked = shaddock(folder.path()).args(["check", "game"]).output().await.unwrap();
    let served = shaddock(folder.path()).args(["--content", "game"]).args(FREE_PORTS).output().await.unwrap();
    assert_eq!((checked.status.code(), &checked.stderr), (Some(1), &served.stderr));
    let report = String::from_utf8(checked.stderr).unwrap();
    assert!(report.contains("game/rules.toml:1: unknown field") && report.contains("game/rules.toml:2: "), "{report}");
    assert!(!served.status.success() && !folder.path().join("shaddock.db").exists());
}
