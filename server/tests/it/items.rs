use crate::rig::*;
use shaddock_protocol::{Dialect, EntityId, ItemId, Push, Route, msg};
use std::time::Duration;

#[tokio::test]
async fn a_new_character_has_its_kit_and_can_tidy_it_in_both_dialects() {
    let rig = Rig::start().await;
    for dialect in Dialect::ALL {
        let mut bot = rig.player(&format!("{dialect:?}"), dialect).await;
        assert_eq!([COIN, POTION, SWORD, STRIKE].map(|kind| bot.belongings.count(kind)), [100, 5, 1, 1]);
        assert_eq!(bot.belongings.bags.len(), 8);
        let (potions, pomelos) = (own(&bot, POTION), own(&bot, POMELO));
        let slot_of = |bot: &shaddock_bots::Bot, id| bot.belongings.get(id).unwrap().slot;

        bot.take_pushes();
        bot.move_item(potions, 2).await.unwrap();
        assert_eq!((slot_of(&bot, potions), slot_of(&bot, pomelos)), (2, 1));
        let changes = bot.until_push(|push| if let Push::OnItemChanges(c) = push { Some(c.clone()) } else { None });
        assert_eq!(changes.await.unwrap().changed.len(), 2, "only the two that swapped are sent");

        bot.split(potions, 2).await.unwrap();
        let part =
            ItemId(bot.belongings.items().find(|item| item.slot == 3 && item.kind_id == POTION.0).unwrap().item_id);
        bot.sort("default").await.unwrap();
        assert_eq!([pomelos, potions, part].map(|id| slot_of(&bot, id)), [1, 2, 3]);
        bot.merge(part, potions).await.unwrap();
        assert_eq!(bot.belongings.get(potions).unwrap().count, 5);

        assert_refused(bot.move_item(potions, 25).await, 500, "no slot 25");
        assert_refused(bot.split(potions, 5).await, 500, "from 1 to 4");
        assert_refused(bot.merge(potions, pomelos).await, 500, "same thing");
        assert_refused(bot.sort("pocket").await, 500, "the bag types are default, role");
        assert_in_step(&mut bot).await;
    }
}

#[tokio::test]
async fn using_an_item_takes_one_and_does_what_the_content_says() {
    let rig = Rig::start().await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "user", Dialect::Stock).await;
    let pomelo = own(&bot, POMELO);
    bot.use_item(pomelo).await.unwrap();
    assert_eq!([POMELO, COIN, HERB].map(|kind| bot.belongings.count(kind)), [0, 1005, 2]);
    assert_refused(bot.use_item(pomelo).await, 500, "no such item");
    assert_refused(bot.use_item(own(&bot, SWORD)).await, 500, "cannot be used");
    bot.use_item(own(&bot, SATCHEL)).await.unwrap();
    assert_eq!(bot.belongings.bags[0].capacity, 30);
    assert_in_step(&mut bot).await;
}

#[tokio::test]
async fn a_dropped_item_lies_for_anyone_and_one_of_two_racers_gets_it() {
    let rig = Rig::start().await;
    let mut dropper = rig.player("dropper", Dialect::Stock).await;
    let (mut ann, mut bob) = (rig.player("ann", Dialect::Stock).await, rig.player("bob", Dialect::Native).await);
    let (sword, piece) = (own(&dropper, SWORD), dropper.belongings.get(own(&dropper, SWORD)).unwrap().clone());
    dropper.request(msg::DropItemRequest { item_id: sword.0, count: None }).await.unwrap();
    let removed = dropper.until_push(|push| if let Push::OnRemoveItem(r) = push { Some(*r) } else { None });
    assert_eq!(removed.await.unwrap(), msg::ItemCount { item_id: sword.0, count: 1 });

    let news = ann.until_push(|push| if let Push::OnDropItems(news) = push { Some(news.clone()) } else { None });
    let target = EntityId(news.await.unwrap().drop_items[0].entity_id);
    assert_eq!((ann.mirror.entities[&target].entity_type, on_the_ground(&mut bob).await), ("equipment", target));
    let (first, second) = tokio::join!(ann.pick(target), bob.pick(target));
    let (winner, lost) = if first.is_ok() { (&mut ann, second) } else { (&mut bob, first) };
    assert_refused(lost, 500, "no such item on the ground");
    assert_eq!(winner.belongings.get(sword).unwrap().numbers, piece.numbers);

    let picked = Push::OnPickItem(msg::PickedItem { player: entity(winner).0, item: target.0 });
    for bot in [winner, &mut dropper] {
        bot.until_push(|push| (*push == picked).then_some(())).await.unwrap();
        bot.until(|mirror| mirror.ground().next().is_none()).await.unwrap();
    }
    assert_eq!([&dropper, &ann, &bob].map(|bot| bot.belongings.count(SWORD)).iter().sum::<u64>(), 3);
}

#[tokio::test]
async fn what_cannot_be_dropped_or_picked_up_stays_where_it_is() {
    let rig = Rig::start().await;
    let (mut dropper, mut other) =
        (rig.player("dropper", Dialect::Stock).await, rig.player("other", Dialect::Native).await);
    let (mut full, _) = rig.player_as(COLLECTOR, "full", Dialect::Native).await;
    let potions = own(&dropper, POTION);
    for count in [0, 6, u32::MAX] {
        assert_refused(dropper.drop_item(potions, count).await, 500, "from 1 to 5");
    }
    assert_refused(dropper.drop_item(own(&dropper, STRIKE), 1).await, 500, "cannot be dropped");
    assert_refused(dropper.drop_item(ItemId(dropper.belongings.root_id), 1).await, 500, "no such item");
    assert_refused(other.drop_item(potions, 1).await, 500, "no such item");

    dropper.drop_item(own(&dropper, BOW), 1).await.unwrap();
    let bow = on_the_ground(&mut full).await;
    assert_refused(full.pick(bow).await, 500, "the equipment bag is full");
    assert_refused(full.pick(entity(&dropper)).await, 500, "no such item");
    dropper.pick(bow).await.unwrap();
    assert_eq!([POTION, BOW].map(|kind| dropper.belongings.count(kind)), [5, 1]);
}

#[tokio::test]
async fn dropped_items_expire_and_one_player_can_only_drop_so_many() {
    let rig = Rig::with(|settings| settings.heartbeat_seconds = n(100)).await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "litterer", Dialect::Native).await;
    let coins = own(&bot, COIN);
    for _ in 0..100 {
        bot.drop_item(coins, 1).await.unwrap();
    }
    assert_refused(bot.drop_item(coins, 1).await, 500, "still on the ground");
    let coin = on_the_ground(&mut bot).await;
    skip(Duration::from_secs(61)).await;
    bot.until(|mirror| mirror.entities.is_empty()).await.unwrap();
    assert_refused(bot.pick(coin).await, 500, "no such item");
    bot.drop_item(coins, 1).await.unwrap();
    assert_eq!(bot.belongings.count(COIN), 899);
}

#[tokio::test]
async fn fault_5_no_route_creates_items() {
    assert!(Route::ALL.iter().all(|route| !route.name.contains("addItem")));
    let rig = Rig::start().await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "conjurer", Dialect::Stock).await;
    let (coins, sword) = (own(&bot, COIN), own(&bot, SWORD));
    assert_refused(bot.split(coins, u32::MAX).await, 500, "count");
    assert_refused(bot.split(sword, 1).await, 500, "cannot be split");
    assert_refused(bot.merge(coins, coins).await, 500, "same thing");
    for (route, body) in [
        ("area.playerHandler.addItem", r#"{"item":{"id":302,"type":"equipment"}}"#.to_owned()),
        ("area.playerHandler.dropItem", format!(r#"{{"itemId":"{coins}","count":-5}}"#)),
        ("area.bagHandler.split", format!(r#"{{"itemId":"{coins}","count":-5}}"#)),
    ] {
        assert_eq!(raw_json(&mut bot, route, &body).await["code"], 500);
    }
    let listed = raw_json(&mut bot, "area.bagHandler.list", "{}").await;
    let purse = listed["bags"].as_array().unwrap().iter().find(|bag| bag["type"] == "currency").unwrap();
    assert_eq!(
        purse["items"],
        serde_json::json!([{"itemId": coins.to_string(), "kindId": 1, "count": 1000, "slot": 1, "bags": []}])
    );
    assert_in_step(&mut bot).await;
}

#[tokio::test]
async fn thousands_of_items_reach_a_stock_client_in_several_messages() {
    let rig = Rig::start().await;
    edit(&rig.folder.path().join("game/bags.toml"), |bags| bags.replace("capacity = 24", "capacity = 3000"));
    edit(&rig.folder.path().join("game/roles.toml"), |roles| roles.replace("count = 22", "count = 2000"));
    let rig = rig.restart().await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "hoarder", Dialect::Stock).await;
    assert_eq!(bot.belongings.count(SWORD), 2000);
    bot.sort("equipment").await.unwrap();
    assert_eq!(bot.belongings.get(own(&bot, IRON_SWORD)).unwrap().slot, 1);
    assert_in_step(&mut bot).await;
}
