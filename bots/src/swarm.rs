//! Fills a server with guests who wander.

use crate::{Bot, BotError, Site};
use hdrhistogram::Histogram;
use serde::Deserialize;
use shaddock_protocol::{Code, Dialect, ItemId, KindId, Point, Refusal, msg::MapColumn};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};
use tokio::{sync::Semaphore, task::JoinSet, time::Instant};

const JOINING_AT_ONCE: usize = 16;
const MOVE_EVERY: Duration = Duration::from_secs(1);
const REACH: i32 = 400;

#[derive(Clone, Copy)]
pub struct Plan {
    pub dialect: Dialect,
    pub count: usize,
    /// Whether each bot also moves an item to another slot every second.
    pub items: bool,
    /// Whether each bot fights the mobs that it comes across, and picks up their loot.
    pub hunt: bool,
}

/// What has happened so far.
#[derive(Clone)]
pub struct Tally {
    pub joined: usize,
    /// Bots that could not join, or were cut off, by cause.
    pub lost: BTreeMap<String, usize>,
    /// Whether a limit for each address turned a bot away.
    pub hit_address_limit: bool,
    pub pushes: u64,
    pub refused_moves: u64,
    pub refused_changes: u64,
    pub kills: u64,
    pub highest_level: u32,
    /// From the first HTTP request to the answer to `enterScene`, in microseconds.
    pub join_times: Histogram<u64>,
    /// From sending a move to its answer, in microseconds.
    pub round_trips: Histogram<u64>,
    /// From when an item change was due to its confirmation, in microseconds.
    pub confirmations: Histogram<u64>,
}

/// Bots that play until this is dropped.
pub struct Swarm {
    shared: Arc<Shared>,
    _bots: JoinSet<()>,
}

struct Shared {
    site: Site,
    plan: Plan,
    roles: Vec<KindId>,
    door: Semaphore,
    walls: OnceLock<Vec<MapColumn>>,
    tally: Mutex<Tally>,
}

impl Swarm {
    pub async fn start(site: Site, plan: Plan) -> Result<Self, BotError> {
        #[derive(Deserialize)]
        struct Role {
            id: KindId,
            playable: bool,
        }
        let roles: Vec<Role> = site.get("/content/tables/roles.json").await?;
        let roles = roles.iter().filter(|role| role.playable).map(|role| role.id).collect();
        let histogram = Histogram::new(3).expect("three digits is a valid precision");
        let tally = Mutex::new(Tally {
            joined: 0,
            lost: BTreeMap::new(),
            hit_address_limit: false,
            pushes: 0,
            refused_moves: 0,
            refused_changes: 0,
            kills: 0,
            highest_level: 1,
            confirmations: histogram.clone(),
            join_times: histogram.clone(),
            round_trips: histogram,
        });
        let door = Semaphore::new(JOINING_AT_ONCE);
        let shared = Arc::new(Shared { site, plan, roles, door, walls: OnceLock::new(), tally });
        Ok(Swarm { _bots: (0..plan.count).map(|index| live(shared.clone(), index)).collect(), shared })
    }

    pub fn tally(&self) -> Tally {
        self.shared.tally().clone()
    }
}

async fn live(shared: Arc<Shared>, index: usize) {
    let error = match Box::pin(shared.join(index)).await {
        Ok(bot) => {
            let Err(error) = shared.wander(bot).await;
            error
        }
        Err(error) => {
            shared.tally().hit_address_limit |= error.is_rate_limit();
            error
        }
    };
    *shared.tally().lost.entry(error.to_string()).or_default() += 1;
}

impl Shared {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn join(&self, index: usize) -> Result<Bot, BotError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct MapFile {
            weight_map: Vec<MapColumn>,
        }
        let _turn = self.door.acquire().await;
        let started = Instant::now();
        let role = self.roles.iter().cycle().nth(index).ok_or_else(|| Refusal::new("the game has no playable role"))?;
        let ticket = self.site.guest().await?;
        let name = format!("bot{}-{:03x}", ticket.uid, rand::random_range(0..0x1000));
        let mut bot = Bot::play(&self.site, self.plan.dialect, &ticket.token, &name, *role).await?;
        let took = started.elapsed();
        if self.plan.items || self.plan.hunt {
            bot.list_items().await?;
        }
        // One copy of the walls serves all.
        bot.mirror.map.weight_map = Vec::new();
        if self.walls.get().is_none() {
            let file: MapFile = self.site.get(&bot.mirror.map.url).await?;
            self.walls.get_or_init(|| file.weight_map);
        }
        let mut tally = self.tally();
        tally.joined += 1;
        tally.join_times += took.as_micros() as u64;
        Ok(bot)
    }

    async fn wander(&self, mut bot: Bot) -> Result<std::convert::Infallible, BotError> {
        let mut due = Instant::now() + MOVE_EVERY.mul_f64(rand::random());
        loop {
            bot.idle_until(due).await?;
            if self.plan.items {
                self.change_an_item(&mut bot, due).await?;
            }
            while self.plan.hunt
                && let Some(killed) = bot.hunt().await?
            {
                let mut tally = self.tally();
                (tally.kills, tally.highest_level) =
                    (tally.kills + u64::from(killed), tally.highest_level.max(bot.mirror.me.level));
                due = Instant::now();
            }
            due += MOVE_EVERY;
            let (to, sent) = (self.open_point_near(&bot), Instant::now());
            let refused = match bot.head_for(to).await {
                Ok(()) => false,
                Err(BotError::Refused(refusal)) if refusal.is(Code::Refused) => true,
                Err(error) => return Err(error),
            };
            let (took, pushes) = (sent.elapsed(), bot.take_pushes().len());
            let mut tally = self.tally();
            tally.round_trips += took.as_micros() as u64;
            tally.refused_moves += u64::from(refused);
            tally.pushes += pushes as u64;
        }
    }

    async fn change_an_item(&self, bot: &mut Bot, due: Instant) -> Result<(), BotError> {
        let (id, slot) = bot
            .belongings
            .items()
            .next()
            .map(|item| (ItemId(item.item_id), item.slot))
            .ok_or_else(|| Refusal::new("a new character owns nothing"))?;
        let refused = match bot.move_item(id, if slot == 1 { 2 } else { 1 }).await {
            Err(BotError::Refused(_)) => true,
            outcome => outcome.map(|()| false)?,
        };
        let mut tally = self.tally();
        tally.confirmations += due.elapsed().as_micros() as u64;
        tally.refused_changes += u64::from(refused);
        Ok(())
    }

    fn open_point_near(&self, bot: &Bot) -> Point {
        let (here, map) = (bot.position(), &bot.mirror.map);
        let is_open = |point: &Point| {
            let (x, y) = (u32::try_from(point.x).ok()?, u32::try_from(point.y).ok().filter(|&y| y < map.height)?);
            let (column, row) =
                (self.walls.get()?.get(x.checked_div(map.tile_w)? as usize)?, y.checked_div(map.tile_h)?);
            Some(!column.collisions.iter().any(|run| (run.start..run.start + run.length).contains(&row)))
        };
        let step = || rand::random_range(-REACH..=REACH);
        let mut draws = (0..32).map(|_| Point { x: here.x + step(), y: here.y + step() });
        draws.find(|point| is_open(point) == Some(true)).unwrap_or(here)
    }
}
