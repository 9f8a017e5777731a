//! A server on a free port, with a database and a small game of its own.

use shaddock::{Server, Settings};
use shaddock_bots::{Bot, BotError, Site};
use shaddock_protocol::{Dialect, KindId, Point, Refusal, accounts::Ticket};
use std::{fs, num::NonZeroU32, path::Path};
use tempfile::TempDir;

pub const HERO: KindId = KindId(210);
/// Where every character of the test game is born.
pub const BIRTH: Point = Point { x: 1490, y: 1490 };

pub fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub fn n(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).unwrap()
}

/// The bundled game, with a boss kind and a test map: 3,000 pixels square, with a wall from x 1540 to 1560 and
/// y 1400 to 1600, another from x 1400 to 1560 and y 1540 to 1560, and a sealed cell at 110, 110.
pub fn write_game(folder: &Path) {
    copy(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../config/game")), folder);
    let blocks = |x: i32, y: i32| {
        (x == 77 && (70..80).contains(&y))
            || (y == 77 && (70..78).contains(&x))
            || (x - 5).abs().max((y - 5).abs()) == 1
    };
    let tiles: Vec<_> = (0..150 * 150).map(|i| if blocks(i % 150, i / 150) { "1" } else { "0" }).collect();
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="150" height="150" tilewidth="20" tileheight="20">
             <tileset firstgid="1" source="meadow.tsx"/>
             <layer name="Collision" width="150" height="150"><data encoding="csv">{}</data></layer>
             <objectgroup name="places"><object id="1" type="birth" x="1490" y="1490" width="1" height="1"/></objectgroup>
           </map>"#,
        tiles.join(",")
    );
    fs::write(folder.join("maps/test.tmx"), map).unwrap();
    fs::write(folder.join("areas.toml"), "[[area]]\nid = 1\nname = \"Test\"\nmap = \"maps/test.tmx\"\n").unwrap();
    edit(&folder.join("roles.toml"), |roles| {
        roles + "\n[[role]]\nid = 203\nname = \"Boss\"\nmax_hp = 15000\nwalk_speed = 300\n"
    });
}

pub fn edit(file: &Path, change: impl FnOnce(String) -> String) {
    fs::write(file, change(fs::read_to_string(file).unwrap())).unwrap();
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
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
            database_url: format!("sqlite://{}", folder.path().join("test.db").display()),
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
        let ticket = self.site.guest().await.unwrap();
        (Bot::play(&self.site, dialect, &ticket.token, name, HERO).await.unwrap(), ticket)
    }

    /// The ticket's character, back in the area.
    pub async fn resume(&self, ticket: &Ticket) -> Result<Bot, BotError> {
        let (mut bot, _) = Bot::sign_in(&self.site, Dialect::Native, &ticket.token).await?;
        bot.enter_scene().await.map(|()| bot)
    }

    /// Reaches into the database behind the server's back.
    pub async fn database(&self) -> sqlx::AnyConnection {
        <sqlx::AnyConnection as sqlx::Connection>::connect(&self.settings.database_url).await.unwrap()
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
