use crate::{
    Dice, Save, SessionId,
    content::Content,
    dispatcher::{Dispatcher, Event, Handle, Host},
    movement::Router,
    player::Player,
    scene::{Batch, EntityKey, Scene},
};
use rand::SeedableRng;
use rustc_hash::FxHashMap;
use shaddock_protocol::{AreaId, AreaRequest, Refusal, Response};
use slotmap::SecondaryMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct AreaSetup {
    pub content: Arc<Content>,
    pub id: AreaId,
    pub seed: u64,
    /// When tick 0 was due, in milliseconds on the server's clock.
    pub tick_zero_at: f64,
    /// The most towers that a client may see on each side of its own.
    pub max_view_range: u8,
}

/// One area of the game. Each feature adds its rules in an `impl Area` of its own module.
///
/// Feed it with [`Area::enter`], [`Area::handle`], [`Area::leave`] and, every 100 ms, [`Area::tick`]. Collect its
/// output with [`Area::poll_batch`] and [`Area::poll_saves`] whenever it suits.
pub struct Area {
    pub(crate) setup: AreaSetup,
    pub(crate) dice: Dice,
    pub(crate) scene: Scene,
    pub(crate) dispatcher: Dispatcher<Area>,
    pub(crate) router: Router,
    pub(crate) players: SecondaryMap<EntityKey, Player>,
    pub(crate) sessions: FxHashMap<SessionId, EntityKey>,
    /// Players that have changed since the last [`Area::poll_saves`].
    pub(crate) unsaved: Vec<EntityKey>,
    /// The last saves of those who have left since then.
    pub(crate) departed: Vec<Save>,
}

/// The arguments of the dispatcher's events.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    PathCheckout,
    Checkpoint,
}

impl Area {
    pub fn new(setup: AreaSetup) -> Self {
        Area {
            dice: Dice::seed_from_u64(setup.seed),
            scene: Scene::new(setup.content.area_or_first(setup.id).map.clone()),
            setup,
            dispatcher: Dispatcher::default(),
            router: Router::default(),
            players: SecondaryMap::new(),
            sessions: FxHashMap::default(),
            unsaved: Vec::new(),
            departed: Vec::new(),
        }
    }

    pub fn handle(&mut self, session: SessionId, request: AreaRequest) -> Response {
        let Some(&player) = self.sessions.get(&session) else {
            return Refusal::new("call enterScene first").into();
        };
        let outcome = match request {
            AreaRequest::EnterScene(_) => self.enter_scene(player).map(Response::from),
            AreaRequest::Move(request) => Ok(self.move_player(player, request).into()),
            AreaRequest::ChangeView(request) => self.change_view(player, request).map(Response::from),
        };
        outcome.unwrap_or_else(Response::from)
    }

    pub fn tick(&mut self) {
        self.router.refill();
        self.dispatch_next_frame();
        self.scene.advance();
        self.scene.update_views();
    }

    pub fn poll_batch(&mut self) -> Option<Batch> {
        self.scene.poll_batch()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Signals `receiver` after `frames`, unless `timer` is already running. Returns the running timer.
    pub(crate) fn remind(&mut self, timer: Handle, frames: u32, receiver: EntityKey, args: Signal) -> Handle {
        if self.dispatcher.is_pending(timer) {
            return timer;
        }
        self.dispatcher.send(frames, Event { sender: receiver, receiver, args })
    }
}

impl Host for Area {
    type Args = Signal;

    fn dispatcher(&mut self) -> &mut Dispatcher<Self> {
        &mut self.dispatcher
    }

    fn exists(&self, entity: EntityKey) -> bool {
        self.scene.get(entity).is_some()
    }

    fn receive(&mut self, Event { receiver, args, .. }: Event<Signal>) {
        match args {
            Signal::PathCheckout => self.check_out_walk(receiver),
            Signal::Checkpoint => self.checkpoint(receiver),
        }
    }
}
