//! Bots use, drop, pick up and trade while the real server is killed with SIGKILL at random moments, and on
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
    time::Duration,
};
use tempfile::TempDir;
use tokio::time::sleep;

const PAIRS: usize = 6;
const GOODS: [KindId; 3] = [COIN, POTION, SWORD];
/// Potions and swords for hundreds of rounds, in few enough slots that a trade always fits.
const TYCOON: &str = "[[role]]\nid = 230\nname = 'Tycoon'\nplayable = true\nmax_hp = 1\nwalk_speed = 1\n\
    starts_with = [{ item = 1, count = 1_000_000 }, { item = 101, count = 1_000_000 }, { item = 301, count = 100 }]\n";
const START: Goods = [1_000_000, 1_000_000, 100];

/// A count for each of `GOODS`.
type Goods = [i64; 3];

fn add(total: &mut Goods, change: Goods) {
    (0..3).for_each(|good| total[good] += change[good]);
}

fn goods(kind: u32, count: i64) -> Goods {
    GOODS.map(|good| if good.0 == kind { count } else { 0 })
}

/// What one request does: to each of the pair, and to what lies on the ground or is used up.
#[derive(Clone, Copy, Default)]
struct Effect {
    holders: [Goods; 2],
    ground: Goods,
    used: Goods,
}

impl Effect {
    fn book(&mut self, effect: Effect) {
        (0..2).for_each(|who| add(&mut self.holders[who], effect.holders[who]));
        add(&mut self.ground, effect.ground);
        add(&mut self.used, effect.used);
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
    confirmed: u64,
}

impl Pair {
    async fn play(&mut self) {
        loop {
            match self.act().await {
                Ok(()) => {
                    if let Some(effect) = self.in_doubt.take() {
                        self.ledger.book(effect);
                        self.confirmed += 1;
                    }
                }
                Err(BotError::Refused(_)) => self.in_doubt = None,
                Err(BotError::Closed | BotError::WebSocket(_)) => return,
                Err(other) => panic!("{other}"),
            }
        }
    }

    async fn act(&mut self) -> Result<(), BotError> {
        self.bots.iter_mut().for_each(|bot| drop(bot.take_pushes()));
        let (who, mut effect) = (self.dice.random_range(0..2), Effect::default());
        let parcels = [0, 1].map(|who| self.choose_parcel(who));
        let (item, count, parcel) = parcels[who];
        let lying = self.bots[who].mirror.ground().choose(&mut self.dice).cloned();
        match (self.dice.random_range(0..10), lying) {
            (0, _) => {
                (effect.holders[who], effect.used) = (goods(POTION.0, -1), goods(POTION.0, 1));
                self.in_doubt = Some(effect);
                let potions = own(&self.bots[who], POTION);
                self.bots[who].use_item(potions).await
            }
            (1..=3, _) => {
                (effect.holders[who], effect.ground) = (parcel.map(|n| -n), parcel);
                self.in_doubt = Some(effect);
                self.bots[who].drop_item(item, count).await
            }
            (4..=8, Some(msg::Entity { entity_id, kind_id, count, .. })) => {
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
                effect.holders =
                    [(hers.2, his.2), (his.2, hers.2)].map(|(gives, gets)| [0, 1, 2].map(|n| gets[n] - gives[n]));
                self.in_doubt = Some(effect);
                bob.confirm().await?;
                // From here on it is confirmed, even if the server dies before Ann hears of it.
                self.in_doubt = None;
                self.ledger.book(effect);
                self.confirmed += 1;
                trade::catch_up(ann, bob).await
            }
        }
    }

    fn choose_parcel(&mut self, who: usize) -> (ItemId, u32, Goods) {
        let kind = GOODS[self.dice.random_range(0..3)];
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

        // Ids and rolled bonuses too. One request changes at most two items of a bot, and Ann may have missed one.
        for (told, bot) in told.iter().zip(&self.bots) {
            let lost = told.placed.iter().filter(|(id, placed)| bot.belongings.placed.get(id) != Some(placed));
            assert!(lost.count() <= 2, "pair {index} has lost items that it was told of");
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
    edit(&game.join("bags.toml"), |bags| bags.replace("capacity = 24", "capacity = 1200"));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn fault_25_no_crash_loses_or_duplicates_a_confirmed_item() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse::<u64>().unwrap());
    let (rounds, mut dice) = (setting("CRASH_ROUNDS", 4), Dice::seed_from_u64(setting("CRASH_SEED", 2027)));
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
        pairs.push(Pair { tokens, bots: Vec::new(), ledger, in_doubt: None, dice, confirmed: 0 });
    }
    let (mut doubts, mut database_kills, mut lost_on_ground) = (BTreeMap::<bool, u64>::new(), 0, Goods::default());
    for round in 0..=rounds {
        for (index, pair) in pairs.iter_mut().enumerate() {
            pair.audit(&site, index).await.into_iter().for_each(|landed| *doubts.entry(landed).or_default() += 1);
        }
        let ids: Vec<_> =
            pairs.iter().flat_map(|pair| &pair.bots).flat_map(|bot| bot.belongings.placed.keys()).collect();
        assert_eq!(ids.len(), ids.iter().collect::<BTreeSet<_>>().len(), "an item id exists twice");
        // The ground is not saved, so what lay there is gone. Less than nothing there means a duplicate.
        let (mut on_ground, mut accounted) = (Goods::default(), lost_on_ground);
        for pair in &mut pairs {
            add(&mut on_ground, std::mem::take(&mut pair.ledger.ground));
            add(&mut accounted, pair.ledger.used);
            pair.bots.iter().for_each(|bot| add(&mut accounted, GOODS.map(|kind| bot.belongings.count(kind) as i64)));
        }
        assert!(on_ground.iter().all(|&count| count >= 0), "more was picked up than dropped: {on_ground:?}");
        add(&mut accounted, on_ground);
        add(&mut lost_on_ground, on_ground);
        assert_eq!(accounted, START.map(|count| count * 2 * PAIRS as i64), "the goods do not add up");
        if round == rounds {
            break;
        }

        let pauses = [(); 2].map(|()| Duration::from_micros(dice.random_range(150_000..450_000)));
        // The database is spared, or dies and returns under the running server, or stays down until the server is dead.
        let victim = cluster.clone().filter(|_| round % 3 != 0);
        database_kills += u64::from(victim.is_some());
        let havoc = tokio::spawn(async move {
            sleep(pauses[0]).await;
            if let Some(cluster) = &victim {
                cluster.order("kill").await;
                if round % 3 == 1 {
                    cluster.order("start").await;
                    sleep(pauses[1] + Duration::from_millis(500)).await;
                }
            }
            assert!(server.try_wait().unwrap().is_none(), "the server died by itself");
            server.kill().await.unwrap();
            if let Some(cluster) = victim.filter(|_| round % 3 == 2) {
                cluster.order("start").await;
            }
        });
        join_all(pairs.iter_mut().map(Pair::play)).await;
        havoc.await.unwrap();
        (server, site) = start().await;
    }

    let confirmed: u64 = pairs.iter().map(|pair| pair.confirmed).sum();
    assert!(confirmed >= rounds, "the bots did next to nothing");
    println!(
        "{rounds} server kills, {database_kills} database kills, {confirmed} confirmed changes, none lost; \
         requests in doubt that had landed or not: {doubts:?}; coins, potions and swords left on the ground: {lost_on_ground:?}"
    );
}
