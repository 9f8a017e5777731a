use crate::{
    map::{Extent, Map, distance},
    testing::{Table, any_map, at, born_anywhere, map, seeded},
};
use proptest::prelude::*;
use shaddock_protocol::{Point, Push, Response, msg};

fn path(points: &[Point]) -> msg::MoveRequest {
    msg::MoveRequest { path: points.to_vec(), to: None }
}

fn to(point: Point) -> msg::MoveRequest {
    msg::MoveRequest { path: Vec::new(), to: Some(point) }
}

/// 300 by 300 tiles, with a wall down the middle that is open only at the bottom.
fn divided_map() -> Map {
    born_anywhere(Map::new(Extent::new((300, 300), (20, 20)).unwrap(), |(x, y)| x == 150 && y < 299))
}

#[test]
fn a_walker_covers_its_speed_each_second_and_stops_at_the_end() {
    let mut table = Table::new(divided_map());
    let walker = table.enter(at(0, 0));
    table.ok(walker, path(&[at(0, 0), at(100, 0), at(100, 400)]));
    table.ticks(10);
    assert_eq!(table.position(walker), at(100, 140));
    table.ticks(20);
    assert_eq!(table.position(walker), at(100, 400));
    let checkouts = table.pushes(walker).into_iter().filter(|push| matches!(push, Push::OnPathCheckout(_)));
    assert_eq!(checkouts.count(), 2);
}

#[test]
fn a_client_that_is_just_round_a_corner_is_followed() {
    let mut table = Table::new(map(&["......", "#####.", "#####.", "#####."]));
    let walker = table.enter(at(50, 10));
    table.ok(walker, path(&[at(110, 40), at(110, 70)]));
    table.ticks(10);
    assert_eq!(table.position(walker), at(110, 70));
}

#[test]
fn the_lag_allowance_does_not_reach_through_a_wall() {
    let mut table = Table::new(divided_map());
    let walker = table.enter(at(2990, 10));
    let refusal = table.ask(walker, path(&[at(3030, 10), at(3100, 10)]));
    assert!(matches!(refusal, Response::MoveResponse(r) if r.message.contains("does not start")));
}

#[test]
fn a_long_search_is_spread_over_ticks_and_holds_up_no_short_one() {
    let mut table = Table::new(divided_map());
    let (far, near) = (table.enter(at(2990, 10)), table.enter(at(2990, 5900)));
    table.ok(far, to(at(3030, 10)));
    table.ticks(1);
    table.ok(near, to(at(3030, 5900)));
    table.ticks(1);
    assert_eq!(table.position(far), at(2990, 10));
    assert_ne!(table.position(near), at(2990, 5900));
    // It needs more than one turn, but far fewer than the search ahead of it.
    let middling = table.enter(at(2990, 5000));
    table.ok(middling, to(at(3030, 5000)));
    assert!(!table.entity(middling).is_walking());
    table.ticks(2);
    assert!(table.entity(middling).is_walking() && !table.entity(far).is_walking());
    table.ticks(520);
    assert_eq!((table.position(far), table.position(near)), (at(3030, 10), at(3030, 5900)));
    assert!(!table.area.routers[0].has_waiting());
}

#[test]
fn searches_beyond_the_budget_wait_their_turn() {
    let mut table = Table::new(divided_map());
    let walkers: Vec<_> = (0..100).map(|_| table.enter(at(2990, 5600))).collect();
    walkers.iter().for_each(|&walker| table.ok(walker, to(at(3030, 5600))));
    let walking = table.area.scene().entities().filter(|(_, entity)| entity.is_walking()).count();
    assert!((1..100).contains(&walking), "{walking} started at once");
    table.ticks(60);
    assert!(walkers.iter().all(|&walker| table.position(walker) == at(3030, 5600)));
}

#[test]
fn a_new_order_replaces_a_waiting_search_and_older_word_of_the_walk() {
    let mut table = Table::new(divided_map());
    let walker = table.enter(at(2990, 10));
    table.ok(walker, to(at(3030, 10)));
    table.ok(walker, path(&[at(2990, 10), at(2900, 10)]));
    table.ticks(30);
    assert_eq!(table.position(walker), at(2900, 10));
    assert_eq!(table.pushes(walker), []);
}

#[test]
fn however_many_orders_a_client_sends_others_get_one_walk_and_it_gets_one_new_view() {
    let mut table = Table::new(divided_map());
    let (watcher, fidget) = (table.enter(at(1500, 10)), table.enter(at(900, 10)));
    table.pushes(watcher);
    for y in 1..=100 {
        table.ok(fidget, path(&[at(900, 10), at(900, y)]));
    }
    assert!(matches!(&table.pushes(watcher)[..], [Push::OnMove(walk)] if walk.path[1].y == 100));

    for width in [1200.0, 1.0].repeat(50) {
        table.ok(watcher, msg::ChangeViewRequest { width, height: 1.0, types: Vec::new() });
    }
    table.ticks(1);
    assert!(matches!(table.pushes(watcher)[..], [Push::OnRemoveEntities(_)]));

    let crowd: Vec<_> = (0..100).map(|_| table.enter(at(900, 10))).collect();
    assert_eq!(table.ask(crowd[99], msg::EnterSceneRequest {}).code(), 429);
    table.ticks(1);
    table.ok(crowd[99], msg::EnterSceneRequest {});
}

#[test]
fn nothing_is_pushed_before_the_first_picture() {
    let mut table = Table::new(divided_map());
    let (walker, newcomer) = (table.enter(at(10, 10)), table.hand_over(at(10, 10)));
    table.ok(walker, to(at(100, 10)));
    assert_eq!(table.pushes(newcomer), []);
}

#[test]
fn a_walk_is_checkpointed_until_it_ends_and_then_costs_nothing() {
    let mut table = Table::new(divided_map());
    let walker = table.enter(at(0, 0));
    table.ok(walker, to(at(0, 2000)));
    let mut saved_after = |ticks| {
        table.ticks(ticks);
        table
            .area
            .poll_commit()
            .saves
            .iter()
            .map(|save| crate::Character::load(save).unwrap().position)
            .collect::<Vec<_>>()
    };
    assert_eq!([saved_after(50), saved_after(50), saved_after(100)], [vec![at(0, 1200)], vec![at(0, 2000)], vec![]]);
    assert_eq!(table.area.dispatcher.pending(), 0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_order_gets_a_player_into_a_wall_or_ahead_of_its_speed(
        map in any_map(),
        orders in prop::collection::vec((0..3u8, [-30..30i32, -30..30i32, -20..260i32, -20..260i32], 0..4u32), 1..40),
    ) {
        let mut table = Table::new(map);
        let walker = table.enter(at(0, 0));
        for (style, [dx, dy, x, y], ticks) in orders {
            let start = table.position(walker);
            let order = match style {
                0 => to(at(x, y)),
                1 => path(&[start, at(x, y)]),
                _ => path(&[at(start.x + dx, start.y + dy), at(x, y)]),
            };
            let accepted = table.ask(walker, order).code() == 200;
            prop_assert_eq!(table.position(walker), start);
            if accepted {
                prop_assert_eq!(table.entity(walker).remaining_path().pop(), Some(at(x, y)));
            }
            for elapsed in 1..=u64::from(ticks) {
                table.ticks(1);
                prop_assert!(table.area.scene().map().connects(start, table.position(walker)));
                prop_assert!(distance(start, table.position(walker)) <= 24 * elapsed + 2);
            }
        }
    }
}

#[test]
fn an_order_every_tick_gains_no_speed() {
    for (dx, dy) in [(-700, -300), (700, -300), (300, 700)] {
        let mut table = Table::new(divided_map());
        let (start, walker) = (at(1500, 1500), table.enter(at(1500, 1500)));
        for _ in 0..30 {
            table.ok(walker, to(at(start.x + dx, start.y + dy)));
            table.ticks(1);
        }
        assert!(distance(start, table.position(walker)) <= 30 * 24);
    }
}
