use crate::{
    Commit, Confirmation, Dice, SessionId,
    combat::Fighter,
    content::{AreaContent, Content},
    dispatcher::{Dispatcher, Event, Handle, Host},
    ground::Ground,
    items::ItemIds,
    mobs::{Herd, Mob},
    movement::Router,
    player::Player,
    scene::{Batch, EntityKey, Scene},
    trade::Trades,
};
use rand::SeedableRng;
use rustc_hash::FxHashMap;
use shaddock_protocol::{
    AreaId, AreaRequest, KindId, PlayerId, Refusal, Response,
    message::RequestId,
    msg::{Stats, Status},
};
use slotmap::SecondaryMap;
use std::{ops::Range, sync::Arc};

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

/// Without the content, which never changes and would swamp the rest.
impl std::fmt::Debug for AreaSetup {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("AreaSetup").field(&self.id).field(&self.seed).finish_non_exhaustive()
    }
}

/// One area of the game. Each feature adds its rules in an `impl Area` of its own module.
///
/// Feed it with [`Area::add_item_ids`], [`Area::enter`], [`Area::handle`], [`Area::leave`] and, every 100 ms,
/// [`Area::tick`]. Collect its output with [`Area::poll_batch`] and [`Area::poll_commit`] whenever it suits.
#[derive(Debug)]
pub struct Area {
    pub(crate) setup: AreaSetup,
    pub(crate) dice: Dice,
    pub(crate) scene: Scene,
    pub(crate) dispatcher: Dispatcher<Area>,
    /// For players, and for mobs.
    pub(crate) routers: [Router; 2],
    pub(crate) fighters: SecondaryMap<EntityKey, Fighter>,
    pub(crate) mobs: SecondaryMap<EntityKey, Mob>,
    pub(crate) herds: Vec<Herd>,
    pub(crate) portals: SecondaryMap<EntityKey, AreaId>,
    pub(crate) players: SecondaryMap<EntityKey, Player>,
    pub(crate) sessions: FxHashMap<SessionId, EntityKey>,
    pub(crate) present: FxHashMap<PlayerId, EntityKey>,
    pub(crate) ground: Ground,
    pub(crate) trades: Trades,
    pub(crate) item_ids: ItemIds,
    /// Players that have changed since the last [`Area::poll_commit`].
    pub(crate) unsaved: Vec<EntityKey>,
    /// So far it holds the saves of those who have left.
    pub(crate) next_commit: Commit,
    /// The stats that the next commit will confirm, and those of the commit under way.
    pub(crate) unconfirmed_stats: Vec<(EntityKey, Stats)>,
    pub(crate) landing_stats: Vec<(EntityKey, Stats)>,
}

/// The arguments of the dispatcher's events.
#[derive(Clone, Copy, Debug)]
pub enum Signal {
    PathCheckout,
    Checkpoint,
    Expire,
    InvitationOver,
    Think,
    Land,
    Buff(KindId),
    Regenerate,
    Revive,
}

impl Area {
    pub fn new(setup: AreaSetup) -> Self {
        let mut area = Area {
            dice: Dice::seed_from_u64(setup.seed),
            scene: Scene::new(setup.content.area_or_first(setup.id).map.clone()),
            setup,
            dispatcher: Dispatcher::default(),
            routers: Default::default(),
            fighters: SecondaryMap::new(),
            mobs: SecondaryMap::new(),
            herds: Vec::new(),
            portals: SecondaryMap::new(),
            players: SecondaryMap::new(),
            sessions: FxHashMap::default(),
            unsaved: Vec::new(),
            present: FxHashMap::default(),
            ground: Ground::default(),
            trades: Trades::default(),
            item_ids: ItemIds::default(),
            next_commit: Commit::default(),
            unconfirmed_stats: Vec::new(),
            landing_stats: Vec::new(),
        };
        area.place_npcs();
        area.populate();
        area
    }

    /// Applies a request. Returns its answer, unless that waits for the commit or there is no `id` to answer.
    pub fn handle(&mut self, session: SessionId, id: Option<RequestId>, request: AreaRequest) -> Option<Response> {
        let Some(&player) = self.sessions.get(&session) else {
            return id.map(|_| Refusal::new("call enterScene first").into());
        };
        let (states_value, mut sequel) = (request.route().value, Vec::new());
        let done = |outcome: Result<(), Refusal>| outcome.map(|()| Status::ok().into());
        let outcome = match request {
            AreaRequest::EnterScene(_) => self.enter_scene(player).map(Response::from),
            AreaRequest::Move(request) => Ok(self.move_player(player, request).into()),
            AreaRequest::ChangeView(request) => self.change_view(player, request).map(Response::from),
            AreaRequest::List(_) => {
                let response;
                (response, sequel) = self.list_items(player);
                Ok(response.into())
            }
            _ if self.fighters[player].is_dead() => Err(Refusal::new("you are dead")),
            AreaRequest::MoveItem(request) => done(self.move_item(player, request)),
            AreaRequest::SplitItem(request) => done(self.split_item(player, request)),
            AreaRequest::MergeItems(request) => done(self.merge_items(player, request)),
            AreaRequest::SortBag(request) => done(self.sort_bag(player, request)),
            AreaRequest::UseItem(_) | AreaRequest::PickItem(_) if !self.fighters[player].can_act() => {
                Err(Refusal::new("you are stunned"))
            }
            AreaRequest::UseItem(request) => done(self.use_item(player, request)),
            AreaRequest::DropItem(request) => done(self.drop_item(player, request)),
            AreaRequest::PickItem(request) => self.pick_item(player, request).map(Response::from),
            AreaRequest::Equip(request) => done(self.equip(player, request)),
            AreaRequest::UnEquip(request) => done(self.unequip(player, request)),
            AreaRequest::SwitchSet(request) => done(self.switch_set(player, request)),
            AreaRequest::RequestTrade(request) => done(self.request_trade(player, request)),
            AreaRequest::Offer(request) => done(self.offer(player, request)),
            AreaRequest::Lock(request) => done(self.lock_trade(player, request)),
            AreaRequest::Confirm(request) => done(self.confirm_trade(player, request)),
            AreaRequest::CancelTrade(_) => done(self.cancel_trade(player)),
            AreaRequest::Attack(request) => done(self.attack(player, request)),
            AreaRequest::UseSkill(request) => done(self.use_skill(player, request)),
            AreaRequest::LearnSkill(request) => done(self.learn_skill(player, request)),
            AreaRequest::UpgradeSkill(request) => done(self.upgrade_skill(player, request)),
            AreaRequest::NpcTalk(request) => done(self.npc_talk(player, request)),
        };
        let (id, response) = (id?, outcome.unwrap_or_else(Response::from));
        if !states_value {
            return Some(response);
        }
        self.next_commit.confirmations.push((session, Confirmation::Response(id, response.into())));
        sequel.into_iter().for_each(|push| self.confirm(player, push));
        None
    }

    /// Gives the area ids for new items, which must go to nobody else.
    pub fn add_item_ids(&mut self, block: Range<u64>) {
        self.item_ids.add(block);
    }

    pub fn item_ids_left(&self) -> u64 {
        self.item_ids.left()
    }

    pub fn tick(&mut self) {
        self.routers.iter_mut().for_each(Router::refill);
        self.dispatch_next_frame();
        self.scene.advance();
        self.scene.update_views();
        self.wake_mobs();
    }

    pub fn poll_batch(&mut self) -> Option<Batch> {
        self.scene.poll_batch()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(crate) fn content(&self) -> &AreaContent {
        self.setup.content.area_or_first(self.setup.id)
    }

    /// Takes a player or a mob out of the scene. Events that are on their way to it will be dropped.
    pub(crate) fn remove_fighter(&mut self, key: EntityKey) {
        self.routers.iter_mut().for_each(|router| router.cancel(key));
        self.fighters.remove(key);
        self.scene.despawn(key);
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
            Signal::Expire => self.clear_from_ground(receiver),
            Signal::InvitationOver => self.withdraw_invitation(receiver),
            Signal::Think => self.think(receiver),
            Signal::Land => self.finish_cast(receiver),
            Signal::Buff(id) => self.step_buff(receiver, id),
            Signal::Regenerate => self.regenerate(receiver),
            Signal::Revive => self.revive(receiver),
        }
    }
}
