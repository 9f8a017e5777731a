//! One WebSocket: the handshake, heartbeats, deadlines and the request allowance.

use super::{admission::Pass, session::Session, transport::Transport};
use crate::{
    channel::{Ending, Socket},
    server::Services,
};
use axum::http::uri::Authority;
use futures_util::StreamExt;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use shaddock_protocol::{
    Code, Refusal, Route, WireError,
    handshake::{Hello, Welcome},
    message::{Head, RouteKey},
    package::{Package, PackageType},
};
use std::{num::NonZeroU32, pin::pin, sync::Arc, time::Duration};
use tokio::{
    io::{self, AsyncReadExt},
    net::TcpStream,
    time::{Instant, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        error::ProtocolError,
        protocol::{Role, WebSocketConfig},
    },
};

/// How long a client gets to read the reason for a close.
const LINGER: Duration = Duration::from_secs(1);

/// Why the server closes a connection. The client is told.
#[derive(Debug, thiserror::Error)]
enum Offence {
    #[error("Malformed message: {0}.")]
    Malformed(#[from] WireError),
    #[error("Malformed message: {0}.")]
    Unexpected(&'static str),
    #[error("{0}.")]
    WebSocket(Box<tungstenite::Error>),
    #[error("The message is over the limit of {0} bytes (max_message_bytes).")]
    TooLarge(u32),
    #[error("Far too many requests (requests_per_second).")]
    Flood,
    #[error("No entry within {0} seconds of connecting (login_seconds).")]
    NoLogin(NonZeroU32),
    #[error("No heartbeat for too long.")]
    Silent,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Opened,
    Welcomed,
    Working,
}

struct Connection {
    services: Arc<Services>,
    socket: Arc<Socket>,
    stage: Stage,
    session: Session,
    allowance: DefaultDirectRateLimiter,
    /// A second allowance, for what the first refuses. Beyond it even refusing is too much work.
    patience: DefaultDirectRateLimiter,
}

pub async fn run(stream: TcpStream, unread: Vec<u8>, host: Option<Authority>, _pass: Pass, services: Arc<Services>) {
    let settings = &services.settings;
    let Ok(local) = stream.local_addr() else { return };
    let (reader, writer) = stream.into_split();
    let socket = Socket::new(writer, settings.max_backlog_bytes as usize);
    let limit = Some(settings.max_message_bytes as usize);
    let config = WebSocketConfig::default()
        .read_buffer_size(512)
        .write_buffer_size(0)
        .max_write_buffer_size(1024)
        .max_message_size(limit)
        .max_frame_size(limit);
    let transport = Transport::new(reader, socket.clone(), settings.max_message_bytes as usize);
    let mut messages = WebSocketStream::from_partially_read(transport, unread, Role::Server, Some(config)).await;

    let quota = Quota::per_second(settings.requests_per_second).allow_burst(settings.request_burst);
    let mut connection = Connection {
        services: services.clone(),
        socket: socket.clone(),
        stage: Stage::Opened,
        session: Session::new(services.clone(), socket.clone(), host, local),
        allowance: RateLimiter::direct(quota),
        patience: RateLimiter::direct(quota),
    };
    tokio::select! {
        biased;
        ending = socket.ended() => drop(services.metrics.slow_clients.inc_by((ending == Ending::TooSlow).into())),
        () = services.stopping.cancelled() => socket.kick("The server is shutting down."),
        outcome = connection.read(&mut messages) => match outcome {
            Ok(()) => socket.close_with(None),
            Err(offence) => socket.kick(offence),
        },
    }

    // Closing with input unread would reset the connection, and the client might never see the reason.
    let linger = timeout(LINGER, async {
        socket.finish().await;
        io::copy(&mut (&mut messages.get_mut().reader).take(1 << 22), &mut io::sink()).await
    });
    let _ = tokio::join!(connection.session.end(), Box::pin(linger));
}

impl Connection {
    async fn read(&mut self, messages: &mut WebSocketStream<Transport>) -> Result<(), Offence> {
        let settings = &self.services.settings;
        let (login_seconds, max_bytes) = (settings.login_seconds, settings.max_message_bytes);
        // A client waits one interval after our heartbeat, so two leave it one for delays.
        let silence = 2 * Duration::from_secs(settings.heartbeat_seconds.get().into());
        let mut heard = Instant::now();
        let login_by = heard + settings.login_time();
        // The alarm is moved only when it rings, and not for every message.
        let mut alarm = pin!(sleep_until(login_by.min(heard + silence)));
        loop {
            if Instant::now() >= alarm.deadline() {
                let (now, bound) = (Instant::now(), self.session.is_bound());
                if !bound && now >= login_by {
                    return Err(Offence::NoLogin(login_seconds));
                } else if now >= heard + silence {
                    return Err(Offence::Silent);
                }
                alarm.as_mut().reset(if bound { heard + silence } else { login_by.min(heard + silence) });
            }
            let message = tokio::select! {
                biased;
                message = messages.next() => message,
                () = &mut alarm => continue,
            };
            if let Some(Ok(message)) = &message {
                messages.get_mut().explain(message.len());
            }
            match message {
                Some(Ok(Message::Binary(bytes))) => self.on_package(Package::parse(&bytes)?).await?,
                Some(Ok(Message::Text(_))) => return Err(Offence::Unexpected("packages are binary messages")),
                Some(Ok(Message::Close(_))) | None => return Ok(()),
                Some(Ok(_)) => drop(self.spend(1)?),
                Some(Err(tungstenite::Error::Capacity(_))) => return Err(Offence::TooLarge(max_bytes)),
                Some(Err(tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))) => return Ok(()),
                Some(Err(error)) => return Err(Offence::WebSocket(error.into())),
            }
            heard = Instant::now();
        }
    }

    async fn on_package(&mut self, package: Package<'_>) -> Result<(), Offence> {
        match (package.kind, self.stage) {
            (PackageType::Data, Stage::Working) => return self.on_message(package.body).await,
            (PackageType::Kick, _) => return Err(Offence::Unexpected("only the server kicks")),
            (PackageType::Data, _) => return Err(Offence::Unexpected("data comes after the handshake and its ack")),
            (PackageType::Handshake, Stage::Opened) => self.shake_hands(package)?,
            (PackageType::Ack, Stage::Welcomed) | (PackageType::Heartbeat, Stage::Working) => {
                self.stage = Stage::Working;
                self.socket.send_package(&PackageType::Heartbeat.empty());
            }
            // As in Pomelo, a repeated handshake or an early heartbeat is ignored.
            _ => {}
        }
        self.spend(1).map(drop)
    }

    fn shake_hands(&mut self, package: Package) -> Result<(), WireError> {
        let reply = |welcome: Welcome| PackageType::Handshake.with_json(&welcome);
        match package.json::<Hello>().map(|hello| (hello.dialect(), hello)) {
            Ok((Some(dialect), hello)) => {
                self.session.link.dialect = dialect;
                self.stage = Stage::Welcomed;
                self.socket.send_package(&reply(hello.welcome(self.services.settings.heartbeat_seconds.get()))?);
            }
            Ok((None, _)) => self.socket.close_with(Some(reply(Welcome::UNSUPPORTED)?)),
            Err(_) => self.socket.close_with(Some(reply(Welcome::MALFORMED)?)),
        }
        Ok(())
    }

    async fn on_message(&mut self, message: &[u8]) -> Result<(), Offence> {
        let (id, key, body) = match Head::parse(message)? {
            (Head::Request(id, key), body) => (Some(id), key, body),
            (Head::Notify(key), body) => (None, key, body),
            _ => return Err(Offence::Unexpected("a client sends only requests and notifies")),
        };
        let route = Route::find(key);
        let request = match (self.spend(route.map_or(1, |route| route.cost))?, route, key) {
            (false, ..) => Err(Code::RateLimited.because("too many requests (requests_per_second); slow down")),
            (true, Some(route), _) => route.read_request(self.session.link.dialect, body).map_err(Refusal::new),
            (true, None, RouteKey::Name(name)) => Err(Refusal::new(format!("there is no route {name:?}"))),
            (true, None, RouteKey::Code(code)) => Err(Refusal::new(format!("there is no route with code {code}"))),
        };
        self.session.handle(id, request).await;
        Ok(())
    }

    /// Returns whether the allowance covers `cost`.
    fn spend(&self, cost: u32) -> Result<bool, Offence> {
        let covered = matches!(self.allowance.check_n(NonZeroU32::new(cost).unwrap_or(NonZeroU32::MIN)), Ok(Ok(())));
        if covered || self.patience.check().is_ok() { Ok(covered) } else { Err(Offence::Flood) }
    }
}
