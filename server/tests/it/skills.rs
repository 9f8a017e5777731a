use crate::{rig::*, stage::*};
use shaddock_protocol::{Push, msg};

const CLEAVE: u32 = 402;
const BASH: u32 = 403;
const SECOND_WIND: u32 = 404;
const DART: u32 = 406;
const AIMED_SHOT: u32 = 407;
const LOB: u32 = 408;

/// Two champions side by side, where players may fight, with no luck in their blows.
fn duel() -> (Stage, u64, u64) {
    let mut stage = Stage::with(&[], |game| {
        edit(&game.join("areas.toml"), |areas| areas + "pvp = true\n");
        edit(&game.join("combat.toml"), |rules| rules.replace("spread_percent = 10", "spread_percent = 0"));
    });
    let (ann, bob) = (stage.enter(CHAMPION, at(1500, 1490)), stage.enter(CHAMPION, at(1520, 1490)));
    (stage, ann, bob)
}

fn damages(stage: &Stage, who: u64) -> Vec<u32> {
    stage.blows(who).iter().map(|blow| blow.result.unwrap().damage).collect()
}

#[test]
fn blows_follow_the_formula_at_the_pace_of_the_basic_skill() {
    let (mut stage, ann, bob) = duel();
    stage.ok(ann, attack(stage.me(bob).entity_id));
    stage.ticks(25);
    // 20 × (1 + √(20 − 4) / 5) / (1 + 4 / 5)^0.33 = 29.65
    assert_eq!((damages(&stage, bob), stage.me(bob).hp), (vec![30; 3], 5000 - 90));
    stage.ok(ann, go(at(1500, 1480)));
    stage.ticks(45);
    assert_eq!((stage.blows(bob).len(), stage.me(bob).hp), (3, 4910));
    stage.ticks(15);
    assert_eq!(stage.me(bob).hp, 5000, "health comes back once it is calm");
}

#[test]
fn players_fight_each_other_only_where_the_area_allows() {
    let mut stage = Stage::new(&[]);
    let (ann, bob) = (stage.enter(CHAMPION, BIRTH), stage.enter(CHAMPION, BIRTH));
    stage.refused(ann, attack(stage.me(bob).entity_id), "cannot fight each other here");
    stage.refused(ann, skill(DART, stage.me(bob).entity_id), "cannot fight each other here");
    stage.ok(ann, skill(CLEAVE, 0));
    assert_eq!(stage.blows(bob), []);
}

#[test]
fn a_skill_needs_range_sight_and_its_cooldown_and_mana_comes_back() {
    let (mut stage, ann, bob) = duel();
    let (far, hidden) = (stage.enter(CHAMPION, at(1200, 1490)), stage.enter(CHAMPION, at(1570, 1490)));
    stage.refused(ann, skill(DART, stage.me(far).entity_id), "too far");
    stage.refused(ann, skill(DART, stage.me(hidden).entity_id), "a wall is in the way");
    stage.refused(ann, skill(405, 0), "always on");
    stage.ok(ann, skill(CLEAVE, 0));
    assert_eq!(stage.blows(ann).iter().map(|blow| blow.target).collect::<Vec<_>>(), [stage.me(bob).entity_id]);
    assert_eq!(stage.me(ann).mp, 188);
    stage.ticks(49);
    stage.refused(ann, skill(CLEAVE, 0), "cooling down");
    stage.ticks(1);
    assert_eq!(stage.me(ann).mp, 200);
    stage.ok(ann, skill(CLEAVE, 0));
}

#[test]
fn a_cast_lands_later_unless_a_move_or_a_stun_interrupts_it() {
    let (mut stage, ann, bob) = duel();
    let (her, him) = (stage.me(ann).entity_id, stage.me(bob).entity_id);
    for interrupter in [ann, bob] {
        stage.ok(ann, skill(LOB, him));
        stage.refused(ann, skill(DART, him), "in the middle of a skill");
        stage.ticks(11);
        if interrupter == ann {
            stage.ok(ann, go(at(1500, 1495)))
        } else {
            stage.ok(bob, skill(BASH, her))
        }
        assert!(
            stage.clients[&bob]
                .pushes
                .iter()
                .rev()
                .take(4)
                .any(|push| matches!(push, Push::OnCast(cast) if cast.interrupted))
        );
        stage.ticks(1);
        assert_eq!((stage.me(bob).hp, stage.me(ann).mp), (5000, 200));
    }
    stage.refused(ann, skill(LOB, him), "stunned");
    stage.ticks(14);
    stage.ok(ann, skill(LOB, him));
    assert_eq!(stage.until(|stage| stage.me(bob).hp < 5000), 12);
    assert_eq!(stage.me(ann).mp, 175);
}

#[test]
fn death_interrupts_a_cast() {
    let (mut stage, ann, _) = duel();
    let frail = stage.enter(FRAIL, at(1510, 1490));
    stage.ok(frail, skill(LOB, stage.me(ann).entity_id));
    stage.ok(ann, skill(401, stage.me(frail).entity_id));
    stage.ticks(20);
    assert_eq!((stage.me(frail).hp, stage.me(ann).hp), (0, 5000));
}

#[test]
fn a_charged_skill_grows_until_it_is_released() {
    let (mut stage, ann, bob) = duel();
    let shot = skill(AIMED_SHOT, stage.me(bob).entity_id);
    stage.ok(ann, shot);
    stage.ticks(9);
    stage.ok(ann, shot);
    stage.ticks(80);
    stage.ok(ann, shot);
    assert_eq!(stage.until(|stage| stage.blows(bob).len() == 2), 20);
    assert_eq!(damages(&stage, bob), [59, 89], "200% at half the charge and 300% at all of it");
}

#[test]
fn buffs_slow_hurt_and_heal_over_time_and_then_end() {
    let (mut stage, ann, bob) = duel();
    stage.ok(ann, skill(DART, stage.me(bob).entity_id));
    let seen = |stage: &Stage| {
        stage.clients[&ann].mirror.player("p2").map(|bob| (bob.entity.walk_speed, bob.entity.buffs.clone()))
    };
    assert_eq!(seen(&stage), Some((180, vec![2])));
    stage.ticks(50);
    assert_eq!((damages(&stage, ann), seen(&stage)), (vec![18, 9, 9, 9, 9, 9], Some((240, vec![]))));
    stage.ok(bob, skill(SECOND_WIND, 0));
    assert_eq!(stage.until(|stage| stage.me(bob).hp == 5000), 25);
}

#[test]
fn passives_count_while_known_and_blows_can_miss() {
    let (mut stage, ann, bob) = duel();
    assert_eq!((stage.me(bob).defence_value, stage.me(bob).dodge_rate), (4, 0));
    let nimble = stage.enter(NIMBLE, at(1510, 1490));
    assert_eq!(stage.me(nimble).dodge_rate, 44 + 6);
    stage.ok(ann, attack(stage.me(nimble).entity_id));
    stage.ticks(1000);
    let misses = stage.blows(ann).iter().filter(|blow| blow.result.unwrap().result == 3).count();
    assert!((35..65).contains(&misses), "{misses} of 100");
}

#[test]
fn experience_is_shared_by_damage_and_levels_bring_points_to_spend() {
    let mut stage = Stage::new(&[zone(BOSS, at(600, 600), &[])]);
    let (boss, ann, bob) = (stage.mobs()[0], stage.enter(CHAMPION, at(620, 600)), stage.enter(CHAMPION, at(620, 600)));
    let idle = stage.enter(CHAMPION, at(1000, 600));
    let upgrade = msg::UpgradeSkillRequest { skill_id: CLEAVE };
    stage.refused(ann, upgrade, "needs level 3");
    stage.ok(ann, attack(boss));
    stage.ok(bob, skill(401, boss));
    stage.until(|stage| stage.mobs().is_empty());
    let [hers, his, none] = [ann, bob, idle].map(|who| stage.clients[&who].belongings.count(EXPERIENCE));
    assert!((400..=401).contains(&(hers + his)) && (5..15).contains(&his) && none == 0, "{hers} and {his}");

    let upgraded = stage.clients[&ann]
        .pushes
        .iter()
        .find_map(|push| if let Push::OnUpgrade(stats) = push { Some(*stats) } else { None });
    assert_eq!(upgraded.map(|s| (s.level, s.skill_point, s.max_hp, s.next_level_exp)), Some((2, 1, 6500, 300)));
    assert_eq!((stage.me(ann).hp, stage.clients[&idle].mirror.player("p1").unwrap().entity.level), (6500, 2));
}

#[test]
fn relogging_dodges_no_pulse_and_brings_no_early_calm() {
    let (mut stage, ann, mut bob) = duel();
    stage.ok(ann, skill(DART, stage.me(bob).entity_id));
    for _ in 0..12 {
        stage.ticks(6);
        bob = stage.relog(bob);
    }
    stage.ticks(20);
    assert_eq!(stage.me(bob).hp, 5000 - 18 - 5 * 9);
}

#[test]
fn a_share_of_the_spoils_outlasts_a_relog_and_goes_to_nobody_else() {
    let mut stage = Stage::new(&[zone(BOAR, at(600, 600), &[])]);
    let (boar, [ann, bob, eve]) = (stage.mobs()[0], [(); 3].map(|()| stage.enter(CHAMPION, at(620, 600))));
    for who in [bob, eve] {
        stage.ok(who, skill(CLEAVE, 0));
    }
    stage.ok(ann, attack(boar));
    stage.area.leave(shaddock_world::SessionId(eve));
    let bob = stage.relog(bob);
    stage.until(|stage| stage.mobs().is_empty());
    let [hers, his] = [ann, bob].map(|who| stage.clients[&who].belongings.count(EXPERIENCE));
    assert!((22..28).contains(&hers) && (9..13).contains(&his), "{hers} and {his} of 45");
}
