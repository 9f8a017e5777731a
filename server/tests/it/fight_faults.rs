//! The faults of Lord of Pomelo's fights, and a hunter, over real sockets.

use crate::rig::*;
use shaddock_bots::{Bot, BotError};
use shaddock_protocol::{Dialect, EntityId, KindId, Push, msg};
use std::{path::Path, time::Duration};

const CLEAVE: KindId = KindId(402);

async fn arena(objects: &[String], adjust: impl FnOnce(&Path)) -> Rig {
    Rig::with(|settings| {
        let game = settings.content.as_deref().unwrap();
        place(game, objects);
        adjust(game);
    })
    .await
}

fn first(bot: &Bot, entity_type: &str) -> EntityId {
    bot.mirror.of_type(entity_type).next().unwrap().0
}

fn allow_duels(game: &Path) {
    edit(&game.join("areas.toml"), |areas| areas + "pvp = true\n");
}

fn rule(game: &Path, from: &str, to: &str) {
    edit(&game.join("combat.toml"), |rules| rules.replace(from, to));
}

#[tokio::test]
async fn fault_7_the_connection_alone_says_who_uses_a_skill() {
    let rig = Rig::start().await;
    let (mut victim, _) = rig.player_as(CHAMPION, "victim", Dialect::Native).await;
    let (mut forger, _) = rig.player_as(CHAMPION, "forger", Dialect::Stock).await;
    let body = format!(r#"{{"playerId":{},"skillId":402}}"#, victim.mirror.me.id);
    assert_eq!(raw_json(&mut forger, "area.fightHandler.useSkill", &body).await["code"], 200);
    assert_refused(forger.use_skill(CLEAVE, None).await, 500, "cooling down");
    victim.use_skill(CLEAVE, None).await.unwrap();
}

#[tokio::test]
async fn faults_8_and_31_a_skill_without_mana_or_learning_is_refused_and_costs_nothing() {
    let rig = Rig::start().await;
    let (mut bot, _) = rig.player_as(NIMBLE, "dry", Dialect::Stock).await;
    assert_refused(bot.use_skill(CLEAVE, None).await, 500, "not enough mana");
    assert_refused(bot.use_skill(KindId(404), None).await, 500, "not learnt");
    assert_refused(bot.use_skill(KindId(999_999), None).await, 500, "not learnt");
    bot.enter_scene().await.unwrap();
    assert_eq!(bot.mirror.vitals.cooldowns, []);
}

#[tokio::test]
async fn fault_9_loot_is_reserved_then_free() {
    let rig = arena(&[zone(DUMMY, BIRTH, &[("refill_seconds", "999")])], |_| {}).await;
    let (mut earner, mut thief) =
        (rig.player("earner", Dialect::Stock).await, rig.player("thief", Dialect::Native).await);
    assert!(earner.fight(first(&earner, "mob")).await.unwrap());
    thief.until(|mirror| mirror.ground().count() == 2).await.unwrap();
    let (herb, tunic) = (first(&thief, "item"), first(&thief, "equipment"));
    assert_refused(thief.pick(herb).await, 500, "reserved");
    earner.pick(herb).await.unwrap();
    skip(Duration::from_secs(15)).await;
    thief.go_to(BIRTH).await.unwrap();
    let (hers, his) = tokio::join!(earner.pick(tunic), thief.pick(tunic));
    assert!(hers.is_ok() != his.is_ok());
    assert_eq!(earner.belongings.count(TUNIC) + thief.belongings.count(TUNIC), 3);
}

#[tokio::test]
async fn fault_10_what_is_out_of_view_is_refused_like_what_does_not_exist() {
    let far = at(2900, 2900);
    let rig = arena(&[zone(DUMMY, far, &[]), object("npc", far, &[("npc", "601")], "<point/>")], |_| {}).await;
    let mut bot = rig.player("seer", Dialect::Stock).await;
    let mut dropper = rig.player("dropper", Dialect::Native).await;
    dropper.drop_item(own(&dropper, COIN), 1).await.unwrap();
    let coin = on_the_ground(&mut bot).await;
    bot.request(msg::ChangeViewRequest { width: 600.0, height: 600.0, types: vec!["mob".into(), "npc".into()] })
        .await
        .unwrap();
    bot.until(|mirror| mirror.entities.is_empty()).await.unwrap();
    let mut answers = async |id| {
        let outcomes: [Result<_, BotError>; 3] =
            [bot.attack(id).await, bot.pick(id).await, bot.talk(id).await.map(drop)];
        outcomes.map(refusal)
    };
    let for_nothing = answers(EntityId(9999)).await;
    for unseen in [EntityId(1), EntityId(2), coin] {
        assert_eq!(answers(unseen).await, for_nothing);
    }
}

#[tokio::test]
async fn faults_28_and_30_levels_cap_cleanly_and_an_upgrade_is_saved_with_its_point() {
    let rich =
        |game: &Path| edit(&game.join("mobs.toml"), |mobs| mobs.replace("experience = 10\n", "experience = 900_000\n"));
    let rig = arena(&[zone(DUMMY, BIRTH, &[("cap", "3"), ("level", "100")])], |game| {
        rich(game);
        rule(game, "growth_percent = 30", "growth_percent = 0");
    })
    .await;
    let (mut bot, ticket) = rig.player_and_ticket("prodigy", Dialect::Stock).await;
    assert_refused(bot.learn(KindId(403)).await, 500, "needs level 2");
    assert_refused(bot.learn(KindId(406)).await, 500, "cannot learn");
    bot.learn(CLEAVE).await.unwrap();
    assert_refused(bot.learn(CLEAVE).await, 500, "already");
    bot.use_skill(CLEAVE, None).await.unwrap();
    bot.until(|mirror| mirror.me.level == 100).await.unwrap();

    bot.upgrade(CLEAVE).await.unwrap();
    // The second upgrade is applied, but its commit is thrown away.
    rig.sql("UPDATE characters SET epoch = epoch + 1").await;
    assert_kicked(bot.upgrade(CLEAVE).await.unwrap_err(), "start again");
    let mut bot = rig.resume(&ticket).await.unwrap();
    let me = &bot.mirror.me;
    assert_eq!((me.level, me.skill_point, me.experience, me.next_level_exp), (100, 98, 0, 0));
    assert_eq!(
        (bot.belongings.count(EXPERIENCE), bot.belongings.get(own(&bot, CLEAVE)).unwrap().numbers["level"]),
        (980_100, 2)
    );
    bot.upgrade(CLEAVE).await.unwrap();
    assert_refused(bot.upgrade(CLEAVE).await, 500, "last level");
}

#[tokio::test]
async fn fault_29_cooldowns_buffs_and_death_outlast_a_relog() {
    let rig = arena(&[], allow_duels).await;
    let (mut killer, hers) = rig.player_as(CHAMPION, "killer", Dialect::Native).await;
    let (mut frail, his) = rig.player_as(FRAIL, "frail", Dialect::Stock).await;
    frail.use_skill(KindId(406), Some(entity(&killer))).await.unwrap();
    killer.use_skill(CLEAVE, None).await.unwrap();
    let blow = frail.until_push(|push| {
        if let Push::OnAttack(blow @ msg::Attack { skill_id: 402, .. }) = push { Some(*blow) } else { None }
    });
    assert_eq!(blow.await.map(|blow| (blow.result.unwrap().result, blow.revive_time)).unwrap(), (2, 5000));

    let (mut killer, mut frail) = (rig.resume(&hers).await.unwrap(), rig.resume(&his).await.unwrap());
    assert_refused(killer.use_skill(CLEAVE, None).await, 500, "cooling down");
    assert!(killer.mirror.me.buffs == [2] && killer.mirror.me.mp < 200);
    assert!(frail.mirror.me.hp == 0 && frail.mirror.vitals.revives_at > 0);
    assert_refused(frail.head_for(at(1400, 1400)).await, 500, "dead");
    assert_refused(frail.sort("default").await, 500, "dead");
    skip(Duration::from_secs(5)).await;
    for bot in [&mut frail, &mut killer] {
        let revival = bot.until_push(|push| if let Push::OnRevive(revival) = push { Some(*revival) } else { None });
        assert_eq!(revival.await.map(|revival| (revival.hp, at(revival.x, revival.y))).unwrap(), (5, BIRTH));
    }
}

#[tokio::test]
async fn faults_32_and_33_one_who_sees_only_the_victim_sees_it_go_and_its_loot_come() {
    let rig = arena(
        &[zone(DUMMY, BIRTH, &[("refill_seconds", "999")]), object("npc", BIRTH, &[("npc", "601")], "<point/>")],
        |_| {},
    )
    .await;
    let mut killer = rig.player("killer", Dialect::Native).await;
    let mut watchers = [rig.player("stock", Dialect::Stock).await, rig.player("native", Dialect::Native).await];
    for watcher in &mut watchers {
        let types = ["mob", "npc", "item", "equipment"].map(String::from).into();
        watcher.request(msg::ChangeViewRequest { width: 600.0, height: 600.0, types }).await.unwrap();
        watcher.until(|mirror| mirror.entities.len() == 2).await.unwrap();
    }
    killer.fight(first(&killer, "mob")).await.unwrap();
    for watcher in &mut watchers {
        watcher.until_push(|push| matches!(push, Push::OnAttack(_)).then_some(())).await.unwrap();
        watcher.until(|mirror| mirror.ground().count() == 2).await.unwrap();
        let picture = |bot: &Bot| {
            bot.mirror.entities.values().map(|seen| (seen.entity_type, seen.entity.clone())).collect::<Vec<_>>()
        };
        let pushed = picture(watcher);
        assert_eq!(
            pushed.iter().map(|(entity_type, _)| *entity_type).collect::<Vec<_>>(),
            ["npc", "item", "equipment"]
        );
        watcher.enter_scene().await.unwrap();
        assert_eq!(picture(watcher), pushed);
    }
}

#[tokio::test]
async fn a_level_shows_nowhere_before_its_commit() {
    let rig =
        arena(&[zone(DUMMY, BIRTH, &[])], |game| rule(game, "experience_base = 100", "experience_base = 10")).await;
    let (mut bot, mut witness) =
        (rig.player("climber", Dialect::Native).await, rig.player("witness", Dialect::Stock).await);
    let stall = rig.stall_database().await;
    assert!(bot.fight(first(&bot, "mob")).await.unwrap());
    bot.enter_scene().await.unwrap();
    witness.enter_scene().await.unwrap();
    assert_eq!(
        (bot.mirror.me.level, bot.mirror.me.skill_point, witness.mirror.player("climber").unwrap().entity.level),
        (1, 0, 1)
    );
    drop(stall);
    bot.until(|mirror| mirror.me.level == 2).await.unwrap();
    witness.until(|mirror| mirror.player("climber").unwrap().entity.level == 2).await.unwrap();
}

#[tokio::test]
async fn a_hunter_levels_up_and_loots_unaided() {
    let zones = [zone(DUMMY, at(1300, 1490), &[]), zone(DUMMY, at(1300, 1300), &[])];
    let rig = arena(&zones, |game| rule(game, "experience_base = 100", "experience_base = 20")).await;
    let mut bot = rig.player("hunter", Dialect::Native).await;
    for _ in 0..2 {
        assert_eq!(bot.hunt().await.unwrap(), Some(true));
    }
    bot.until(|mirror| mirror.me.level == 2).await.unwrap();
    assert_eq!(bot.belongings.count(HERB), 2);
}
