use crate::rig::*;
use shaddock_bots::Bot;
use shaddock_protocol::{Dialect, Point, Push, msg};
use std::time::Duration;

async fn next_walk(bot: &mut Bot) -> msg::Walk {
    bot.until_push(|push| if let Push::OnMove(walk) = push { Some(walk.clone()) } else { None }).await.unwrap()
}

async fn true_path(bot: &mut Bot) -> Vec<Point> {
    bot.enter_scene().await.unwrap();
    bot.mirror.my_walk.path.clone()
}

fn path(points: &[Point]) -> msg::MoveRequest {
    msg::MoveRequest { path: points.to_vec(), to: None }
}

#[tokio::test]
async fn players_of_both_dialects_see_each_other_walk() {
    let rig = Rig::start().await;
    let (mut stock, mut native) =
        (rig.player("stock", Dialect::Stock).await, rig.player("native", Dialect::Native).await);
    stock.walk(&[at(1400, 1400), at(1400, 1000)]).await.unwrap();
    native.walk(&[at(1300, 1490)]).await.unwrap();

    let seen = next_walk(&mut native).await;
    assert_eq!((seen.entity_id, seen.speed), (stock.mirror.me.entity_id, 240));
    assert_eq!(seen.path, [BIRTH, at(1400, 1400), at(1400, 1000)]);
    // The first onMove that the mover gets is the other's: its own path is not sent back.
    assert_eq!(next_walk(&mut stock).await.path, [BIRTH, at(1300, 1490)]);

    let checkout =
        stock.until_push(|push| if let Push::OnPathCheckout(c) = push { Some(*c) } else { None }).await.unwrap();
    let reckoned = native.mirror.player("stock").unwrap().position_at(checkout.tick.into());
    assert!(shaddock_world::map::distance(checkout.position.unwrap(), reckoned) <= 2);
}

#[tokio::test]
async fn the_server_finds_the_way_round_a_wall_and_tells_the_mover() {
    let rig = Rig::start().await;
    let mut bot = rig.player("seeker", Dialect::Stock).await;
    bot.head_for(at(1600, 1490)).await.unwrap();
    let way = next_walk(&mut bot).await.path;
    assert_eq!((way[0], way[way.len() - 1]), (BIRTH, at(1600, 1490)));
    assert!(way.len() <= 4 && way.iter().any(|corner| corner.y < 1400), "{way:?}");
    assert_refused(bot.head_for(at(110, 110)).await, 500, "no way");
    assert_refused(bot.head_for(at(1550, 1490)).await, 500, "in a wall");
    assert_refused(bot.head_for(at(i32::MIN, i32::MAX)).await, 500, "off the map");
}

#[tokio::test]
async fn a_walker_comes_into_view_with_the_rest_of_its_path() {
    let rig = Rig::start().await;
    let (mut watcher, mut walker) =
        (rig.player("watcher", Dialect::Stock).await, rig.player("walker", Dialect::Native).await);
    walker.walk(&[at(500, 1490), at(1300, 1300), at(1300, 100)]).await.unwrap();
    skip(Duration::from_secs(5)).await;
    watcher.until_push(|push| matches!(push, Push::OnRemoveEntities(_)).then_some(())).await.unwrap();
    watcher.until(|mirror| mirror.player("walker").is_some()).await.unwrap();
    let entity = &watcher.mirror.player("walker").unwrap().entity;
    assert_eq!(entity.path, [at(entity.x, entity.y), at(1300, 1300), at(1300, 100)]);
    assert!((600..630).contains(&entity.x));
}

#[tokio::test]
async fn fault_1_a_path_that_starts_elsewhere_never_teleports() {
    let rig = Rig::start().await;
    let mut bot = rig.player("blinker", Dialect::Stock).await;
    let answer = bot.attempt(path(&[at(200, 2000), at(210, 2000)])).await.unwrap();
    assert_eq!((answer.code, answer.walk.unwrap().path), (500, vec![BIRTH]));
    let checkout = bot.until_push(|push| if let Push::OnPathCheckout(c) = push { c.position } else { None });
    assert_eq!(checkout.await.unwrap(), BIRTH);

    // Within the allowance for lag the path is taken, but from the true position.
    let mut witness = rig.player("witness", Dialect::Native).await;
    bot.request(path(&[at(1360, 1490), at(1000, 1490)])).await.unwrap();
    assert_eq!(next_walk(&mut witness).await.path, [BIRTH, at(1000, 1490)]);
}

#[tokio::test]
async fn fault_2_straight_lines_do_not_pass_through_walls() {
    let rig = Rig::start().await;
    let mut bot = rig.player("ghost", Dialect::Native).await;
    for beyond in [at(1600, 1490), at(1490, 1600), at(1600, 1600), at(-10, 1490), at(1490, i32::MIN)] {
        assert_refused(bot.walk(&[beyond]).await, 500, "crosses a wall or leaves the map");
    }
    assert_eq!(true_path(&mut bot).await, [BIRTH]);
}

#[tokio::test]
async fn fault_3_the_view_is_capped() {
    let rig = Rig::start().await;
    let (mut spy, mut edge, mut beyond) = (
        rig.player("spy", Dialect::Stock).await,
        rig.player("edge", Dialect::Native).await,
        rig.player("beyond", Dialect::Native).await,
    );
    edge.walk(&[at(300, 1490)]).await.unwrap();
    beyond.walk(&[at(299, 1490)]).await.unwrap();
    skip(Duration::from_secs(6)).await;
    spy.until_push(|push| matches!(push, Push::OnMove(_)).then_some(())).await.unwrap();
    spy.until(|mirror| mirror.entities.is_empty()).await.unwrap();
    skip(Duration::from_secs(1)).await;

    assert_eq!(spy.change_view(100_000.0, 1e300).await.unwrap(), 3);
    spy.until(|mirror| mirror.player("edge").is_some()).await.unwrap();
    spy.enter_scene().await.unwrap();
    assert!(spy.mirror.player("beyond").is_none());
    assert_eq!(spy.change_view(800.0, 600.0).await.unwrap(), 2);
    assert_refused(spy.change_view(-1.0, 600.0).await, 500, "above zero");
}

#[tokio::test]
async fn fault_31_a_move_without_a_path_is_refused_and_the_next_works() {
    let rig = Rig::start().await;
    for dialect in Dialect::ALL {
        let mut bot = rig.player(&format!("{dialect:?}"), dialect).await;
        assert_refused(bot.request(path(&[])).await, 500, "either `path` or `to`");
        assert_refused(bot.request(path(&[BIRTH])).await, 500, "2 to 64 points");
        assert_refused(bot.request(path(&[BIRTH; 65])).await, 500, "2 to 64 points");
        bot.walk(&[at(1400, 1400)]).await.unwrap();
    }
}

#[tokio::test]
async fn position_survives_logout_and_restart_and_a_new_wall() {
    let rig = Rig::start().await;
    let (mut bot, ticket) = rig.player_and_ticket("settler", Dialect::Native).await;
    bot.go_to(at(1460, 1460)).await.unwrap();
    drop(bot);
    let mut bot = rig.resume(&ticket).await.unwrap();
    assert_eq!(bot.position(), at(1460, 1460));

    bot.go_to(at(1430, 1430)).await.unwrap();
    let rig = rig.restart().await;
    assert_kicked(bot.until_closed().await, "shutting down");
    assert_eq!(rig.resume(&ticket).await.unwrap().position(), at(1430, 1430));

    edit(&rig.folder.path().join("game/maps/test.tmx"), |map| {
        let tile = map.find(r#""csv">"#).unwrap() + 6 + 2 * (71 * 150 + 71);
        format!("{}1{}", &map[..tile], &map[tile + 1..])
    });
    assert_eq!(rig.restart().await.resume(&ticket).await.unwrap().position(), BIRTH);
}

#[tokio::test]
async fn a_crowd_reaches_a_stock_client_in_several_messages() {
    let rig =
        Rig::with(|settings| (settings.signups_per_hour, settings.connections_per_address) = (n(500), n(500))).await;
    let mut crowd = Vec::new();
    for index in 0..100 {
        let mut bot = rig.player(&format!("{}{index}", "😀".repeat(30)), Dialect::Native).await;
        bot.walk(&[at(1300, 1490), at(1300, 1300)].repeat(31)).await.unwrap();
        crowd.push(bot);
    }
    let mut late = rig.player("late", Dialect::Stock).await;
    assert!(late.mirror.entities.len() < 100);
    late.until(|mirror| mirror.entities.len() == 100).await.unwrap();
}
