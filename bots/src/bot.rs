use crate::{Belongings, BotError, Mirror, Site, Wire, mirror};
use shaddock_protocol::{
    Call, Dialect, Point, Push, TICK_MS,
    message::{Head, RequestId, RouteKey},
    msg::{self, Status},
    package::{Package, PackageType},
};
use std::{collections::VecDeque, time::Duration};
use tokio::time::{Instant, timeout_at};

/// Beyond this many, the oldest push that no wait has looked at is forgotten.
const KEPT_PUSHES: usize = 4096;

/// One connection. It has no task of its own: it reads only while one of its methods is awaited.
pub struct Bot {
    pub wire: Wire,
    pub mirror: Mirror,
    /// Filled by [`Bot::list_items`], and current from then on.
    pub belongings: Belongings,
    /// How long a request or a wait may take.
    pub patience: Duration,
    dialect: Dialect,
    last_id: u32,
    unseen: VecDeque<Push>,
    heartbeat: Duration,
    next_heartbeat: Option<Instant>,
    /// A tick, and when the bot heard of it.
    clock: (u32, Instant),
}

enum Arrival {
    Response(RequestId, Vec<u8>),
    Other,
    Deadline,
}

impl Bot {
    pub async fn connect(site: &Site, dialect: Dialect) -> Result<Self, BotError> {
        let mut wire = Wire::open(site).await?;
        let heartbeat = Duration::from_secs(wire.shake_hands(dialect).await?.heartbeat.into());
        Ok(Bot {
            wire,
            mirror: Mirror::default(),
            belongings: Belongings::default(),
            patience: Duration::from_secs(20),
            dialect,
            last_id: 0,
            unseen: VecDeque::new(),
            heartbeat,
            next_heartbeat: None,
            clock: (0, Instant::now()),
        })
    }

    /// Sends a request and waits for its answer. A refusal is an error.
    pub async fn request<C: Call>(&mut self, call: C) -> Result<C::Response, BotError> {
        let body = self.exchange(call).await?;
        self.dialect.read_body::<Status>(&body)?.into_result()?;
        Ok(self.dialect.read_body(&body)?)
    }

    /// Like [`Bot::request`], but a refusal is an answer like any other.
    pub async fn attempt<C: Call>(&mut self, call: C) -> Result<C::Response, BotError> {
        let body = self.exchange(call).await?;
        Ok(self.dialect.read_body(&body)?)
    }

    pub async fn notify<C: Call>(&mut self, call: C) -> Result<(), BotError> {
        self.send(Head::Notify(RouteKey::Code(C::ROUTE.code)), call).await
    }

    /// Enters the area, or asks for a fresh picture.
    pub async fn enter_scene(&mut self) -> Result<(), BotError> {
        let snapshot = self.request(msg::EnterSceneRequest {}).await?;
        self.clock = (snapshot.tick, Instant::now());
        self.mirror = Mirror::new(snapshot)?;
        Ok(())
    }

    /// Waits for the first push, since the one that the last wait returned, of which `pick` makes something.
    pub async fn until_push<T>(&mut self, mut pick: impl FnMut(&Push) -> Option<T>) -> Result<T, BotError> {
        let (deadline, mut passed) = (Instant::now() + self.patience, Vec::new());
        loop {
            while let Some(push) = self.unseen.pop_front() {
                match pick(&push) {
                    Some(picked) => return Ok(picked),
                    None => passed.push(push),
                }
            }
            if let Arrival::Deadline = self.next(deadline).await? {
                self.unseen.extend(passed);
                return Err(self.timeout("a push"));
            }
        }
    }

    /// Waits until the mirror is as `wanted`.
    pub async fn until(&mut self, mut wanted: impl FnMut(&Mirror) -> bool) -> Result<(), BotError> {
        self.until_bot(|bot| wanted(&bot.mirror)).await
    }

    /// Waits until all that the bot knows is as `wanted`.
    pub async fn until_bot(&mut self, mut wanted: impl FnMut(&Bot) -> bool) -> Result<(), BotError> {
        let deadline = Instant::now() + self.patience;
        while !wanted(self) {
            if let Arrival::Deadline = self.next(deadline).await? {
                return Err(self.timeout("a change"));
            }
        }
        Ok(())
    }

    /// Waits until the connection ends, and returns how it did.
    pub async fn until_closed(&mut self) -> BotError {
        let ended = self.idle_until(Instant::now() + self.patience).await.err();
        ended.unwrap_or_else(|| self.timeout("the connection to end"))
    }

    /// Keeps up with the server until `deadline`.
    pub async fn idle_until(&mut self, deadline: Instant) -> Result<(), BotError> {
        while !matches!(self.next(deadline).await?, Arrival::Deadline) {}
        Ok(())
    }

    /// The pushes that no wait has looked at yet.
    pub fn take_pushes(&mut self) -> Vec<Push> {
        self.unseen.drain(..).collect()
    }

    /// The area's tick, as the bot reckons it.
    pub fn tick(&self) -> f64 {
        f64::from(self.clock.0) + self.clock.1.elapsed().as_secs_f64() * 1000.0 / f64::from(TICK_MS)
    }

    /// Where the bot reckons it stands.
    pub fn position(&self) -> Point {
        mirror::position_at(&self.mirror.my_walk, self.tick())
    }

    async fn exchange<C: Call>(&mut self, call: C) -> Result<Vec<u8>, BotError> {
        self.last_id = self.last_id.wrapping_add(1);
        let (id, deadline) = (RequestId::from(self.last_id), Instant::now() + self.patience);
        self.send(Head::Request(id, RouteKey::Code(C::ROUTE.code)), call).await?;
        loop {
            match self.next(deadline).await? {
                Arrival::Response(answered, body) if answered == id => return Ok(body),
                Arrival::Deadline => return Err(self.timeout(&format!("the answer to {}", C::ROUTE.name))),
                _ => {}
            }
        }
    }

    async fn send(&mut self, head: Head<'_>, call: impl Call) -> Result<(), BotError> {
        let mut package = Vec::new();
        head.write_package(&mut package, |out| self.dialect.write_body(&call, out))?;
        self.wire.send(package).await
    }

    async fn next(&mut self, deadline: Instant) -> Result<Arrival, BotError> {
        let now = Instant::now();
        if now >= deadline {
            return Ok(Arrival::Deadline);
        }
        if self.next_heartbeat.take_if(|due| *due <= now).is_some() {
            self.wire.send(PackageType::Heartbeat.empty()).await?;
        }
        let wake = self.next_heartbeat.map_or(deadline, |due| due.min(deadline));
        let Ok(received) = timeout_at(wake, self.wire.receive()).await else { return Ok(Arrival::Other) };
        let bytes = received?;
        match Package::parse(&bytes)? {
            Package { kind: PackageType::Data, body } => match Head::parse(body)? {
                (Head::Response(id), body) => return Ok(Arrival::Response(id, body.to_vec())),
                (Head::Push(route), body) => {
                    self.dialect.read_pushes(route, body)?.into_iter().try_for_each(|push| self.on_push(push))?
                }
                _ => {}
            },
            Package { kind: PackageType::Heartbeat, .. } => self.next_heartbeat = Some(Instant::now() + self.heartbeat),
            _ => {}
        }
        Ok(Arrival::Other)
    }

    fn on_push(&mut self, push: Push) -> Result<(), BotError> {
        self.mirror.apply(&push)?;
        self.belongings.apply(&push);
        if self.unseen.len() == KEPT_PUSHES {
            self.unseen.pop_front();
        }
        self.unseen.push_back(push);
        Ok(())
    }

    fn timeout(&self, awaited: &str) -> BotError {
        let recent = self.unseen.iter().skip(self.unseen.len().saturating_sub(8)).map(Push::route).collect();
        BotError::Timeout { awaited: awaited.to_owned(), recent }
    }
}
