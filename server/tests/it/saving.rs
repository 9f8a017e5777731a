use crate::{process::*, rig::*, trade};
use shaddock::Server;
use shaddock_bots::Bot;
use shaddock_protocol::{Dialect, Push, msg};
use std::{fs, time::Duration};
use tempfile::TempDir;

fn states_value(push: &Push) -> bool {
    matches!(push, Push::OnItemChanges(_) | Push::OnRemoveItem(_) | Push::OnPickItem(_) | Push::OnStats(_))
}

#[tokio::test]
async fn while_the_database_stalls_the_world_moves_on_and_confirmations_wait() {
    let rig = Rig::start().await;
    let (mut bot, ticket) = rig.player_and_ticket("patient", Dialect::Native).await;
    let mut other = rig.player("other", Dialect::Stock).await;
    let stall = rig.stall_database().await;

    bot.notify(msg::DropItemRequest { item_id: own(&bot, COIN).0, count: Some(30) }).await.unwrap();
    let coins = on_the_ground(&mut other).await;
    other.notify(msg::PickItemRequest { target_id: coins.0 }).await.unwrap();
    other.walk(&[at(1400, 1400)]).await.unwrap();
    bot.until_push(|push| matches!(push, Push::OnMove(_)).then_some(())).await.unwrap();
    other.until(|mirror| mirror.ground().next().is_none()).await.unwrap();
    assert!(!other.take_pushes().iter().any(states_value));
    assert_eq!((bot.belongings.count(COIN), other.belongings.count(COIN)), (100, 100));

    skip(Duration::from_secs(6)).await;
    assert_refused(bot.use_item(own(&bot, POTION)).await, 503, "the database is behind");
    assert_refused(bot.cancel_trade().await, 500, "not trading");
    bot.walk(&[at(1450, 1450)]).await.unwrap();

    drop(stall);
    bot.until_bot(|bot| bot.belongings.count(COIN) == 70).await.unwrap();
    other.until_bot(|bot| bot.belongings.count(COIN) == 130).await.unwrap();
    bot.use_item(own(&bot, POTION)).await.unwrap();
    let back = rig.restart().await.resume(&ticket).await.unwrap();
    assert_eq!([COIN, POTION].map(|kind| back.belongings.count(kind)), [70, 4]);
}

#[tokio::test]
async fn a_read_waits_for_the_changes_before_it() {
    let rig = Rig::start().await;
    let mut bot = rig.player("reader", Dialect::Stock).await;
    let stall = rig.stall_database().await;
    bot.notify(msg::UseItemRequest { item_id: own(&bot, POTION).0 }).await.unwrap();
    bot.wire.send(raw_request("area.bagHandler.list", b"{}")).await.unwrap();
    bot.wire.send(raw_request("area.playerHandler.changeView", br#"{"width":1,"height":1}"#)).await.unwrap();
    assert_eq!(next_json(&mut bot).await["range"], 1);
    drop(stall);
    assert_eq!(next_json(&mut bot).await["bags"][0]["items"][0]["count"], 4);
}

#[tokio::test]
async fn half_a_trade_never_lands() {
    let rig = Rig::start().await;
    let (mut ann, hers) = rig.player_and_ticket("ann", Dialect::Native).await;
    let (mut bob, his) = rig.player_and_ticket("bob", Dialect::Native).await;
    let offer = [(own(&ann, COIN), 100)];
    trade::open(&mut ann, &mut bob).await.unwrap();
    trade::agree(&mut ann, &offer, &mut bob, &[]).await.unwrap();
    rig.sql("UPDATE characters SET epoch = epoch + 1 WHERE name_key = 'ann'").await;
    assert_kicked(bob.confirm().await.unwrap_err(), "start again");
    for ticket in [hers, his] {
        assert_eq!(rig.resume(&ticket).await.unwrap().belongings.count(COIN), 100);
    }
}

#[tokio::test]
async fn stopping_fails_if_not_everyone_can_be_saved() {
    let rig = Rig::start().await;
    let mut bot = rig.player("unsaved", Dialect::Native).await;
    let _stall = rig.stall_database().await;
    let wait_it_out = async {
        assert_kicked(bot.until_closed().await, "shutting down");
        skip(Duration::from_secs(9)).await;
    };
    assert!(tokio::join!(rig.server.stop(), wait_it_out).0.is_err());
}

#[tokio::test]
async fn stopping_fails_if_the_last_saves_are_thrown_away() {
    let rig = Rig::start().await;
    let _bot = rig.player("usurped", Dialect::Native).await;
    rig.sql("UPDATE characters SET epoch = epoch + 1").await;
    assert!(rig.server.stop().await.is_err());
}

#[tokio::test]
async fn a_second_server_on_the_same_database_is_refused() {
    let rig = Rig::start().await;
    let mut second = shaddock(rig.folder.path());
    let second = second.args(FREE_PORTS).args(["--database-url", &rig.settings.database_url]).output().await.unwrap();
    assert_eq!(String::from_utf8(second.stderr).unwrap(), "error: another Shaddock server is using this database\n");
    rig.player("first", Dialect::Native).await;
}

#[tokio::test]
async fn saves_and_databases_from_a_newer_version_are_refused_untouched() {
    let rig = Rig::start().await;
    let (_, ticket) = rig.player_and_ticket("traveller", Dialect::Native).await;
    let rig = rig.restart().await;
    // Format 2, and then a field whose type format 1 could not read.
    let future = &[0x08, 0x02, 0x10, 0x07][..];
    let mut database = rig.database().await;
    sqlx::query("UPDATE characters SET record = $1, epoch = 40").bind(future).execute(&mut database).await.unwrap();
    assert_refused(rig.resume(&ticket).await, 500, "newer version of the server (format 2");
    let row =
        sqlx::query_as::<_, (Vec<u8>, i64)>("SELECT record, epoch FROM characters").fetch_one(&mut database).await;
    assert_eq!(row.unwrap(), (future.to_vec(), 40));

    rig.sql("UPDATE _sqlx_migrations SET version = 9000 WHERE version = 2").await;
    rig.server.stop().await.unwrap();
    assert!(Server::start(rig.settings).await.err().unwrap().to_string().contains("newer version"));
}

#[tokio::test]
async fn an_item_whose_kind_has_left_the_content_is_kept() {
    let rig = Rig::start().await;
    let (bot, ticket) = rig.player_as(COLLECTOR, "keeper", Dialect::Native).await;
    let (satchel, game) = (own(&bot, SATCHEL), rig.folder.path().join("game"));
    let files = ["items.toml", "consumables.toml", "roles.toml"].map(|file| game.join(file));
    files.iter().for_each(|file| edit(file, |text| text.replace("902", "777")));
    edit(&game.join("bags.toml"), |bags| {
        bags.replace("type = \"default\"\ncapacity = 24", "type = \"default\"\ncapacity = 2")
    });
    let rig = rig.restart().await;
    let mut bot = rig.resume(&ticket).await.unwrap();
    assert_refused(bot.use_item(satchel).await, 500, "no longer in this game");
    assert_refused(bot.drop_item(satchel, 1).await, 500, "no longer in this game");
    bot.sort("default").await.unwrap();
    bot.move_item(satchel, 24).await.unwrap();

    files.iter().for_each(|file| edit(file, |text| text.replace("777", "902")));
    let rig = rig.restart().await;
    rig.resume(&ticket).await.unwrap().use_item(satchel).await.unwrap();
}

/// Every version must open this file. Add another beside it when the format changes, and never rewrite it.
#[tokio::test]
async fn the_database_of_format_1_opens_whole() {
    let (folder, saved) = (TempDir::new().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/format-1"));
    write_game(&folder.path().join("game"));
    fs::copy(format!("{saved}.sqlite"), folder.path().join("shaddock.db")).unwrap();
    let (_server, site) = serve(shaddock(folder.path()).args(["--content", "game"])).await;
    let token = site.login("Format One", "format one password").await.unwrap().token;
    let mut bot = Bot::play(&site, Dialect::Stock, &token, "", HERO).await.unwrap();
    let expected: msg::ListResponse =
        serde_json::from_str(&fs::read_to_string(format!("{saved}.json")).unwrap()).unwrap();
    assert_eq!(bot.request(msg::ListRequest {}).await.unwrap(), expected);
    assert_eq!((bot.mirror.me.name.as_str(), bot.position()), ("旧😀", at(1450, 1400)));

    bot.list_items().await.unwrap();
    let newest = *bot.belongings.placed.keys().last().unwrap();
    bot.split(own(&bot, COIN), 1).await.unwrap();
    assert!(*bot.belongings.placed.keys().last().unwrap() > newest, "new ids follow the saved ones");
}
