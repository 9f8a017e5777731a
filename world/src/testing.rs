//! Small worlds for the unit tests.

use crate::{
    Area, AreaSetup, Character, SessionId,
    content::{AreaContent, Content, Role},
    map::{Extent, Map, Rect},
    scene::Entity,
};
use proptest::{prelude::*, test_runner::RngSeed};
use shaddock_protocol::{AreaId, AreaRequest, KindId, PlayerId, Point, Push};
use std::sync::Arc;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

const EVERYWHERE: Rect = Rect { x: 0, y: 0, width: 10_000, height: 10_000 };

/// Tiles of 20 pixels, where `#` blocks.
pub fn map(rows: &[&str]) -> Map {
    let extent = Extent::new((rows[0].len() as u32, rows.len() as u32), (20, 20)).unwrap();
    Map::new(extent, |(x, y)| rows[y as usize].as_bytes()[x as usize] == b'#', &[EVERYWHERE]).unwrap()
}

/// 240 pixels square, in tiles of any shape, with scattered walls. The first tile is open.
pub fn any_map() -> impl Strategy<Value = Arc<Map>> {
    let side = || prop::sample::select(vec![15, 20, 24]);
    (side(), side(), prop::collection::vec(prop::bool::weighted(0.2), 256)).prop_map(|(width, height, walls)| {
        let extent = Extent::new((240 / width, 240 / height), (width, height)).unwrap();
        Arc::new(Map::new(extent, |(x, y)| x + y > 0 && walls[(y * 16 + x) as usize], &[EVERYWHERE]).unwrap())
    })
}

/// An area, and the players at it.
pub struct Table {
    pub area: Area,
    entered: u32,
}

impl Table {
    pub fn new(map: impl Into<Arc<Map>>) -> Self {
        let (id, kind) = (AreaId(1), KindId(210));
        let (name, description) = Default::default();
        let role = Role { id: kind, name, description, playable: true, max_hp: 100, walk_speed: 240, sprite: None };
        let area = AreaContent::new(id, "test".into(), map.into(), String::new());
        let content = Arc::new(Content { roles: [(kind, role)].into(), areas: [(id, area)].into(), first_area: id });
        Table { area: Area::new(AreaSetup { content, id, seed: 1, tick_zero_at: 0.0, max_view_range: 3 }), entered: 0 }
    }

    pub fn enter(&mut self, position: Point) -> SessionId {
        self.entered += 1;
        let character = Character::create(&self.area.setup.content, "someone".into(), KindId(210), 0).unwrap();
        let session = SessionId(self.entered.into());
        self.area.enter(session, Character { id: PlayerId(self.entered), position, ..character }).unwrap();
        session
    }

    #[track_caller]
    pub fn ok(&mut self, session: SessionId, request: impl Into<AreaRequest>) {
        let response = self.area.handle(session, request.into());
        assert_eq!(response.code(), 200, "{response:?}");
    }

    pub fn ticks(&mut self, count: u32) {
        (0..count).for_each(|_| self.area.tick());
    }

    pub fn entity(&self, session: SessionId) -> &Entity {
        &self.area.scene[self.area.sessions[&session]]
    }

    pub fn position(&self, session: SessionId) -> Point {
        self.entity(session).position()
    }

    /// Flushes, and returns what this session gets.
    pub fn pushes(&mut self, session: SessionId) -> Vec<Push> {
        let batch = self.area.poll_batch().unwrap_or_default();
        let runs = batch.deliveries.iter().filter(|(to, _)| *to == session).flat_map(|(_, runs)| runs.clone());
        let places = runs.flat_map(|run| batch.runs[run as usize].clone());
        places.map(|place| batch.pushes[batch.tape[place as usize] as usize].clone()).collect()
    }
}
