use crate::{rig::*, stage::*};
use shaddock_protocol::{Point, Push, msg};
use shaddock_world::{map::distance, scene::EntityType};

#[test]
fn a_hunter_notices_chases_round_a_wall_and_goes_home_whole_beyond_its_leash() {
    let mut stage = Stage::new(&[zone(BOAR, at(1600, 1490), &[])]);
    let (boar, who) = (stage.mobs()[0], stage.enter(CHAMPION, BIRTH));
    stage.ticks(20);
    assert!(stage.blows(who).is_empty(), "it cannot see through the wall");

    stage.ok(who, go(at(1600, 1380)));
    stage.until(|stage| !stage.blows(who).is_empty());
    let home = stage.position(boar);
    stage.ok(who, skill(401, boar));
    stage.ok(who, go(at(1500, 1520)));
    stage.until(|stage| stage.position(boar).x < 1540 && stage.position(boar).y > 1440);

    stage.ok(who, go(at(400, 1490)));
    stage.until(|stage| stage.entity(boar).unwrap().remaining_path().last().unwrap().x > 1540);
    assert!(distance(stage.position(boar), home) < 700);
    stage.refused(who, attack(boar), "on its way home");
    stage.until(|stage| stage.entity(boar).is_some_and(|boar| boar.looks.hp == Some(boar.looks.max_hp)));
    assert!(stage.position(boar).x > 1540);
}

#[test]
fn the_most_hated_is_the_target() {
    let mut stage = Stage::new(&[zone(BOAR, at(600, 600), &[("level", "30")])]);
    let (boar, first) = (stage.mobs()[0], stage.enter(CHAMPION, at(620, 600)));
    stage.until(|stage| !stage.blows(first).is_empty());
    let second = stage.enter(CHAMPION, stage.position(boar));
    stage.ok(second, skill(401, boar));
    stage.ticks(15);
    assert_eq!(stage.blows(first).last().unwrap().target, stage.me(second).entity_id);
    stage.area.leave(shaddock_world::SessionId(second));
    stage.ticks(15);
    assert_eq!(stage.blows(first).last().unwrap().target, stage.me(first).entity_id);
}

#[test]
fn a_grazer_only_runs_and_a_kiter_keeps_its_distance() {
    let mut stage = Stage::new(&[zone(HARE, at(600, 600), &[("level", "30")]), zone(HORNET, at(2400, 2400), &[])]);
    let (hare, hornet) = (stage.mobs()[0], stage.mobs()[1]);
    let (bully, victim) = (stage.enter(CHAMPION, at(620, 600)), stage.enter(CHAMPION, at(2420, 2400)));
    stage.ok(bully, skill(401, hare));
    stage.ticks(30);
    assert!(distance(stage.position(hare), at(620, 600)) > 140 && stage.blows(bully).len() == 1);
    assert!((150..=220).contains(&distance(stage.position(hornet), at(2420, 2400))));
    assert!(stage.blows(victim).iter().all(|blow| blow.skill_id == 451) && stage.blows(victim).len() >= 2);
}

#[test]
fn a_pack_is_peaceful_until_one_calls_the_others() {
    let mut stage = Stage::new(&[zone(JACKAL, at(600, 600), &[("cap", "3")]), zone(JACKAL, at(1200, 600), &[])]);
    let (pack, who) = (stage.mobs(), stage.enter(CHAMPION, at(620, 600)));
    stage.ticks(10);
    assert!(stage.blows(who).is_empty());
    stage.ok(who, skill(401, pack[0]));
    stage.ticks(30);
    let has_struck = |mob| stage.blows(who).iter().any(|blow| blow.attacker == mob);
    assert_eq!(pack.into_iter().map(has_struck).collect::<Vec<_>>(), [true, true, true, false]);
}

#[test]
fn the_boss_slams_in_its_second_phase_and_rages_in_its_third() {
    let mut stage = Stage::new(&[zone(BOSS, at(600, 600), &[])]);
    let (boss, who) = (stage.mobs()[0], stage.enter(CHAMPION, at(620, 600)));
    stage.ok(who, attack(boss));
    let health = |stage: &Stage| stage.entity(boss).unwrap().looks.hp.unwrap() * 100 / 1200;
    stage.until(|stage| {
        stage.clients[&who].pushes.iter().any(|push| matches!(push, Push::OnCast(cast) if cast.skill_id == 452))
    });
    assert!((50..60).contains(&health(&stage)));
    stage.until(|stage| stage.me(who).buffs == [1]);
    stage.refused(who, go(BIRTH), "stunned");
    stage.until(|stage| stage.entity(boss).unwrap().looks.buffs == [4]);
    assert!((20..30).contains(&health(&stage)));
    stage.until(|stage| stage.mobs().is_empty());
    assert!(stage.clients[&who].mirror.ground().any(|loot| (loot.kind_id, loot.count) == (COIN.0, 200)));
}

#[test]
fn a_zone_refills_to_its_cap_a_few_at_a_time() {
    let mut stage = Stage::new(&[zone(DUMMY, at(600, 600), &[("cap", "5")])]);
    let who = stage.enter(CHAMPION, at(600, 600));
    stage.ok(who, skill(402, 0));
    let counts = [49, 1, 50, 200].map(|ticks| {
        stage.ticks(ticks);
        stage.mobs().len()
    });
    assert_eq!(counts, [0, 3, 5, 5]);
}

#[test]
fn a_mob_sleeps_while_nobody_is_near() {
    let mut stage = Stage::new(&[zone(HARE, at(2700, 2700), &[])]);
    let (hare, who) = (stage.mobs()[0], stage.enter(CHAMPION, at(300, 300)));
    let stirs = |stage: &mut Stage| {
        (0..200).filter(|_| (stage.ticks(1), stage.entity(hare).unwrap().is_walking()).1).count() > 0
    };
    assert!(!stirs(&mut stage));
    stage.ok(who, go(at(2300, 2300)));
    stage.ticks(100);
    assert!(stirs(&mut stage));
    stage.ok(who, go(at(300, 300)));
    stage.ticks(100);
    assert!(!stirs(&mut stage));
}

#[test]
fn patrols_are_single_looped_waiting_or_composite() {
    let route = |name, mode, rest, shape: &str| {
        object("patrol", at(600, 600), &[("mode", mode), ("rest_ms", rest)], shape)
            .replace("type=", &format!("name=\"{name}\" type="))
    };
    let line = r#"<polyline points="100,0 100,100"/>"#;
    // Where the mob stops in half a minute, and for how many ticks the longest finished stop lasts.
    let stops = |patrol| {
        let routes = [
            route("once", "single", "0", line),
            route("round", "loop", "0", line),
            route("pause", "wait", "8000", "<point/>"),
        ];
        let mut stage = Stage::new(&[&routes[..], &[zone(HARE, at(600, 600), &[("patrol", patrol)])]].concat());
        let (hare, mut stops) = (stage.mobs()[0], Vec::<(Point, u32)>::new());
        stage.enter(CHAMPION, at(300, 300));
        for _ in 0..300 {
            stage.ticks(1);
            match (stage.entity(hare).unwrap(), stops.last_mut()) {
                (hare, _) if hare.is_walking() => {}
                (hare, Some((place, ticks))) if *place == hare.position() => *ticks += 1,
                (hare, _) => stops.push((hare.position(), 1)),
            }
        }
        (
            stops.iter().map(|&(place, _)| place).collect::<Vec<_>>(),
            stops.iter().rev().skip(1).map(|&(_, ticks)| ticks).max(),
        )
    };
    let (start, a, b) = (at(600, 600), at(700, 600), at(700, 700));
    assert_eq!(stops("once").0, [start, a, b]);
    assert_eq!(stops("pause").0, [start]);
    let (looped, composite) = (stops("round"), stops("once, pause"));
    assert!(looped.0.starts_with(&[start, a, b, a, b]) && looped.1 < Some(15), "{looped:?}");
    assert!(composite.0.starts_with(&[start, a, b, a, b]) && composite.1 > Some(80), "{composite:?}");
}

#[test]
fn a_player_walks_into_range_to_pick_up_and_to_talk() {
    let mut stage =
        Stage::new(&[zone(DUMMY, at(1700, 1490), &[]), object("npc", at(1100, 1490), &[("npc", "601")], "<point/>")]);
    let (dummy, keeper, who) = (stage.mobs()[0], stage.all(EntityType::Npc)[0], stage.enter(CHAMPION, BIRTH));
    stage.ok(who, attack(dummy));
    stage.until(|stage| stage.mobs().is_empty());
    stage.ok(who, msg::NpcTalkRequest { target_id: keeper });
    stage.until(
        |stage| matches!(stage.clients[&who].pushes.last(), Some(Push::OnNpcTalk(talk)) if !talk.npcword.is_empty()),
    );
    assert!((70..=100).contains(&distance(stage.position(stage.me(who).entity_id), at(1100, 1490))));

    let herb = stage.all(EntityType::Item)[0];
    assert!(
        matches!(stage.ask(who, msg::PickItemRequest { target_id: herb }), shaddock_protocol::Response::PickItemResponse(r) if r.walking)
    );
    stage.until(|stage| stage.clients[&who].belongings.count(HERB) == 1);
}

#[test]
fn a_mob_that_falls_asleep_stops_and_one_that_turns_for_home_gets_there() {
    let mut stage = Stage::new(&[
        zone(BOAR, at(300, 300), &[("patrol", "far")]),
        object("patrol", at(2900, 300), &[], "<point/>").replace("type=", "name='far' type="),
    ]);
    let (boar, who) = (stage.mobs()[0], stage.enter(CHAMPION, at(300, 900)));
    stage.until(|stage| stage.clients[&who].mirror.entities.is_empty());
    stage.ticks(5);
    assert!(!stage.entity(boar).unwrap().is_walking());

    let quitter = "[[brain]]\nname = 'none'\ntree.sequence = [{ if = 'has_target' }, { do = { flee = 200 } }, { do = 'go_home' }]\n";
    let mut stage = Stage::with(&[zone(HARE, at(600, 600), &[])], |game| {
        edit(&game.join("brains.toml"), |brains| {
            brains.replace("[[brain]]\nname = 'none'\ntree.do = 'forget'\n", quitter)
        });
        edit(&game.join("mobs.toml"), |mobs| mobs.replace("grazer", "none"));
    });
    let (hare, who) = (stage.mobs()[0], stage.enter(CHAMPION, at(620, 600)));
    stage.ok(who, skill(401, hare));
    stage.ticks(50);
    stage.ok(who, skill(401, hare));
}
