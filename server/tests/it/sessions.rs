use crate::rig::*;
use futures_util::future::join_all;
use shaddock_bots::{Bot, BotError, Wire};
use shaddock_protocol::{Dialect, Push, msg, package::PackageType};
use std::time::Duration;

#[tokio::test]
async fn a_second_login_kicks_the_first_and_carries_on_where_it_stood() {
    let rig = Rig::start().await;
    let (mut first, ticket) = rig.player_and_ticket("twice", Dialect::Stock).await;
    first.go_to(at(1450, 1470)).await.unwrap();
    let second = rig.resume(&ticket).await.unwrap();
    assert_kicked(first.until_closed().await, "somewhere else");
    assert_eq!(second.position(), at(1450, 1470));
    assert!(second.mirror.entities.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn however_logins_and_closes_interleave_there_is_one_session_and_one_entity() {
    let rig = Rig::start().await;
    let mut witness = rig.player("witness", Dialect::Native).await;
    let (_, ticket) = rig.player_and_ticket("contested", Dialect::Native).await;
    for round in 0..12 {
        // Some hang up at once, at each stage of entering; the others stay until they are kicked.
        let login = async |index: usize| {
            let mut bot = Bot::connect(&rig.site, Dialect::ALL[index % 2]).await.unwrap();
            let entry = msg::EntryRequest { token: ticket.token.clone() };
            match (index + round) % 4 {
                0 => return bot.notify(entry).await.map(|()| None),
                1 => bot.notify(entry).await?,
                _ => drop(bot.request(entry).await?),
            }
            bot.enter_scene().await?;
            assert!(bot.mirror.player("contested").is_none());
            Ok(((index + round) % 4 != 2).then_some(bot))
        };
        let mut staying: Vec<_> = join_all((0..8).map(login)).await.into_iter().flatten().flatten().collect();
        let mut last = loop {
            // A login that has hung up may still be on its way, and kick this one.
            match rig.resume(&ticket).await {
                Err(BotError::Kicked(_)) => {}
                outcome => break outcome.unwrap(),
            }
        };
        for earlier in &mut staying {
            assert_kicked(earlier.until_closed().await, "somewhere else");
        }
        last.wire.socket.close(None).await.ok();
    }

    let last = rig.resume(&ticket).await.unwrap();
    let (id, mut copies) = (last.mirror.me.entity_id, 0);
    let count = |push: &Push| {
        match push {
            Push::OnAddEntities(added) => copies += added.player.len(),
            Push::OnRemoveEntities(removed) => copies -= removed.entities.len(),
            _ => {}
        }
        assert!(copies <= 1, "two entities at once");
        matches!(push, Push::OnAddEntities(added) if added.player[0].entity_id == id).then_some(())
    };
    witness.until_push(count).await.unwrap();
    assert_eq!(rig.metric("sessions").await, 2.0);
}

#[tokio::test]
async fn only_those_who_saw_a_player_hear_it_leave() {
    let rig = Rig::start().await;
    let (mut near, mut far) = (rig.player("near", Dialect::Stock).await, rig.player("far", Dialect::Native).await);
    far.request(msg::ChangeViewRequest { width: 600.0, height: 600.0, types: vec!["mob".into()] }).await.unwrap();
    far.until(|mirror| mirror.entities.is_empty()).await.unwrap();
    let leaver = rig.player("leaver", Dialect::Native).await;
    let id = leaver.mirror.me.id;
    drop(leaver);

    let left = near.until_push(|push| if let Push::OnUserLeave(left) = push { Some(*left) } else { None }).await;
    assert_eq!(left.unwrap(), msg::UserLeave { code: 200, player_id: id });
    near.until(|mirror| mirror.player("leaver").is_none()).await.unwrap();
    far.request(msg::TimeSyncRequest::default()).await.unwrap();
    assert!(!far.take_pushes().iter().any(|push| matches!(push, Push::OnUserLeave(_))));
}

#[tokio::test]
async fn requests_out_of_turn_say_what_comes_first() {
    let rig = Rig::start().await;
    let token = rig.site.guest().await.unwrap().token;
    let mut bot = Bot::connect(&rig.site, Dialect::Native).await.unwrap();
    let create = msg::CreatePlayerRequest { name: "eager".into(), role_id: 210 };
    assert_refused(bot.enter_scene().await, 500, "call entry first");
    assert_refused(bot.request(create.clone()).await, 500, "call entry first");
    bot.request(msg::EntryRequest { token: token.clone() }).await.unwrap();
    assert_refused(bot.request(msg::EntryRequest { token }).await, 500, "already");
    assert_refused(bot.enter_scene().await, 500, "call createPlayer first");
    bot.request(create).await.unwrap();
    assert_refused(bot.head_for(BIRTH).await, 500, "call enterScene first");
}

#[tokio::test]
async fn query_entry_names_the_address_the_client_came_by_or_the_public_one() {
    let ask = async |rig: &Rig| {
        let answer = Bot::connect(&rig.site, Dialect::Stock).await.unwrap().request(msg::QueryEntryRequest {}).await;
        answer.map(|answer| format!("{}:{}", answer.host, answer.port)).unwrap()
    };
    let direct = Rig::start().await;
    assert_eq!(ask(&direct).await, direct.server.address().to_string());
    let proxied = Rig::with(|settings| settings.public_address = "play.example.com:443".parse().ok()).await;
    assert_eq!(ask(&proxied).await, "play.example.com:443");
}

#[tokio::test]
async fn the_ack_and_every_heartbeat_get_a_heartbeat_and_silence_gets_a_close() {
    let rig = Rig::with(|settings| settings.login_seconds = n(1000)).await;
    let mut wire = Wire::open(&rig.site).await.unwrap();
    assert_eq!(wire.shake_hands(Dialect::Stock).await.unwrap().heartbeat, 30);
    for _ in 0..3 {
        assert_eq!(wire.receive().await.unwrap(), PackageType::Heartbeat.empty()[..]);
        skip(Duration::from_secs(50)).await;
        wire.send(PackageType::Heartbeat.empty()).await.unwrap();
    }
    wire.receive().await.unwrap();
    skip(Duration::from_secs(61)).await;
    assert_kicked(wire.receive().await.unwrap_err(), "No heartbeat");
}

#[tokio::test]
async fn ticks_keep_to_the_clock_however_late_each_one_starts() {
    let rig = Rig::start().await;
    let mut bot = rig.player("timekeeper", Dialect::Native).await;
    for _ in 0..100 {
        skip(Duration::from_millis(137)).await;
    }
    let mut now = async || {
        let answer = bot.request(msg::TimeSyncRequest { client_time: 7.5 }).await.unwrap();
        assert_eq!(answer.client_time, 7.5);
        (answer.server_time, bot.request(msg::EnterSceneRequest {}).await.unwrap())
    };
    let ((before, scene), (after, _)) = (now().await, now().await);
    let tick_at = |time: f64| ((time - scene.tick_zero_at) / 100.0) as u32;
    assert!(scene.tick >= 137 && (tick_at(before) - 1..=tick_at(after)).contains(&scene.tick), "tick {}", scene.tick);
}

#[tokio::test]
async fn a_save_with_a_stale_epoch_lands_nothing_and_the_area_starts_again() {
    let rig = Rig::start().await;
    let (mut usurped, _) = rig.player_and_ticket("usurped", Dialect::Native).await;
    let (mut bystander, ticket) = rig.player_and_ticket("bystander", Dialect::Native).await;
    rig.sql("UPDATE characters SET epoch = epoch + 1 WHERE name_key = 'usurped'").await;
    usurped.head_for(at(1400, 1400)).await.unwrap();
    bystander.head_for(at(1400, 1400)).await.unwrap();
    skip(Duration::from_secs(6)).await;
    assert_kicked(bystander.until_closed().await, "start again");
    assert_kicked(usurped.until_closed().await, "start again");
    let back = rig.resume(&ticket).await.unwrap();
    assert_eq!(back.position(), BIRTH);
    assert!(back.mirror.entities.is_empty());
}
