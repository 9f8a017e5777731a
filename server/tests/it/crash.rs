//! Bots use, drop, pick up, trade, fight and loot while the real server is killed with SIGKILL at random moments, and on
//! PostgreSQL the database too. Each keeps its own ledger of what was confirmed, and every restart must bear it out.
//!
//! `CRASH_ROUNDS` sets the number of rounds, and `CRASH_SEED` the choices. The timing is never the same twice.

use crate::{process::*, rig::*, trade};
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use shaddock_bots::{Bot, BotError, Site};
use shaddock_protocol::{Dialect, EntityId, ItemId, KindId, msg};
use shaddock_world::Dice;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};
use tempfile::TempDir;
use tokio::time::sleep;

const PAIRS: usize = 6;
/// Herbs and tunics come only from kills, one of each.
const GOODS: [KindId; 5] = [COIN, POTION, SWORD, HERB, TUNIC];
const EXPERIENCE_PER_KILL: u64 = 10;
/// Potions and swords for hundreds of rounds, in few enough slots that a trade always fits.
const TYCOON: &str = "[[role]]\nid = 230\nname = 'Tycoon'\nplayable = true\nmax_hp = 1\nwalk_speed = 1\nbasic_skill = 401\n\
    starts_with = [{ item = 1, count = 1_000_000 }, { item = 101, count = 1_000_000 }, { item = 301, count = 100 }]\n";
const START: Goods = [1_000_000, 1_000_000, 100, 0, 0];

/// A count for each of `GOODS`.
type Goods = [i64; 5];

fn add(total: &mut Goods, change: Goods) {
    (0..GOODS.len()).for_each(|good| total[good] += change[good]);
}

fn goods(kind: u32, count: i64) -> Goods {
    GOODS.map(|good| if good.0 == kind { count } else { 0 })
}

/// What one request does: to each of the pair, and to what lies on the ground.
#[derive(Clone, Copy, Default)]
struct Effect {
    verb: &'static str,
    holders: [Goods; 2],
    ground: Goods,
}

impl Effect {
    fn book(&mut self, effect: Effect) {
        (0..2).for_each(|who| add(&mut self.holders[who], effect.holders[who]));
        add(&mut self.ground, effect.ground);
    }
}

/// Two bots that act in turn, so that at most one request of theirs is in doubt when the server dies.
struct Pair {
    tokens: [String; 2],
    bots: Vec<Bot>,
    /// Worked out from requests and their answers alone, and not from pushes.
    ledger: Effect,
    in_doubt: Option<Effect>,
    dice: Dice,
    confirmed: BTreeMap<&'static str, u64>,
    last_confirmed: Instant,
}

impl Pair {
    async fn play(&mut self) {
        loop {
            match self.act().await {
                Ok(()) => self.confirm(),
                Err(BotError::Refused(_)) => self.in_doubt = None,
                Err(BotError::Closed | BotError::WebSocket(_)) => return,
                Err(other) => panic!("{other}"),
            }
        }
    }

    fn confirm(&mut self) {
        if let Some(effect) = self.in_doubt.take() {
            self.ledger.book(effect);
            *self.confirmed.entry(effect.verb).or_default() += 1;
            self.last_confirmed = Instant::now();
        }
    }

    async fn act(&mut self) -> Result<(), BotError> {
        self.bots.iter_mut().for_each(|bot| drop(bot.take_pushes()));
        let (who, mut effect) = (self.dice.random_range(0..2), Effect::default());
        let parcels = [0, 1].map(|who| self.choose_parcel(who));
        let (item, count, parcel) = parcels[who];
        let (mirror, wants_loot) = (&self.bots[who].mirror, self.dice.random());
        let is_wanted = |item: &&msg::Entity| {
            if wants_loot { item.reserved_for == [mirror.me.id] } else { item.reserved_for.is_empty() }
        };
        let lying = mirror.ground().filter(is_wanted).choose(&mut self.dice).cloned();
        match (self.dice.random_range(0..12), lying) {
            (0, _) => {
                (effect.verb, effect.holders[who]) = ("use", goods(POTION.0, -1));
                self.in_doubt = Some(effect);
                let potions = own(&self.bots[who], POTION);
                self.bots[who].use_item(potions).await
            }
            (1..=3, _) => {
                (effect.verb, effect.holders[who], effect.ground) = ("drop", parcel.map(|n| -n), parcel);
                self.in_doubt = Some(effect);
                self.bots[who].drop_item(item, count).await
            }
            (10 | 11, _) => {
                // Its gains come as pushes, and are audited apart.
                let mob = self.bots[who].mirror.of_type("mob").choose(&mut self.dice).map(|(id, _)| id);
                self.bots[who].use_skill(STRIKE, mob).await
            }
            (4..=8, Some(msg::Entity { entity_id, kind_id, count, reserved_for, .. })) => {
                effect.verb = if reserved_for.is_empty() { "pick up" } else { "loot" };
                (effect.holders[who], effect.ground) =
                    (goods(kind_id, count.into()), goods(kind_id, -i64::from(count)));
                self.in_doubt = Some(effect);
                self.bots[who].pick(EntityId(entity_id)).await
            }
            _ => {
                let ([ann, bob], [hers, his]) = (&mut self.bots[..], parcels) else { unreachable!() };
                // One that a refusal has left open will do as well.
                if ann.belongings.trade.as_ref().is_none_or(|trade| trade.state != "open") {
                    trade::open(ann, bob).await?;
                }
                trade::agree(ann, &[(hers.0, hers.1)], bob, &[(his.0, his.1)]).await?;
                effect.verb = "trade";
                effect.holders =
                    [(hers.2, his.2), (his.2, hers.2)].map(|(gives, gets)| std::array::from_fn(|n| gets[n] - gives[n]));
                self.in_doubt = Some(effect);
                bob.confirm().await?;
                // From here on it is confirmed, even if the server dies before Ann hears of it.
                self.confirm();
                let [ann, bob] = &mut self.bots[..] else { unreachable!() };
                trade::catch_up(ann, bob).await
            }
        }
    }

    fn choose_parcel(&mut self, who: usize) -> (ItemId, u32, Goods) {
        let kind = GOODS[self.dice.random_range(0..GOODS.len())];
        let belongings = &self.bots[who].belongings;
        let id = belongings.find(kind).unwrap_or_else(|| own(&self.bots[who], COIN));
        let item = belongings.get(id).unwrap();
        let count = self.dice.random_range(1..=item.count.min(50));
        (id, count, goods(item.kind_id, count.into()))
    }

    /// Enters again, and holds what the server has against the ledger. Returns whether a request in doubt had landed.
    async fn audit(&mut self, site: &Site, index: usize) -> Option<bool> {
        let told: Vec<_> = self.bots.drain(..).map(|bot| bot.belongings).collect();
        for (who, token) in self.tokens.iter().enumerate() {
            let mut bot =
                Bot::play(site, Dialect::ALL[who], token, &format!("bot {index}.{who}"), KindId(230)).await.unwrap();
            bot.list_items().await.unwrap();
            self.bots.push(bot);
        }
        let found = [0, 1].map(|who| GOODS.map(|kind| self.bots[who].belongings.count(kind) as i64));
        let doubt = self.in_doubt.take();
        let landed =
            doubt.filter(|_| found != self.ledger.holders).inspect(|&effect| self.ledger.book(effect)).is_some();
        assert_eq!(found, self.ledger.holders, "pair {index} does not have what was confirmed to it");

        // Ids and rolled bonuses too, but for what a request in doubt or a last kill may have changed.
        for (told, bot) in told.iter().zip(&self.bots) {
            let lost = told.placed.iter().filter(|(id, placed)| bot.belongings.placed.get(id) != Some(placed));
            let lost = lost.filter(|(_, placed)| placed.bag != "role");
            assert!(lost.count() <= 2, "pair {index} has lost items that it was told of");
            assert!(bot.belongings.count(EXPERIENCE) >= told.count(EXPERIENCE), "pair {index} has lost experience");
        }
        doubt.map(|_| landed)
    }
}

/// A PostgreSQL cluster of the test's own, which it may kill.
struct Cluster(TempDir);

impl Cluster {
    fn run(&self, command: &str) -> String {
        let tool = concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/postgres");
        let output = Command::new(tool).arg(command).arg(self.0.path()).stderr(Stdio::inherit()).output().unwrap();
        assert!(output.status.success() || command == "stop", "tools/postgres {command} failed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Off this thread, so that the bots play on meanwhile.
    async fn order(&self, command: &str) {
        tokio::task::block_in_place(|| self.run(command));
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.run("stop");
    }
}

fn write_tycoons_game(game: &Path) {
    write_game(game);
    edit(&game.join("roles.toml"), |roles| roles + TYCOON);
    edit(&game.join("items.toml"), |items| items.replace("stack = 20\n", "stack = 2_000_000_000\n"));
    edit(&game.join("bags.toml"), |bags| bags.replace("capacity = 24", "capacity = 10000"));
    edit(&game.join("combat.toml"), |rules| {
        rules.replace("experience_percent_per_level = 20", "experience_percent_per_level = 0")
    });
    edit(&game.join("skills.toml"), |skills| skills.replace("cooldown_ms = 1000\n", "cooldown_ms = 200\n"));
    place(game, &[zone(DUMMY, BIRTH, &[("cap", "40"), ("refill_seconds", "1"), ("refill_count", "40")])]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn fault_25_no_crash_loses_or_duplicates_a_confirmed_item() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let (rounds, mut dice) = (setting("CRASH_ROUNDS", 6), Dice::seed_from_u64(setting("CRASH_SEED", 2027)));
    let folder = TempDir::new().unwrap();
    write_tycoons_game(&folder.path().join("game"));
    let cluster = postgres().map(|_| std::sync::Arc::new(Cluster(TempDir::new().unwrap())));
    let url = cluster.as_ref().map_or("sqlite://crash.db".to_owned(), |cluster| cluster.run("start"));
    let start = async || {
        let flags = ["--content", "game", "--database-url", &url, "--requests-per-second", "100000"];
        serve(shaddock(folder.path()).args(flags).stderr(Stdio::null())).await
    };

    let (mut server, mut site) = start().await;
    let mut pairs = Vec::new();
    for _ in 0..PAIRS {
        let tokens = [site.guest().await.unwrap().token, site.guest().await.unwrap().token];
        let (ledger, dice) = (Effect { holders: [START; 2], ..Effect::default() }, Dice::seed_from_u64(dice.random()));
        pairs.push(Pair {
            tokens,
            bots: Vec::new(),
            ledger,
            in_doubt: None,
            dice,
            confirmed: BTreeMap::new(),
            last_confirmed: Instant::now(),
        });
    }
    let (mut doubts, mut database_kills, mut ground) = (BTreeMap::<bool, u64>::new(), 0, Goods::default());
    let mut kills = 0;
    for round in 0..=rounds {
        for (index, pair) in pairs.iter_mut().enumerate() {
            pair.audit(&site, index).await.into_iter().for_each(|landed| *doubts.entry(landed).or_default() += 1);
        }
        let ids: Vec<_> =
            pairs.iter().flat_map(|pair| &pair.bots).flat_map(|bot| bot.belongings.placed.keys()).collect();
        assert_eq!(ids.len(), ids.iter().collect::<BTreeSet<_>>().len(), "an item id exists twice");
        // What each bot holds has been checked, so the goods add up if the ground gave no more than it got. It is not
        // saved, so each round starts with none. Kills are counted from the experience that was saved.
        let experience: u64 =
            pairs.iter().flat_map(|pair| &pair.bots).map(|bot| bot.belongings.count(EXPERIENCE)).sum();
        let new_kills =
            (experience / EXPERIENCE_PER_KILL - std::mem::replace(&mut kills, experience / EXPERIENCE_PER_KILL)) as i64;
        let mut left = [0, 0, 0, new_kills, new_kills];
        pairs.iter_mut().for_each(|pair| add(&mut left, std::mem::take(&mut pair.ledger.ground)));
        assert!(left.iter().all(|&count| count >= 0), "more was picked up than dropped: {left:?}");
        add(&mut ground, left);
        if round == rounds {
            break;
        }

        let pauses = [(); 2].map(|()| Duration::from_micros(dice.random_range(150_000..450_000)));
        // The database is spared, or dies and returns under the running server, or stays down until the server is dead.
        let victim = cluster.clone().filter(|_| round % 3 != 0);
        database_kills += u64::from(victim.is_some());
        let havoc = tokio::spawn(async move {
            sleep(pauses[0]).await;
            let mut returned = None;
            if let Some(cluster) = &victim {
                cluster.order("kill").await;
                if round % 3 == 1 {
                    cluster.order("start").await;
                    returned = Some(Instant::now());
                    // Longer than the longest pause between two tries at a commit.
                    sleep(pauses[1] + Duration::from_millis(1500)).await;
                }
            }
            assert!(server.try_wait().unwrap().is_none(), "the server died by itself");
            server.kill().await.unwrap();
            if let Some(cluster) = victim.filter(|_| round % 3 == 2) {
                cluster.order("start").await;
            }
            returned
        });
        join_all(pairs.iter_mut().map(Pair::play)).await;
        if let Some(returned) = havoc.await.unwrap() {
            assert!(pairs.iter().any(|pair| pair.last_confirmed > returned), "the server did not recover by itself");
        }
        (server, site) = start().await;
    }

    let confirmed = ["use", "drop", "pick up", "loot", "trade"].map(|verb| {
        let count: u64 = pairs.iter().filter_map(|pair| pair.confirmed.get(verb)).sum();
        assert!(count > 0, "no {verb} was ever confirmed");
        (verb, count)
    });
    println!(
        "{rounds} server kills, {database_kills} database kills; confirmed and kept: {confirmed:?}, {kills} mobs slain; \
         requests in doubt that had landed or not: {doubts:?}; goods left on the ground: {ground:?}"
    );
}
