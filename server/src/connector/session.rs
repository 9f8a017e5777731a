//! What a connection is to the game: first nobody, then an account, then a character in an area.

use super::{resources, seats::Claim};
use crate::{
    accounts::{Name, TokenHash},
    area::{Command, Inbox},
    channel::{Link, Socket},
    server::Services,
    store::{Insertion, patiently},
};
use axum::http::uri::Authority;
use rand::SeedableRng;
use shaddock_protocol::{
    AccountId, AreaId, AreaRequest, Code, ConnectorRequest, Dialect, KindId, Refusal, Request, Response,
    message::RequestId, msg,
};
use shaddock_world::{
    Character, Dice, SessionId,
    items::{ItemIds, Mint},
};
use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};
use tokio::{sync::oneshot, time::Instant};

static NEXT_SESSION: AtomicU64 = AtomicU64::new(1);

/// A kick may cancel any method here at any `await`. Each leaves a state that [`Session::end`] can wind up.
pub struct Session {
    services: Arc<Services>,
    pub link: Link,
    /// The host and port that the client came by.
    address: (String, u16),
    seat: Option<(AccountId, Claim)>,
    place: Place,
}

/// Where the account's character is.
enum Place {
    Nowhere,
    Lobby(Box<Character>),
    Area(AreaId, Inbox),
}

impl Session {
    pub fn new(services: Arc<Services>, socket: Arc<Socket>, host: Option<Authority>, local: SocketAddr) -> Self {
        let address = match services.settings.public_address.as_ref().or(host.as_ref()) {
            Some(named) => (named.host().to_owned(), named.port_u16().unwrap_or(local.port())),
            None => (local.ip().to_string(), local.port()),
        };
        let link = Link { session: SessionId(NEXT_SESSION.fetch_add(1, Relaxed)), dialect: Dialect::default(), socket };
        Session { services, link, address, seat: None, place: Place::Nowhere }
    }

    pub fn is_bound(&self) -> bool {
        self.seat.is_some()
    }

    /// Answers a request, or passes it to the area that will.
    pub async fn handle(&mut self, id: Option<RequestId>, request: Result<Request, Refusal>) {
        let outcome = match request {
            Ok(Request::Area(request)) => self.forward(id, request).await.map(|()| None),
            // Boxed, or every idle connection would keep room for a database query.
            Ok(Request::Connector(request)) => Box::pin(patiently(self.answer(request))).await.map(Some),
            Err(refusal) => Err(refusal),
        };
        if let (Some(id), Some(response)) = (id, outcome.unwrap_or_else(|refusal| Some(refusal.into()))) {
            self.link.respond(id, &response);
        }
    }

    /// Takes the character out of its area, and gives up the account's seat once it is saved.
    pub async fn end(self) {
        let Some((account, _claim)) = self.seat else { return };
        self.services.channels.disconnect(account);
        if let Place::Area(_, inbox) = self.place {
            let (saved, when_saved) = oneshot::channel();
            inbox.send(Command::Leave(self.link.session, saved)).await.ok();
            when_saved.await.ok();
        }
        self.services.metrics.sessions.dec();
    }

    async fn forward(&mut self, id: Option<RequestId>, request: AreaRequest) -> Result<(), Refusal> {
        if let (Place::Lobby(character), AreaRequest::EnterScene(_)) = (&self.place, &request) {
            let area = self.services.game.content.area_or_first(character.area).id;
            let inbox = self.services.areas.inbox(area).ok_or_else(area_closed)?;
            inbox.send(Command::Enter(self.link.clone(), character.clone())).await.map_err(|_| area_closed())?;
            self.place = Place::Area(area, inbox);
        }
        match &self.place {
            Place::Area(_, inbox) => {
                inbox.send(Command::Request(self.link.session, id, request)).await.map_err(|_| area_closed())
            }
            Place::Lobby(_) => Err(Refusal::new("call enterScene first")),
            Place::Nowhere => Err(self.no_character()),
        }
    }

    async fn answer(&mut self, request: ConnectorRequest) -> Result<Response, Refusal> {
        let (code, message) = (Code::OK, String::new());
        Ok(match request {
            ConnectorRequest::QueryEntry(_) => {
                msg::QueryEntryResponse { code, message, host: self.address.0.clone(), port: self.address.1.into() }
                    .into()
            }
            ConnectorRequest::TimeSync(msg::TimeSyncRequest { client_time }) => {
                let server_time = self.services.clock.ms_at(Instant::now());
                msg::TimeSyncResponse { code, message, client_time, server_time }.into()
            }
            ConnectorRequest::LoadResource(kept) => resources::tables(&self.services.game, kept).into(),
            ConnectorRequest::LoadAreaResource(_) => match &self.place {
                Place::Lobby(character) => resources::area(&self.services.game, character.area).into(),
                Place::Area(area, _) => resources::area(&self.services.game, *area).into(),
                Place::Nowhere => return Err(self.no_character()),
            },
            ConnectorRequest::Entry(msg::EntryRequest { token }) => {
                msg::EntryResponse { code, message, player: self.entry(TokenHash::of(&token)).await? }.into()
            }
            ConnectorRequest::CreatePlayer(request) => {
                let (user, player) = (msg::User { id: self.account()?.0 }, self.create_player(request).await?);
                msg::CreatePlayerResponse { code, message, user: Some(user), player: Some(player) }.into()
            }
        })
    }

    fn no_character(&self) -> Refusal {
        self.account().err().unwrap_or_else(|| Refusal::new("call createPlayer first"))
    }

    fn account(&self) -> Result<AccountId, Refusal> {
        self.seat.as_ref().map(|(account, _)| *account).ok_or_else(|| Refusal::new("call entry first"))
    }

    async fn entry(&mut self, token: TokenHash) -> Result<Option<msg::Player>, Refusal> {
        if self.is_bound() {
            return Err(Refusal::new("this connection has entered already"));
        }
        let services = self.services.clone();
        let account = services.accounts.check(&token).await?.account;
        let claim = services.seats.claim(account, &self.link.socket, token).await;
        // A logout between the first check and the claim found nobody to kick.
        services.accounts.check(&token).await?;
        let player = self.take_character(account).await?;

        services.channels.connect(account, self.link.clone());
        services.metrics.sessions.inc();
        self.seat = Some((account, claim));
        Ok(player)
    }

    /// Loads the account's character and becomes its owner. One that cannot be played is left untouched.
    async fn take_character(&mut self, account: AccountId) -> Result<Option<msg::Player>, Refusal> {
        let Services { store, game, .. } = &*self.services;
        while let Some(save) = store.find_character(account).await? {
            let character = Character::load(&save).map_err(Refusal::new)?;
            let player = character.describe(&game.content)?;
            if let Some(epoch) = store.claim_character(&save).await? {
                self.place = Place::Lobby(Character { epoch, ..character }.into());
                return Ok(Some(player));
            }
        }
        Ok(None)
    }

    async fn create_player(&mut self, request: msg::CreatePlayerRequest) -> Result<msg::Player, Refusal> {
        let (account, services) = (self.account()?, self.services.clone());
        let Services { store, game, .. } = &*services;
        let (name, mut ids) = (Name::parse(&request.name)?, ItemIds::default());
        ids.add(store.item_id_block().await?);
        let mint = &mut Mint { ids: &mut ids, dice: &mut Dice::seed_from_u64(rand::random()) };
        let character = Character::create(&game.content, name.as_str(), KindId(request.role_id), mint)?;
        let character = match store.insert_character(account, &name, &character.save()).await? {
            Insertion::Created(id) => Character { id, ..character },
            Insertion::NameTaken => return Err(Refusal::new("that name is taken")),
            // An earlier try, which seemed to fail, has landed after all.
            Insertion::AccountHasOne if matches!(self.place, Place::Nowhere) => {
                return self.take_character(account).await?.ok_or_else(|| self.no_character());
            }
            Insertion::AccountHasOne => return Err(Refusal::new("this account has a character already")),
        };
        let player = character.describe(&game.content)?;
        self.place = Place::Lobby(character.into());
        Ok(player)
    }
}

fn area_closed() -> Refusal {
    Code::Unavailable.because("the area is not running")
}
