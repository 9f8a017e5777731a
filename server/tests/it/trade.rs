use crate::rig::*;
use shaddock_bots::{Bot, BotError};
use shaddock_protocol::{Dialect, ItemId, Push, msg};
use std::time::Duration;

pub async fn open(ann: &mut Bot, bob: &mut Bot) -> Result<(), BotError> {
    ann.request_trade(entity(bob)).await?;
    bob.request_trade(entity(ann)).await
}

/// Waits until `behind` has seen all that `ahead` has.
pub async fn catch_up(behind: &mut Bot, ahead: &Bot) -> Result<(), BotError> {
    let latest = ahead.belongings.trade.clone().unwrap();
    behind
        .until_trade(|trade| {
            (trade.revision, &trade.state, &trade.mine) == (latest.revision, &latest.state, &latest.theirs)
                && trade.theirs == latest.mine
        })
        .await
}

/// Goes as far as the last confirmation, which is Bob's to give.
pub async fn agree(
    ann: &mut Bot,
    hers: &[(ItemId, u32)],
    bob: &mut Bot,
    his: &[(ItemId, u32)],
) -> Result<(), BotError> {
    ann.offer(hers).await?;
    bob.offer(his).await?;
    bob.lock().await?;
    catch_up(ann, bob).await?;
    ann.lock().await?;
    ann.confirm().await
}

fn locks(bot: &Bot) -> [bool; 2] {
    let trade = bot.belongings.trade.clone().unwrap();
    [trade.mine, trade.theirs].map(|side| side.is_some_and(|side| side.locked || side.confirmed))
}

async fn traders(rig: &Rig) -> (Bot, Bot) {
    let (mut ann, mut bob) =
        (rig.player("ann", Dialect::Stock).await, rig.player_as(COLLECTOR, "bob", Dialect::Native).await.0);
    open(&mut ann, &mut bob).await.unwrap();
    (ann, bob)
}

#[tokio::test]
async fn two_players_exchange_stacks_and_a_hero_with_all_it_carries() {
    let rig = Rig::start().await;
    let (mut ann, mut bob) = traders(&rig).await;
    let invitation = bob.until_push(|push| if let Push::OnTradeInvitation(i) = push { Some(i.clone()) } else { None });
    assert_eq!(invitation.await.unwrap().name, "ann");
    let (squire, bow, coins) = (own(&bob, SQUIRE), own(&bob, BOW), own(&bob, COIN));
    bob.hand_item(bow, squire).await.unwrap();
    bob.equip(bow).await.unwrap();
    assert_eq!(bob.mirror.me.attack_value, 10, "what a hero wears is not its owner's");
    assert_refused(bob.offer(&[(squire, 1), (bow, 1)]).await, 500, "twice");
    assert_refused(bob.offer(&[(coins, 600), (coins, 600)]).await, 500, "twice");
    assert_refused(bob.offer(&[(coins, 1001)]).await, 500, "from 1 to 1000");
    assert_refused(ann.offer(&[(own(&ann, STRIKE), 1)]).await, 500, "cannot be dropped or traded");

    bob.learn(shaddock_protocol::KindId(402)).await.unwrap();
    assert_refused(bob.hand_item(own(&bob, shaddock_protocol::KindId(402)), squire).await, 500, "handed over");

    let (tunic, potions) = (own(&ann, TUNIC), own(&ann, POTION));
    ann.equip(tunic).await.unwrap();
    agree(&mut ann, &[(tunic, 1), (potions, 2)], &mut bob, &[(squire, 1), (coins, 40)]).await.unwrap();
    bob.confirm().await.unwrap();
    ann.until_trade(|trade| trade.state == "done").await.unwrap();
    assert_eq!([COIN, POTION, TUNIC, SQUIRE].map(|kind| ann.belongings.count(kind)), [140, 3, 0, 1]);
    assert_eq!([COIN, POTION, TUNIC, BOW].map(|kind| bob.belongings.count(kind)), [960, 2, 1, 0]);
    assert_eq!((ann.belongings.placed[&bow].holder_id, ann.belongings.get(bow).unwrap().worn), (squire.0, 1));
    assert_eq!((bob.belongings.get(tunic).unwrap().worn, ann.mirror.me.defence_value), (0, 14));
    assert_refused(bob.confirm().await, 500, "not trading");
    assert_in_step(&mut ann).await;
    assert_in_step(&mut bob).await;
}

#[tokio::test]
async fn any_change_unlocks_both_and_a_stale_confirmation_is_refused() {
    let rig = Rig::start().await;
    let (mut ann, mut bob) = traders(&rig).await;
    let (potions, squire, sword) = (own(&ann, POTION), own(&bob, SQUIRE), own(&bob, SWORD));
    bob.hand_item(sword, squire).await.unwrap();
    assert_refused(bob.confirm().await, 500, "must lock first");
    for trick in 0..3 {
        agree(&mut ann, &[(potions, 5 - u32::from(trick == 2))], &mut bob, &[(squire, 1)]).await.unwrap();
        let seen = bob.belongings.trade.as_ref().unwrap().revision;
        match trick {
            0 => ann.offer(&[(potions, 1)]).await.unwrap(),
            1 => ann.use_item(potions).await.unwrap(),
            _ => bob.hand_item(sword, ItemId(bob.belongings.root_id)).await.unwrap(),
        }
        for bot in [&mut ann, &mut bob] {
            bot.until_trade(|trade| trade.revision > seen).await.unwrap();
            assert_eq!(locks(bot), [false, false]);
        }
        assert_refused(bob.request(msg::ConfirmRequest { revision: seen }).await, 500, "has changed");
        assert_refused(bob.request(msg::LockRequest { revision: seen }).await, 500, "has changed");
    }
    assert_eq!((ann.belongings.count(SQUIRE), bob.belongings.count(POTION)), (0, 0));
}

#[tokio::test]
async fn a_trade_that_does_not_fit_moves_nothing_and_a_swap_between_full_bags_fits() {
    let rig = Rig::start().await;
    let (mut ann, mut bob) = traders(&rig).await;
    let (tunic, coins, sword) = (own(&ann, TUNIC), own(&bob, COIN), own(&bob, SWORD));
    let before = (ann.belongings.placed.clone(), bob.belongings.placed.clone());
    agree(&mut ann, &[(tunic, 1)], &mut bob, &[(coins, 10)]).await.unwrap();
    assert_refused(bob.confirm().await, 500, "bob has no room: the equipment bag is full");
    ann.list_items().await.unwrap();
    bob.list_items().await.unwrap();
    assert_eq!((ann.belongings.placed.clone(), bob.belongings.placed.clone()), before);
    assert_eq!(locks(&ann), [false, false]);

    agree(&mut ann, &[(tunic, 1)], &mut bob, &[(sword, 1)]).await.unwrap();
    bob.confirm().await.unwrap();
    assert_eq!(bob.belongings.count(TUNIC), 1);
}

#[tokio::test]
async fn a_trade_needs_both_players_willing_near_and_present() {
    let rig = Rig::start().await;
    let (mut ann, mut bob) = traders(&rig).await;
    let mut eve = rig.player("eve", Dialect::Native).await;
    assert_refused(eve.request_trade(entity(&ann)).await, 500, "someone else");
    assert_refused(eve.request_trade(entity(&eve)).await, 500, "no such player");
    assert_refused(ann.request_trade(entity(&eve)).await, 500, "already");
    ann.cancel_trade().await.unwrap();
    bob.until_trade(|trade| trade.state == "cancelled" && trade.reason == "ann called it off").await.unwrap();

    eve.request_trade(entity(&bob)).await.unwrap();
    assert_refused(eve.offer(&[]).await, 500, "not trading");
    ann.walk(&[at(1000, 1490)]).await.unwrap();
    skip(Duration::from_secs(31)).await;
    ann.go_to(at(1000, 1490)).await.unwrap();
    assert_refused(ann.request_trade(entity(&eve)).await, 500, "too far");
    // Eve's invitation has run out, so this is a new one and opens nothing.
    bob.request_trade(entity(&eve)).await.unwrap();
    assert_refused(bob.offer(&[]).await, 500, "not trading");

    eve.request_trade(entity(&bob)).await.unwrap();
    drop(eve);
    bob.until_trade(|trade| trade.state == "cancelled" && trade.reason == "eve has left").await.unwrap();
}
