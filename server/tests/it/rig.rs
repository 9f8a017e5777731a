//! A server on a free port, with a database of its own: SQLite, or one in the PostgreSQL cluster whose URL is in
//! `SHADDOCK_TEST_POSTGRES`.

pub use crate::{game::*, raw::*};
use shaddock::{Server, Settings};
use shaddock_bots::{Bot, BotError, Site};
use shaddock_protocol::{Dialect, EntityId, ItemId, KindId, Point, Refusal, accounts::Ticket};
use std::{num::NonZeroU32, path::Path};
use tempfile::TempDir;

pub fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub fn n(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

pub fn postgres() -> Option<String> {
    std::env::var("SHADDOCK_TEST_POSTGRES").ok()
}

pub async fn connect(url: &str) -> sqlx::AnyConnection {
    sqlx::any::install_default_drivers();
    <sqlx::AnyConnection as sqlx::Connection>::connect(url).await.unwrap()
}

pub async fn new_database(folder: &Path) -> String {
    let Some(cluster) = postgres() else { return format!("sqlite://{}", folder.join("test.db").display()) };
    let name = format!("test_{:x}", rand::random::<u64>());
    sqlx::raw_sql(sqlx::AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .execute(&mut connect(&cluster).await)
        .await
        .unwrap();
    let mut url = reqwest::Url::parse(&cluster).unwrap();
    url.set_path(&name);
    url.into()
}

pub struct Rig {
    pub server: Server,
    pub site: Site,
    pub settings: Settings,
    pub folder: TempDir,
}

impl Rig {
    pub async fn start() -> Self {
        Rig::with(|_| {}).await
    }

    pub async fn with(adjust: impl FnOnce(&mut Settings)) -> Self {
        let folder = TempDir::new().unwrap();
        write_game(&folder.path().join("game"));
        let mut settings = Settings {
            listen: "127.0.0.1:0".parse().unwrap(),
            admin_listen: "127.0.0.1:0".parse().unwrap(),
            database_url: new_database(folder.path()).await,
            content: Some(folder.path().join("game")),
            ..Settings::default()
        };
        adjust(&mut settings);
        Rig::launch(settings, folder).await
    }

    pub async fn restart(self) -> Self {
        self.server.stop().await.unwrap();
        Rig::launch(self.settings, self.folder).await
    }

    async fn launch(settings: Settings, folder: TempDir) -> Self {
        let server = Server::start(settings.clone()).await.unwrap();
        Rig { site: Site::new(&server.address().to_string()).unwrap(), server, settings, folder }
    }

    /// A new guest, in the area.
    pub async fn player(&self, name: &str, dialect: Dialect) -> Bot {
        self.player_and_ticket(name, dialect).await.0
    }

    pub async fn player_and_ticket(&self, name: &str, dialect: Dialect) -> (Bot, Ticket) {
        self.player_as(HERO, name, dialect).await
    }

    pub async fn player_as(&self, role: KindId, name: &str, dialect: Dialect) -> (Bot, Ticket) {
        let ticket = self.site.guest().await.unwrap();
        let mut bot = Bot::play(&self.site, dialect, &ticket.token, name, role).await.unwrap();
        bot.list_items().await.unwrap();
        (bot, ticket)
    }

    /// The ticket's character, back in the area.
    pub async fn resume(&self, ticket: &Ticket) -> Result<Bot, BotError> {
        let (mut bot, _) = Bot::sign_in(&self.site, Dialect::Native, &ticket.token).await?;
        bot.enter_scene().await?;
        bot.list_items().await.map(|()| bot)
    }

    /// Reaches into the database behind the server's back.
    pub async fn database(&self) -> sqlx::AnyConnection {
        connect(&self.settings.database_url).await
    }

    /// Keeps every commit waiting until the returned connection is dropped.
    pub async fn stall_database(&self) -> sqlx::AnyConnection {
        let mut connection = self.database().await;
        sqlx::raw_sql("BEGIN; UPDATE characters SET epoch = epoch").execute(&mut connection).await.unwrap();
        connection
    }

    pub async fn sql(&self, statement: &'static str) {
        sqlx::query(statement).execute(&mut self.database().await).await.unwrap();
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let request = http().get(format!("http://{}/metrics", self.server.admin_address()));
        let page = request.send().await.unwrap().text().await.unwrap();
        page.lines().find_map(|line| line.strip_prefix(&format!("shaddock_{name} "))).unwrap().parse().unwrap()
    }
}

pub fn http() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().build().unwrap()
}

#[track_caller]
pub fn refusal<T>(outcome: Result<T, BotError>) -> Refusal {
    match outcome {
        Err(BotError::Refused(refusal)) => refusal,
        Err(other) => panic!("expected a refusal, but: {other}"),
        Ok(_) => panic!("expected a refusal, but it succeeded"),
    }
}

#[track_caller]
pub fn assert_refused<T>(outcome: Result<T, BotError>, code: u32, words: &str) {
    let refusal = refusal(outcome);
    assert!(refusal.code == code && refusal.message.contains(words), "{refusal}");
}

#[track_caller]
pub fn assert_kicked(ending: BotError, words: &str) {
    assert!(matches!(&ending, BotError::Kicked(reason) if reason.contains(words)), "{ending}");
}

/// Moves the clock of the server, which shares this test's one thread.
pub async fn skip(duration: std::time::Duration) {
    tokio::time::pause();
    tokio::time::advance(duration).await;
    tokio::time::resume();
}

/// The bot's oldest stack of a kind.
pub fn own(bot: &Bot, kind: KindId) -> ItemId {
    bot.belongings.find(kind).unwrap()
}

pub fn entity(bot: &Bot) -> EntityId {
    EntityId(bot.mirror.me.entity_id)
}

/// Waits for something to lie in view.
pub async fn on_the_ground(bot: &mut Bot) -> EntityId {
    bot.until(|mirror| mirror.ground().next().is_some()).await.unwrap();
    EntityId(bot.mirror.ground().next().unwrap().entity_id)
}

/// Checks that what the pushes have built is what the server lists.
pub async fn assert_in_step(bot: &mut Bot) {
    let pushed = bot.belongings.clone();
    bot.list_items().await.unwrap();
    assert_eq!(pushed, bot.belongings);
}
