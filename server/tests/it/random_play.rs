//! Seeded random play of everything, with the server's promises checked on every tick.

use crate::{rig::*, stage::*};
use rand::{RngExt, SeedableRng, seq::IteratorRandom};
use shaddock_protocol::{AreaRequest, ItemId, KindId, Point, Push, msg};
use shaddock_world::{Character, Dice, map::distance};
use std::{
    collections::{BTreeMap, BTreeSet},
    process::{Command, Stdio},
};

const TICKS: u32 = 10_000;
const SEED: &str = "RANDOM_PLAY_SEED";

fn any_request(stage: &Stage, who: u64, dice: &mut Dice) -> AreaRequest {
    let Client { mirror, belongings, .. } = &stage.clients[&who];
    let mut seen = |entity_type| mirror.of_type(entity_type).choose(dice).map_or(0, |(id, _)| id.0);
    let (mob, player, loot, npc) = (seen("mob"), seen("player"), seen("item").max(seen("equipment")), seen("npc"));
    let item_id = belongings.placed.keys().choose(dice).map_or(0, |id| id.0);
    let (skill_id, revision) =
        (dice.random_range(401..410), belongings.trade.as_ref().map_or(0, |trade| trade.revision));
    match dice.random_range(0..24) {
        0 | 1 => go(at(dice.random_range(700..2300), dice.random_range(700..2300))).into(),
        2..=4 => attack(mob).into(),
        5..=8 => skill(skill_id, 0).into(),
        9 => attack(player).into(),
        10 | 11 => msg::PickItemRequest { target_id: loot }.into(),
        12 => msg::DropItemRequest { item_id, count: Some(1) }.into(),
        13 => msg::UseItemRequest { item_id }.into(),
        14 => msg::EquipRequest { item_id, set: None }.into(),
        15 => msg::LearnSkillRequest { skill_id }.into(),
        16 => msg::UpgradeSkillRequest { skill_id }.into(),
        17 => msg::NpcTalkRequest { target_id: npc }.into(),
        18 => msg::ChangeViewRequest { width: dice.random_range(1.0..2000.0), height: 1.0, types: Vec::new() }.into(),
        19 => msg::TradeRequest { target_id: player }.into(),
        20 => msg::OfferRequest { items: vec![msg::ItemCount { item_id, count: 1 }] }.into(),
        21 => msg::LockRequest { revision }.into(),
        _ => msg::ConfirmRequest { revision }.into(),
    }
}

/// Holds each picture against a fresh snapshot, and each position against the walls and the last one.
fn check_pictures(stage: &mut Stage, last_positions: &mut BTreeMap<u32, (Point, u32)>, revived: &BTreeSet<u32>) {
    let scene = stage.area.scene();
    for (_, entity) in scene.entities() {
        let (id, position, speed) = (entity.id().0, entity.position(), entity.looks.walk_speed);
        assert!(scene.map().is_open(position));
        if let Some((from, earlier)) = last_positions.insert(id, (position, speed)).filter(|_| !revived.contains(&id)) {
            assert!(distance(from, position) <= u64::from(speed.max(earlier)) / 10 + 3, "entity {id} has jumped");
        }
    }
    let tick = f64::from(scene.tick());
    for who in stage.clients.keys().copied().collect::<Vec<_>>() {
        let pushed = std::mem::take(&mut stage.clients.get_mut(&who).unwrap().mirror);
        stage.ok(who, msg::EnterSceneRequest {});
        let truth = std::mem::replace(&mut stage.clients.get_mut(&who).unwrap().mirror, pushed);
        let pushed = &stage.clients[&who].mirror;
        assert!(pushed.entities.keys().eq(truth.entities.keys()));
        for (seen, real) in pushed.entities.values().zip(truth.entities.values()) {
            let looks = |entity: &msg::Entity| msg::Entity { x: 0, y: 0, path: Vec::new(), tick: 0, ..entity.clone() };
            assert_eq!((looks(&seen.entity), seen.destination()), (looks(&real.entity), real.destination()));
            assert!(distance(seen.position_at(tick), real.position_at(tick)) <= 4);
        }
        let sheet = |me: &msg::Player| msg::Player { x: 0, y: 0, path: Vec::new(), ..me.clone() };
        assert_eq!((sheet(&pushed.me), pushed.my_walk.path.last()), (sheet(&truth.me), truth.my_walk.path.last()));
    }
}

/// All that a client was told it owns is in its save, and no item has two owners.
fn check_items(stage: &Stage, told_of_changes: &[u64]) {
    for Client { mirror, belongings, .. } in told_of_changes.iter().filter_map(|who| stage.clients.get(who)) {
        let saved = Character::load(&stage.saves[&shaddock_protocol::PlayerId(mirror.me.id)]).unwrap().items;
        assert!(belongings.items().all(|item| saved.get(ItemId(item.item_id)).unwrap().0.count == item.count));
    }
    let ids: Vec<_> = stage.clients.values().flat_map(|client| client.belongings.placed.keys()).collect();
    assert_eq!(ids.len(), ids.iter().collect::<BTreeSet<_>>().len());
}

/// Returns a hash of every hundredth state.
fn play(seed: u64, ticks: u32) -> u64 {
    let places = [(HARE, 900, 900), (BOAR, 1650, 1450), (HORNET, 2000, 1000), (JACKAL, 1000, 2000), (BOSS, 2000, 2000)];
    let mut objects = places.map(|(mob, x, y)| zone(mob, at(x, y), &[("cap", "3")])).to_vec();
    objects.push(object("npc", at(1400, 1400), &[("npc", "601")], "<point/>"));
    let mut stage = Stage::with(&objects, |game| edit(&game.join("areas.toml"), |areas| areas + "pvp = true\n"));
    for role in [HERO, KindId(211), HERO, KindId(211), CHAMPION] {
        stage.enter(role, BIRTH);
    }
    let (mut dice, mut hash, mut positions, mut routes) =
        (Dice::seed_from_u64(seed), 0_u64, BTreeMap::new(), BTreeSet::new());
    for tick in 1..=ticks {
        let who = *stage.clients.keys().choose(&mut dice).unwrap();
        match dice.random_range(0..400) {
            0 => _ = stage.relog(who),
            1..200 => drop(stage.ask(who, any_request(&stage, who, &mut dice))),
            _ => {}
        }
        stage.ticks(1);
        let (mut revived, mut told) = (BTreeSet::new(), Vec::new());
        for (&who, client) in &mut stage.clients {
            for push in client.pushes.drain(..) {
                routes.insert(push.route());
                match push {
                    Push::OnRevive(revival) => _ = revived.insert(revival.entity_id),
                    Push::OnItemChanges(_) => told.push(who),
                    _ => {}
                }
            }
        }
        check_pictures(&mut stage, &mut positions, &revived);
        check_items(&stage, &told);
        if tick % 100 == 0 {
            hash = hash.rotate_left(7) ^ stage.area.fingerprint();
        }
    }
    let expected = ["onAttack", "onBuffs", "onCast", "onRevive", "onUpgrade", "onPickItem", "onNPCTalk", "onTrade"];
    assert!(ticks < TICKS || expected.iter().all(|route| routes.contains(route)), "only {routes:?} came up");
    hash
}

#[test]
fn ten_thousand_ticks_keep_every_promise_and_end_alike_in_two_processes() {
    if let Ok(seed) = std::env::var(SEED) {
        return println!("hash {}", play(seed.parse().unwrap(), TICKS));
    }
    let mut twin = Command::new(std::env::current_exe().unwrap());
    let twin =
        twin.args(["ten_thousand_ticks", "--nocapture"]).env(SEED, "2027").stdout(Stdio::piped()).spawn().unwrap();
    let (own, twin) = (play(2027, TICKS), twin.wait_with_output().unwrap());
    assert!(String::from_utf8(twin.stdout).unwrap().contains(&format!("hash {own}\n")));
    assert_ne!(play(1, 100), play(2, 100));
}
