//! Each client's picture, rebuilt from the bytes on its wire, against brute force.

use proptest::{prelude::*, test_runner::RngSeed};
use shaddock::channel::Reels;
use shaddock_bots::Mirror;
use shaddock_protocol::{Dialect, Point, Push, message::Head, msg, package::Package};
use shaddock_world::{
    SessionId,
    map::{Extent, Map, distance},
    scene::{Echo, EntityKey, EntityType, Lens, Scene},
};
use std::{collections::BTreeMap, io::Cursor, mem};
use tokio_tungstenite::tungstenite::{
    WebSocket,
    protocol::{Role, WebSocketConfig},
};

/// Seven towers by five, the last of each cut short.
const SIZE: (i32, i32) = (2000, 1400);
const TYPES: [(EntityType, &str); 3] =
    [(EntityType::Player, "player"), (EntityType::Mob, "mob"), (EntityType::Item, "item")];

/// A range, and a bit for each of `TYPES`.
type Eyes = (u8, u8);

#[derive(Clone, Debug)]
enum Step {
    Spawn(usize, Point, Option<(Eyes, bool)>),
    Despawn(usize),
    Walk(usize, Vec<Point>),
    Teleport(usize, Point),
    SetLens(usize, Eyes),
    Snapshot(usize),
    EventAbout(Vec<usize>, Vec<usize>),
    EventAt(Vec<Point>, Vec<usize>),
    EventFor(usize),
    /// Walkers move, but views are not yet updated.
    Advance,
    Tick(u8),
    Flush,
}

fn any_step() -> impl Strategy<Value = Step> {
    let axis = |size: i32| {
        let near_border = (1..=size / 300, -25..25).prop_map(|(tower, offset)| tower * 300 + offset);
        prop_oneof![2 => 0..size, 3 => near_border, 1 => Just(0), 1 => Just(size - 1)]
    };
    let point = || (axis(SIZE.0), axis(SIZE.1)).prop_map(|(x, y)| Point { x, y });
    let (who, eyes) = (any::<usize>, || (0..4u8, prop_oneof![2 => Just(7), 1 => 1..7u8]));
    let some = |count| prop::collection::vec(who(), count);
    prop_oneof![
        4 => (0..3usize, point(), prop::option::weighted(0.7, (eyes(), any::<bool>()))).prop_map(|(t, p, v)| Step::Spawn(t, p, v)),
        1 => who().prop_map(Step::Despawn),
        5 => (who(), prop::collection::vec(point(), 0..3)).prop_map(|(who, corners)| Step::Walk(who, corners)),
        3 => (who(), point()).prop_map(|(who, to)| Step::Teleport(who, to)),
        2 => (who(), eyes()).prop_map(|(who, eyes)| Step::SetLens(who, eyes)),
        1 => who().prop_map(Step::Snapshot),
        3 => (some(1..3), some(0..3)).prop_map(|(about, except)| Step::EventAbout(about, except)),
        2 => (prop::collection::vec(point(), 1..3), some(0..3)).prop_map(|(at, except)| Step::EventAt(at, except)),
        1 => who().prop_map(Step::EventFor),
        1 => Just(Step::Advance),
        3 => (1..12u8).prop_map(Step::Tick),
        2 => Just(Step::Flush),
    ]
}

struct Thing {
    key: EntityKey,
    type_index: usize,
    /// Where it was when views were last updated for it.
    filed_at: Point,
    client: Option<Client>,
}

struct Client {
    session: SessionId,
    dialect: Dialect,
    eyes: Eyes,
    /// What `eyes` becomes when its view is next updated.
    next_eyes: Eyes,
    mirror: Mirror,
    expected_events: Vec<u32>,
}

struct Trial {
    scene: Scene,
    reels: Reels,
    things: Vec<Thing>,
    counter: u32,
}

fn lens((range, mask): Eyes) -> Lens {
    Lens { range, types: (0..3).filter(|bit| mask >> bit & 1 == 1).map(|bit| TYPES[bit].0).collect() }
}

/// The rule, written without the grid.
fn covers(from: Point, range: u8, point: Point) -> bool {
    let axis = |from: i32, to: i32, towers: i32| {
        let range = i32::from(range);
        let centre = (from / 300).min(towers - 1 - range).max(range);
        (to / 300 - centre).abs() <= range
    };
    axis(from.x, point.x, 7) && axis(from.y, point.y, 5)
}

impl Thing {
    fn refocus(&mut self) {
        self.client.iter_mut().for_each(|client| client.eyes = client.next_eyes);
    }

    fn sees(&self, point: Point, type_index: Option<usize>) -> bool {
        let Some(Client { eyes: (range, mask), .. }) = self.client else { return false };
        covers(self.filed_at, range, point) && type_index.is_none_or(|bit| mask >> bit & 1 == 1)
    }
}

impl Trial {
    fn new() -> Self {
        let map = Map::new(Extent::new((100, 70), (20, 20)).unwrap(), |_| false);
        Trial { scene: Scene::new(map.into()), reels: Reels::default(), things: Vec::new(), counter: 0 }
    }

    fn apply(&mut self, step: Step) {
        self.counter += 1;
        let count = self.things.len();
        let event = Push::OnUserLeave(msg::UserLeave { code: 0, player_id: self.counter });
        match step {
            Step::Spawn(type_index, point, viewer) => {
                let looks = msg::Entity { walk_speed: 700, name: "名😀".into(), ..Default::default() };
                let key = self.scene.spawn(TYPES[type_index].0, point, looks);
                let client = viewer.map(|(eyes, native)| {
                    let (session, dialect) = (SessionId(self.counter.into()), Dialect::ALL[usize::from(native)]);
                    self.scene.watch(key, session, lens(eyes));
                    Client {
                        session,
                        dialect,
                        eyes,
                        next_eyes: eyes,
                        mirror: Mirror::default(),
                        expected_events: Vec::new(),
                    }
                });
                self.things.push(Thing { key, type_index, filed_at: point, client });
                self.apply(Step::Snapshot(count));
            }
            Step::Advance => self.scene.advance(),
            Step::Tick(ticks) => (0..ticks).for_each(|_| {
                self.scene.advance();
                self.scene.update_views();
                for thing in &mut self.things {
                    thing.filed_at = self.scene[thing.key].position();
                    thing.refocus();
                }
            }),
            Step::Flush => self.flush_and_compare(),
            _ if count == 0 => {}
            Step::Despawn(who) => self.scene.despawn(self.things.remove(who % count).key),
            Step::Walk(who, corners) => self.scene.walk(self.things[who % count].key, &corners, Echo::Yes),
            Step::Teleport(who, to) => {
                let thing = &mut self.things[who % count];
                let from = mem::replace(&mut thing.filed_at, to);
                if (from.x / 300, from.y / 300) != (to.x / 300, to.y / 300) {
                    thing.refocus();
                }
                self.scene.teleport(self.things[who % count].key, to);
            }
            Step::SetLens(who, eyes) => {
                let thing = &mut self.things[who % count];
                thing.client.iter_mut().for_each(|client| client.next_eyes = eyes);
                self.scene.set_lens(thing.key, lens(eyes));
            }
            Step::Snapshot(who) => {
                let Thing { key, client: Some(client), .. } = &mut self.things[who % count] else { return };
                let msg::Walk { entity_id, path, speed, tick } = self.scene.walk_of(*key);
                let cur_player = Some(msg::Player { entity_id, path, walk_speed: speed, ..Default::default() });
                let entities = Some(self.scene.snapshot(*key));
                client.mirror =
                    Mirror::new(msg::EnterSceneResponse { entities, cur_player, tick, ..Default::default() }).unwrap();
                client.expected_events.clear();
                client.eyes = client.next_eyes;
            }
            Step::EventAbout(about, except) => {
                let about: Vec<_> = about.iter().map(|who| &self.things[who % count]).collect();
                let spots: Vec<_> = about.iter().map(|thing| self.scene.spot_of(thing.key)).collect();
                let places: Vec<_> = about.iter().map(|thing| (thing.filed_at, Some(thing.type_index))).collect();
                let except = self.expect(&places, &except);
                self.scene.broadcast(&spots, &except, event);
            }
            Step::EventAt(points, except) => {
                let spots: Vec<_> = points.iter().map(|&point| self.scene.spot_at(point)).collect();
                let except = self.expect(&points.iter().map(|&point| (point, None)).collect::<Vec<_>>(), &except);
                self.scene.broadcast(&spots, &except, event);
            }
            Step::EventFor(who) => {
                let thing = &mut self.things[who % count];
                thing.client.iter_mut().for_each(|client| client.expected_events.push(self.counter));
                self.scene.tell(thing.key, event);
            }
        }
    }

    /// Notes who must get the current event, and returns the keys of those who must not.
    fn expect(&mut self, places: &[(Point, Option<usize>)], except: &[usize]) -> Vec<EntityKey> {
        let except: Vec<_> = except.iter().map(|who| self.things[who % self.things.len()].key).collect();
        for thing in self.things.iter_mut().filter(|thing| !except.contains(&thing.key)) {
            if places.iter().any(|&(point, type_index)| thing.sees(point, type_index)) {
                thing.client.as_mut().unwrap().expected_events.push(self.counter);
            }
        }
        except
    }

    fn flush_and_compare(&mut self) {
        let batch = self.scene.poll_batch().unwrap_or_default();
        self.reels.rewind();
        for client in self.things.iter_mut().filter_map(|thing| thing.client.as_mut()) {
            let mut bytes = Vec::new();
            for (_, runs) in batch.deliveries.iter().filter(|(session, _)| *session == client.session) {
                self.reels.write(&batch, runs, client.dialect, &mut bytes).unwrap();
            }
            let mut events = Vec::new();
            for push in read_wire(client.dialect, bytes) {
                client.mirror.apply(&push).unwrap();
                events.extend(if let Push::OnUserLeave(event) = push { Some(event.player_id) } else { None });
            }
            assert_eq!(events, mem::take(&mut client.expected_events));
        }

        for (viewer, Client { mirror, .. }) in
            self.things.iter().filter_map(|thing| Some((thing, thing.client.as_ref()?)))
        {
            let others = self.things.iter().filter(|other| other.key != viewer.key);
            let visible = others.filter(|other| viewer.sees(other.filed_at, Some(other.type_index)));
            let visible: BTreeMap<_, _> = visible.map(|thing| (self.scene[thing.key].id(), thing)).collect();
            assert_eq!(mirror.entities.keys().collect::<Vec<_>>(), visible.keys().collect::<Vec<_>>());
            for (seen, thing) in mirror.entities.values().zip(visible.values()) {
                let truth = &self.scene[thing.key];
                assert_eq!((seen.entity_type, &seen.entity.name), (TYPES[thing.type_index].1, &truth.looks.name));
                assert_eq!(Some(seen.destination()), truth.remaining_path().pop());
                // The server rounds to whole pixels, and a walk that is joined midway starts from one.
                assert!(distance(seen.position_at(self.scene.tick().into()), truth.position()) <= 4);
            }
            assert_eq!(mirror.my_walk.path.last(), self.scene[viewer.key].remaining_path().last());
        }
    }
}

fn read_wire(dialect: Dialect, bytes: Vec<u8>) -> Vec<Push> {
    let config = WebSocketConfig::default().read_buffer_size(64);
    let mut socket = WebSocket::from_partially_read(Cursor::new(Vec::new()), bytes, Role::Client, Some(config));
    let messages: Vec<_> = std::iter::from_fn(|| socket.read().ok()).map(|message| message.into_data()).collect();
    assert!(dialect == Dialect::Stock || messages.len() <= 1, "a native client gets one frame a flush");
    let pushes = messages.iter().map(|message| match Head::parse(Package::parse(message).unwrap().body).unwrap() {
        (Head::Push(route), body) => dialect.read_pushes(route, body).unwrap(),
        (other, _) => panic!("{other:?} is not a push"),
    });
    pushes.flatten().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_picture_equals_brute_force(steps in prop::collection::vec(any_step(), 1..150)) {
        let mut trial = Trial::new();
        steps.into_iter().chain([Step::Flush]).for_each(|step| trial.apply(step));
    }
}
