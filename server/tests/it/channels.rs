use crate::rig::*;
use shaddock_bots::Bot;
use shaddock_protocol::{AccountId, Dialect, Push, msg};

fn note(number: u32) -> Push {
    Push::OnUserLeave(msg::UserLeave { code: 0, player_id: number })
}

async fn next_note(bot: &mut Bot) -> u32 {
    let pick = |push: &Push| {
        if let Push::OnUserLeave(n @ msg::UserLeave { code: 0, .. }) = push { Some(n.player_id) } else { None }
    };
    bot.until_push(pick).await.unwrap()
}

#[tokio::test]
async fn a_push_to_users_reaches_each_once_and_reports_the_rest() {
    let rig = Rig::start().await;
    let (mut playing, first) = rig.player_and_ticket("playing", Dialect::Native).await;
    let (second, offline) = (rig.site.guest().await.unwrap(), rig.site.guest().await.unwrap());
    let (mut in_lobby, _) = Bot::sign_in(&rig.site, Dialect::Stock, &second.token).await.unwrap();

    let users = [first.uid, offline.uid, second.uid, first.uid, AccountId(999)];
    for number in [1, 2] {
        assert_eq!(rig.server.channels().push_to_users(&users, &note(number)), [offline.uid, AccountId(999)]);
    }
    for bot in [&mut playing, &mut in_lobby] {
        assert_eq!([next_note(bot).await, next_note(bot).await], [1, 2]);
    }
}

#[tokio::test]
async fn a_named_channel_reaches_its_members_until_they_leave_or_log_out() {
    let rig = Rig::start().await;
    let channels = rig.server.channels();
    let (mut stays, first) = rig.player_and_ticket("stays", Dialect::Stock).await;
    let (mut leaves, second) = rig.player_and_ticket("leaves", Dialect::Native).await;
    assert!(
        channels.join("guild", first.uid) && channels.join("guild", second.uid) && channels.join("all", second.uid)
    );
    assert!(!channels.join("guild", AccountId(999)));

    assert_eq!(channels.push_to_channel("guild", &note(1)), []);
    channels.leave("guild", second.uid);
    channels.push_to_channel("guild", &note(2));
    channels.push_to_channel("all", &note(3));
    assert_eq!([next_note(&mut stays).await, next_note(&mut stays).await], [1, 2]);
    assert_eq!([next_note(&mut leaves).await, next_note(&mut leaves).await], [1, 3]);

    drop(leaves);
    stays.until_push(|push| matches!(push, Push::OnRemoveEntities(_)).then_some(())).await.unwrap();
    assert_eq!((channels.members("all"), channels.members("guild")), (vec![], vec![first.uid]));
}
