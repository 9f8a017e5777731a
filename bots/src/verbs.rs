//! What a player does, as short calls for scripts.

use crate::{Bot, BotError, Site};
use shaddock_protocol::{Dialect, KindId, Point, TICK_MS, msg};
use std::time::Duration;
use tokio::time::Instant;

impl Bot {
    /// Connects and enters with `token`. Returns the account's character, if it has one.
    pub async fn sign_in(site: &Site, dialect: Dialect, token: &str) -> Result<(Self, Option<msg::Player>), BotError> {
        let mut bot = Bot::connect(site, dialect).await?;
        let player = bot.request(msg::EntryRequest { token: token.to_owned() }).await?.player;
        Ok((bot, player))
    }

    /// Goes all the way into the area, creating a character of this name and role if the account has none.
    pub async fn play(site: &Site, dialect: Dialect, token: &str, name: &str, role: KindId) -> Result<Self, BotError> {
        let (mut bot, player) = Bot::sign_in(site, dialect, token).await?;
        if player.is_none() {
            bot.request(msg::CreatePlayerRequest { name: name.to_owned(), role_id: role.0 }).await?;
        }
        bot.enter_scene().await?;
        Ok(bot)
    }

    /// Starts along `corners`, from where the bot reckons it stands.
    pub async fn walk(&mut self, corners: &[Point]) -> Result<(), BotError> {
        let (path, tick) = ([&[self.position()], corners].concat(), self.tick().round() as u32);
        self.order(msg::MoveRequest { path: path.clone(), to: None }).await?;
        self.mirror.my_walk = msg::Walk { path, tick, ..self.mirror.my_walk };
        Ok(())
    }

    /// Asks the server to find the way to `to`, and to start along it.
    pub async fn head_for(&mut self, to: Point) -> Result<(), BotError> {
        self.order(msg::MoveRequest { path: Vec::new(), to: Some(to) }).await
    }

    /// Walks to `to`, and returns once the server says that the bot stands there.
    pub async fn go_to(&mut self, to: Point) -> Result<(), BotError> {
        self.head_for(to).await?;
        self.until(|mirror| mirror.my_walk.path.last() == Some(&to)).await?;
        let deadline = Instant::now() + self.patience;
        // No push marks an arrival, so the bot asks when it reckons that it is there.
        while Instant::now() < deadline {
            self.idle_until(Instant::now() + Duration::from_millis(TICK_MS.into())).await?;
            if self.position() == to {
                self.enter_scene().await?;
                if self.mirror.my_walk.path == [to] {
                    return Ok(());
                }
            }
        }
        Err(BotError::Timeout { awaited: format!("arrival at {}, {}", to.x, to.y), recent: Vec::new() })
    }

    /// Sets the view to a screen of this size. Returns the range granted, in towers.
    pub async fn change_view(&mut self, width: f64, height: f64) -> Result<u32, BotError> {
        Ok(self.request(msg::ChangeViewRequest { width, height, types: Vec::new() }).await?.range)
    }

    async fn order(&mut self, request: msg::MoveRequest) -> Result<(), BotError> {
        let msg::MoveResponse { code, message, walk } = self.attempt(request).await?;
        if let Some(truth) = walk {
            self.mirror.my_walk = truth;
        }
        Ok(msg::Status { code, message }.into_result()?)
    }
}
