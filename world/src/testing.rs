//! Small worlds for the unit tests.

use crate::{
    Area, AreaSetup, Character, Dice, SessionId,
    content::*,
    items::{ItemIds, Mint},
    map::{Extent, Map, Rect},
    scene::Entity,
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::SeedableRng;
use shaddock_protocol::{AreaId, AreaRequest, KindId, PlayerId, Point, Push, Response, msg};
use std::sync::Arc;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn at(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub fn born_anywhere(mut map: Map) -> Map {
    map.add_birth_zone(Rect { x: 0, y: 0, width: 400, height: 400 }).unwrap();
    map
}

/// Tiles of 20 pixels, where `#` blocks.
pub fn map(rows: &[&str]) -> Map {
    let extent = Extent::new((rows[0].len() as u32, rows.len() as u32), (20, 20)).unwrap();
    born_anywhere(Map::new(extent, |(x, y)| rows[y as usize].as_bytes()[x as usize] == b'#'))
}

/// 240 pixels square, in tiles of any shape, with scattered walls. The first tile is open.
pub fn any_map() -> impl Strategy<Value = Arc<Map>> {
    let side = || prop::sample::select(vec![15, 20, 24]);
    (side(), side(), prop::collection::vec(prop::bool::weighted(0.2), 256)).prop_map(|(width, height, walls)| {
        let extent = Extent::new((240 / width, 240 / height), (width, height)).unwrap();
        Arc::new(born_anywhere(Map::new(extent, |(x, y)| x + y > 0 && walls[(y * 16 + x) as usize])))
    })
}

pub fn role() -> Role {
    let (name, description, sprite, starts_with, learns, basic_skill) = Default::default();
    let [max_hp, attack_speed, hit_rate] = [100; 3];
    let [max_mp, attack, defence, dodge_rate] = [0; 4];
    let (id, playable, walk_speed) = (KindId(210), true, 240);
    Role {
        id,
        name,
        description,
        playable,
        max_hp,
        max_mp,
        attack_speed,
        hit_rate,
        dodge_rate,
        basic_skill,
        learns,
        attack,
        defence,
        walk_speed,
        sprite,
        starts_with,
    }
}

pub const GEM: KindId = KindId(1);
pub const POTION: KindId = KindId(2);
pub const STONE: KindId = KindId(3);
pub const SWORD: KindId = KindId(4);
pub const HERO: KindId = KindId(5);

/// Every bag has six slots.
pub fn item_tables() -> ItemTables {
    let kind = |(id, stack, bag, item_type)| {
        let (name, description, icon) = Default::default();
        (id, ItemKind { id, name, description, icon, stack, bag, item_type, quality: Quality::Common })
    };
    let kinds = [
        (GEM, u32::MAX, BagType::Default, ItemType::Currency),
        (POTION, 5, BagType::Default, ItemType::Consumable),
        (STONE, 1, BagType::Default, ItemType::Material),
        (SWORD, 1, BagType::Equipment, ItemType::Equipment),
        (HERO, 1, BagType::Hero, ItemType::Hero),
    ];
    let bonuses = vec![Bonus { stat: Stat::Attack, flat: Some([3, 6]), percent: None }];
    ItemTables {
        bags: BagType::ALL.iter().map(|&bag| (bag, 6)).collect(),
        kinds: kinds.map(kind).into(),
        equipment: [((SWORD, 1), Equipment { item: SWORD, level: 1, slot: WearSlot::Weapon, needs_level: 1, bonuses })]
            .into(),
        carriers: [(HERO, Carrier { item: HERO, bags: [(BagType::Skill, 3), (BagType::Equipment, 2)].into() })].into(),
        ..ItemTables::default()
    }
}

/// An area, and the players at it.
pub struct Table {
    pub area: Area,
    entered: u32,
}

impl Table {
    pub fn new(map: impl Into<Arc<Map>>) -> Self {
        let (id, role) = (AreaId(1), role());
        let areas = [(id, AreaContent::new(id, "test".into(), map.into(), String::new()))].into();
        let (rules, combat, buffs, mobs, npcs) = Default::default();
        let content = Content {
            rules,
            combat,
            buffs,
            mobs,
            npcs,
            items: item_tables(),
            roles: [(role.id, role)].into(),
            areas,
            first_area: id,
        };
        let setup = AreaSetup { content: Arc::new(content), id, seed: 1, tick_zero_at: 0.0, max_view_range: 3 };
        Table { area: Area::new(setup), entered: 0 }
    }

    pub fn enter(&mut self, position: Point) -> SessionId {
        let session = self.hand_over(position);
        self.ok(session, msg::EnterSceneRequest {});
        session
    }

    /// Gives the area a character whose client has no picture yet.
    pub fn hand_over(&mut self, position: Point) -> SessionId {
        self.entered += 1;
        let (session, mut ids) = (SessionId(self.entered.into()), ItemIds::default());
        ids.add(session.0..session.0 + 1);
        let mint = &mut Mint { ids: &mut ids, dice: &mut Dice::seed_from_u64(0) };
        let character = Character::create(&self.area.setup.content, "someone", role().id, mint).unwrap();
        self.area.enter(session, Character { id: PlayerId(self.entered), position, ..character }).unwrap();
        session
    }

    /// For a route that is answered at once.
    pub fn ask(&mut self, session: SessionId, request: impl Into<AreaRequest>) -> Response {
        self.area.handle(session, Some(1.into()), request.into()).unwrap()
    }

    #[track_caller]
    pub fn ok(&mut self, session: SessionId, request: impl Into<AreaRequest>) {
        let response = self.ask(session, request);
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
        places.filter_map(|place| batch.pushes[batch.tape[place as usize] as usize].clone()).collect()
    }
}
