//! The time of `Area::tick` with many mobs, under the bundled game's brains and rules: `cargo bench --bench mobs`.
#![allow(clippy::unwrap_used)]

use rand::{RngExt, SeedableRng};
use shaddock::content::Game;
use shaddock_protocol::{AreaId, AreaRequest, KindId, PlayerId, Point, Push, msg};
use shaddock_world::{
    Area, AreaSetup, Character, Dice, SessionId,
    items::{ItemIds, Mint},
    scene::EntityType,
};
use std::{collections::HashSet, fs, time::Instant};

#[path = "../tests/it/game.rs"]
#[allow(dead_code)]
mod game;

const TILE: i32 = 32;
const WARM_UP: u32 = 100;
const TICKS: u32 = 1000;
/// A player and a hunter that outlast the run, so that the fight never thins out.
const ROLES: &str = "[[role]]\nid = 240\nname = 'Oak'\nplayable = true\nmax_hp = 1_000_000_000\nattack = 5\nwalk_speed = 240\n\
    basic_skill = 401\n[[role]]\nid = 591\nname = 'Horde'\nmax_hp = 1_000_000\nattack = 5\nwalk_speed = 190\nbasic_skill = 401\n";

#[derive(Clone, Copy, Default)]
struct Case {
    name: &'static str,
    players: u32,
    awake: u32,
    sleeping: u32,
    /// Every player is sent, in every tick, to a sealed cell and then to the far side of the map.
    hopeless_orders: bool,
}

/// A square field at the density of `roam`, strewn with walls, and beside it a land that nobody sees.
fn write_map(folder: &std::path::Path, case: Case) -> i32 {
    let field = (f64::from(case.players).sqrt() * 6.6) as i32;
    let (columns, far_land) = (field + if case.sleeping > 0 { 400 } else { 0 }, field + 50);
    let is_wall = |x: i32, y: i32| {
        let sealed_cell = (x - 2).abs().max((y - 2).abs()) == 1;
        x == field || sealed_cell || (x % 12 == 8 && y % 12 < 5) || (y % 12 == 9 && x % 12 < 5)
    };
    let tiles: Vec<_> =
        (0..columns * field).map(|i| if is_wall(i % columns, i / columns) { "1" } else { "0" }).collect();
    let rectangle = |class, left: i32, right: i32, mobs: u32| {
        let properties = format!(r#"<property name="mob" value="591"/><property name="cap" value="{mobs}"/>"#);
        let place = format!(r#"x="{}" y="0" width="{}" height="{}""#, left * TILE, (right - left) * TILE, field * TILE);
        if mobs == 0 {
            String::new()
        } else {
            format!(r#"<object id="1" type="{class}" {place}><properties>{properties}</properties></object>"#)
        }
    };
    let objects = [
        rectangle("birth", 0, field, 1),
        rectangle("mobs", 0, field, case.awake),
        rectangle("mobs", far_land, columns, case.sleeping),
    ];
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{columns}" height="{field}" tilewidth="{TILE}" tileheight="{TILE}">
           <tileset firstgid="1" source="meadow.tsx"/>
           <layer name="collision" width="{columns}" height="{field}"><data encoding="csv">{}</data></layer>
           <objectgroup>{}</objectgroup></map>"#,
        tiles.join(","),
        objects.concat()
    );
    fs::write(folder.join("maps/test.tmx"), map).unwrap();
    field * TILE
}

fn set_up(case: Case, dice: &mut Dice) -> (Area, i32) {
    let folder = tempfile::TempDir::new().unwrap();
    game::write_game(folder.path());
    game::edit(&folder.path().join("roles.toml"), |roles| roles + ROLES);
    game::edit(&folder.path().join("mobs.toml"), |mobs| {
        mobs + "[[mob]]\nrole = 591\nbrain = 'hunter'\nsight = 300\nleash = 100_000\n"
    });
    let side = write_map(folder.path(), case);
    let content = Game::load(Some(folder.path())).unwrap_or_else(|faults| panic!("{faults}")).content;
    let mut area =
        Area::new(AreaSetup { content: content.clone(), id: AreaId(1), seed: 1, tick_zero_at: 0.0, max_view_range: 3 });
    let mut ids = ItemIds::default();
    ids.add(1..1 << 40);
    for player in 0..case.players {
        let character =
            Character::create(&content, &format!("player{player}"), KindId(240), &mut Mint { ids: &mut ids, dice })
                .unwrap();
        area.enter(SessionId(player.into()), Character { id: PlayerId(player), ..character }).unwrap();
        area.handle(SessionId(player.into()), None, msg::EnterSceneRequest {}.into());
    }
    (area, side)
}

fn run(case: Case) {
    let mut dice = Dice::seed_from_u64(1);
    let (mut area, side) = set_up(case, &mut dice);
    let players: Vec<_> =
        area.scene().entities().filter(|(_, e)| e.entity_type() == EntityType::Player).map(|(key, _)| key).collect();
    let (mut ticks, mut wholes, mut blows, mut walks, mut fighters) = (Vec::new(), Vec::new(), 0, 0, HashSet::new());
    for tick in 0..WARM_UP + TICKS {
        // Every two seconds or so, a player runs somewhere or turns on a mob beside it.
        let mut orders = Vec::<(usize, AreaRequest)>::new();
        for (index, &key) in players.iter().enumerate() {
            let here = area.scene()[key].position();
            let mut go =
                |x, y| orders.push((index, msg::MoveRequest { path: Vec::new(), to: Some(Point { x, y }) }.into()));
            match dice.random_range(0..40) {
                _ if case.hopeless_orders => {
                    go(2 * TILE, 2 * TILE);
                    go(side - 1 - here.x, side - 1 - here.y);
                }
                0 => go(here.x + dice.random_range(-400..400), here.y + dice.random_range(-400..400)),
                1 => {
                    let mob = area.scene().around(here, 200, EntityType::Mob.into()).next();
                    orders.extend(
                        mob.map(|mob| (index, msg::AttackRequest { target_id: area.scene()[mob].id().0 }.into())),
                    );
                }
                _ => {}
            }
        }
        let started = Instant::now();
        orders.into_iter().for_each(|(player, order)| drop(area.handle(SessionId(player as u64), None, order)));
        let tick_started = Instant::now();
        area.tick();
        let tick_time = tick_started.elapsed();
        let (batch, _commit) = (area.poll_batch().unwrap_or_default(), area.poll_commit());
        area.commit_landed();
        if tick >= WARM_UP {
            ticks.push(tick_time);
            wholes.push(started.elapsed());
            for push in batch.pushes.iter().flatten() {
                match push {
                    Push::OnAttack(blow) => (blows, _) = (blows + 1, fighters.insert(blow.attacker)),
                    Push::OnMove(_) => walks += 1,
                    _ => {}
                }
            }
        }
    }
    let [tick, whole] = [ticks, wholes].map(|mut times| {
        times.sort();
        [50, 99, 100]
            .map(|percent| format!("{:.2}", times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0))
            .join(" / ")
    });
    println!("| {} | {tick} | {whole} | {} | {} | {} |", case.name, blows / TICKS, walks / TICKS, fighters.len());
}

fn main() {
    println!(
        "| Case | Tick p50 / p99 / max, ms | With requests and outputs | Blows a tick | Walks a tick | Struck a blow |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let fight = Case { name: "1,000 players, 10,000 mobs", players: 1000, awake: 10_000, ..Case::default() };
    for case in [
        fight,
        Case { name: "The same, and 100,000 asleep", sleeping: 100_000, ..fight },
        Case { name: "1,000 players, 1,000 mobs", awake: 1000, ..fight },
        Case { name: "100 players, 1,000 mobs", players: 100, awake: 1000, ..fight },
        Case { name: "10,000 mobs, hopeless orders", hopeless_orders: true, ..fight },
    ] {
        run(case);
    }
}
