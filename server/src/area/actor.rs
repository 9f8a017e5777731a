//! The one task that owns an area. It gives the simulation its inputs, and never waits for a socket or the database.

use super::{Command, commits::Commits};
use crate::{
    channel::Courier,
    server::Services,
    store::{ITEM_ID_BLOCK, Stale, Store, patiently},
};
use futures_util::{FutureExt, future::BoxFuture};
use shaddock_protocol::{AreaId, AreaRequest, Code, TICK_MS, message::RequestId};
use shaddock_world::{Area, AreaSetup, SessionId};
use std::{ops::Range, pin::pin, sync::Arc, time::Duration};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until},
};

const TICK: Duration = Duration::from_millis(TICK_MS as u64);
const LATE: Duration = Duration::from_millis(20);

pub struct Actor {
    services: Arc<Services>,
    id: AreaId,
    area: Area,
    courier: Courier,
    commits: Commits,
    /// Runs only while the area is short of item ids.
    next_item_ids: BoxFuture<'static, Range<u64>>,
    /// Counted from the start and not from the last tick, so that ticks never drift.
    next_tick: Instant,
    next_flush: Instant,
    counted_entities: i64,
}

impl Actor {
    pub fn new(services: Arc<Services>, id: AreaId) -> Self {
        let now = Instant::now();
        let area = Area::new(AreaSetup {
            content: services.game.content.clone(),
            id,
            seed: rand::random(),
            tick_zero_at: services.clock.ms_at(now),
            max_view_range: services.settings.max_view_range,
        });
        Actor {
            id,
            area,
            courier: Courier::new(services.flusher.clone()),
            commits: Commits::new(services.clone()),
            next_item_ids: item_ids(services.store.clone()).boxed(),
            next_tick: now + TICK,
            next_flush: now,
            counted_entities: 0,
            services,
        }
    }

    pub async fn run(mut self, mut commands: mpsc::Receiver<Command>) {
        let mut alarm = pin!(sleep_until(self.next_tick));
        loop {
            // Checked after every command, because a timer cannot fire while commands keep this task busy.
            if Instant::now() >= alarm.deadline() {
                self.keep_time();
                alarm.as_mut().reset(self.next_tick.min(self.next_flush));
            }
            tokio::select! {
                biased;
                outcome = self.commits.finish(&self.courier) => self.after_commit(outcome),
                block = &mut self.next_item_ids, if self.area.item_ids_left() < ITEM_ID_BLOCK / 2 => {
                    self.area.add_item_ids(block);
                    self.next_item_ids = item_ids(self.services.store.clone()).boxed();
                }
                Some(command) = commands.recv() => self.apply(command),
                () = &mut alarm => {}
            }
        }
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Enter(link, character) => match self.area.enter(link.session, *character) {
                Ok(()) => self.courier.add(link),
                Err(refusal) => link.socket.kick(refusal.message),
            },
            Command::Request(session, id, request) => self.handle(session, id, request),
            Command::Leave(session, saved) => {
                self.area.leave(session);
                self.courier.remove(session);
                self.commits.notify_after_next(saved);
                self.commits.start(&mut self.area, &self.courier);
            }
        }
    }

    fn handle(&mut self, session: SessionId, id: Option<RequestId>, request: AreaRequest) {
        let is_value = request.route().value;
        let response = if is_value && self.commits.is_backed_up(&self.area) {
            Some(Code::Unavailable.because("the database is behind, so nothing was changed; try again shortly").into())
        } else {
            self.area.handle(session, id, request)
        };
        if let Some((id, response)) = id.zip(response) {
            self.courier.respond(session, id, &response);
        }
        if is_value {
            self.commits.start(&mut self.area, &self.courier);
        }
    }

    fn keep_time(&mut self) {
        let now = Instant::now();
        if now >= self.next_tick {
            self.tick(now);
        }
        if now >= self.next_flush {
            if let Some(batch) = self.area.poll_batch() {
                self.courier.deliver(&batch);
            }
            // Missed ticks are made up, but one flush says all there is to say.
            while self.next_flush <= now {
                self.next_flush += self.services.settings.flush_period();
            }
        }
    }

    fn tick(&mut self, now: Instant) {
        self.area.tick();
        self.commits.start(&mut self.area, &self.courier);

        let (metrics, entities) = (&self.services.metrics, self.area.scene().entities().len() as i64);
        metrics.entities.inc_by(entities - std::mem::replace(&mut self.counted_entities, entities));
        metrics.tick_seconds.observe(now.elapsed().as_secs_f64());
        metrics.late_ticks.inc_by((now - self.next_tick > LATE).into());
        metrics.ticks.inc();
        self.next_tick += TICK;
    }

    fn after_commit(&mut self, outcome: Result<(), Stale>) {
        match outcome {
            Ok(()) => {
                self.area.commit_landed();
                self.commits.start(&mut self.area, &self.courier);
            }
            Err(Stale) => {
                tracing::error!(area = %self.id, "a character here has a newer owner; starting again from the saves");
                self.courier.kick_all("The area had to start again from its last save. Please enter again.");
                *self = Actor { counted_entities: self.counted_entities, ..Actor::new(self.services.clone(), self.id) };
            }
        }
    }
}

async fn item_ids(store: Store) -> Range<u64> {
    loop {
        match patiently(store.item_id_block()).await {
            Ok(block) => return block,
            Err(error) => tracing::warn!(%error, "cannot reserve item ids; trying again"),
        }
        sleep(Duration::from_secs(1)).await;
    }
}
