use crate::rig::*;
use shaddock_bots::Bot;
use shaddock_protocol::{Dialect, ItemId, Push, msg};

fn bonus(bot: &Bot, item: ItemId, name: &str) -> u32 {
    bot.belongings.get(item).unwrap().numbers[name] as u32
}

fn worn(bot: &Bot, item: ItemId) -> u32 {
    bot.belongings.get(item).unwrap().worn
}

#[tokio::test]
async fn flat_and_percentage_bonuses_change_stats_for_all_to_see() {
    let rig = Rig::start().await;
    let (mut bot, ticket) = rig.player_and_ticket("dandy", Dialect::Stock).await;
    let mut witness = rig.player("witness", Dialect::Native).await;
    let [tunic, shoes, bow] = [TUNIC, SHOES, BOW].map(|kind| own(&bot, kind));
    bot.walk(&[at(100, 1490)]).await.unwrap();
    for piece in [tunic, shoes, bow] {
        bot.equip(piece).await.unwrap();
    }
    let speed = 240 * (100 + bonus(&bot, shoes, "walkSpeed%") + bonus(&bot, bow, "walkSpeed%")) / 100;
    let (max_hp, attack) = (220 + bonus(&bot, tunic, "maxHp"), 18 + bonus(&bot, bow, "attack"));
    assert_eq!((bot.mirror.me.attack_value, bot.mirror.me.defence_value), (attack, 14 + bonus(&bot, tunic, "defence")));
    witness.until_push(|push| matches!(push, Push::OnMove(walk) if walk.speed == speed).then_some(())).await.unwrap();
    let seen = &witness.mirror.player("dandy").unwrap().entity;
    assert_eq!((seen.hp, seen.max_hp, seen.walk_speed), (Some(220), max_hp, speed));

    bot.use_item(own(&bot, POTION)).await.unwrap();
    bot.until(|mirror| mirror.me.hp == max_hp).await.unwrap();
    let mut bot = rig.resume(&ticket).await.unwrap();
    assert_eq!((bot.mirror.me.hp, bot.mirror.me.walk_speed, bot.mirror.me.attack_value), (max_hp, speed, attack));
    bot.drop_item(tunic, 1).await.unwrap();
    bot.until(|mirror| (mirror.me.hp, mirror.me.max_hp) == (220, 220)).await.unwrap();
    let lying = on_the_ground(&mut bot).await;
    bot.pick(lying).await.unwrap();
    assert_eq!(worn(&bot, tunic), 0);
}

#[tokio::test]
async fn wear_sets_are_loadouts() {
    let rig = Rig::start().await;
    let mut bot = rig.player("switcher", Dialect::Native).await;
    let (sword, bow) = (own(&bot, SWORD), own(&bot, BOW));
    bot.equip(sword).await.unwrap();
    bot.request(msg::EquipRequest { item_id: bow.0, set: Some(31) }).await.unwrap();
    bot.sort("equipment").await.unwrap();
    assert_eq!((worn(&bot, sword), worn(&bot, bow)), (1, 1 << 31));
    for (set, attack) in [(31, bonus(&bot, bow, "attack")), (5, 0), (0, bonus(&bot, sword, "attack"))] {
        bot.switch_set(set).await.unwrap();
        assert_eq!(bot.mirror.me.attack_value, 18 + attack);
    }
    assert_refused(bot.switch_set(32).await, 500, "0 to 31");
    assert_refused(bot.request(msg::EquipRequest { item_id: bow.0, set: Some(32) }).await, 500, "0 to 31");
    assert_in_step(&mut bot).await;
}

#[tokio::test]
async fn fault_11_only_equipment_of_the_right_level_can_be_worn() {
    let rig = Rig::start().await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "hopeful", Dialect::Stock).await;
    let before = bot.belongings.clone();
    assert_refused(bot.equip(own(&bot, POMELO)).await, 500, "cannot be worn");
    assert_refused(bot.equip(own(&bot, IRON_SWORD)).await, 500, "needs level 5");
    bot.list_items().await.unwrap();
    assert_eq!(bot.belongings, before);
}

#[tokio::test]
async fn fault_12_wearing_over_a_worn_piece_with_a_full_bag_loses_nothing() {
    let rig = Rig::start().await;
    let (mut bot, _) = rig.player_as(COLLECTOR, "laden", Dialect::Native).await;
    let (sword, bow, count) = (own(&bot, SWORD), own(&bot, BOW), bot.belongings.placed.len());
    assert_eq!(bot.belongings.placed.values().filter(|placed| placed.bag == "equipment").count(), 24);
    bot.equip(sword).await.unwrap();
    bot.equip(bow).await.unwrap();
    bot.list_items().await.unwrap();
    assert_eq!((worn(&bot, sword), worn(&bot, bow), bot.belongings.placed.len()), (0, 1, count));
}

#[tokio::test]
async fn fault_13_only_real_slots_can_be_emptied() {
    let rig = Rig::start().await;
    let (mut bot, ticket) = rig.player_and_ticket("forger", Dialect::Stock).await;
    let sword = own(&bot, SWORD);
    let slot = |name: &str| msg::UnEquipRequest { r#type: name.into(), ..Default::default() };
    bot.equip(sword).await.unwrap();
    assert_refused(bot.request(slot("id")).await, 500, "the slot types are weapon, armor");
    assert_refused(bot.request(slot("helmet")).await, 500, "not being worn");
    bot.request(slot("weapon")).await.unwrap();
    assert_refused(bot.unequip(sword).await, 500, "not being worn");
    let back = rig.resume(&ticket).await.unwrap();
    assert_eq!((back.belongings.count(SWORD), worn(&back, sword)), (1, 0));
}

#[tokio::test]
async fn a_change_of_content_never_leaves_two_pieces_in_one_slot() {
    let rig = Rig::start().await;
    let (mut bot, ticket) = rig.player_and_ticket("tailor", Dialect::Native).await;
    let (sword, tunic) = (own(&bot, SWORD), own(&bot, TUNIC));
    bot.equip(sword).await.unwrap();
    bot.equip(tunic).await.unwrap();
    edit(&rig.folder.path().join("game/equipment.toml"), |rows| rows.replace("\"armor\"", "\"weapon\""));
    let back = rig.restart().await.resume(&ticket).await.unwrap();
    assert_eq!((worn(&back, sword), worn(&back, tunic), back.mirror.me.max_hp), (1, 0, 220));
}
