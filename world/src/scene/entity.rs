use super::{grid::Tower, walk::Walk};
use shaddock_protocol::{EntityId, Point, msg};
use std::str::FromStr;

slotmap::new_key_type! {
    /// An entity's place in its scene. A key outlives its entity without ever naming another.
    pub struct EntityKey;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityType {
    Player,
    Mob,
    Npc,
    Item,
    Equipment,
}

impl EntityType {
    pub fn list_in(self, entities: &mut msg::Entities) -> &mut Vec<msg::Entity> {
        match self {
            EntityType::Player => &mut entities.player,
            EntityType::Mob => &mut entities.mob,
            EntityType::Npc => &mut entities.npc,
            EntityType::Item => &mut entities.item,
            EntityType::Equipment => &mut entities.equipment,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the entity types are player, mob, npc, item and equipment")]
pub struct UnknownEntityType;

impl FromStr for EntityType {
    type Err = UnknownEntityType;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "player" => Ok(EntityType::Player),
            "mob" => Ok(EntityType::Mob),
            "npc" => Ok(EntityType::Npc),
            "item" => Ok(EntityType::Item),
            "equipment" => Ok(EntityType::Equipment),
            _ => Err(UnknownEntityType),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeSet(u8);

impl TypeSet {
    pub const ALL: TypeSet = TypeSet(0x1f);
    pub const FIGHTERS: TypeSet = TypeSet(1 << EntityType::Player as u8 | 1 << EntityType::Mob as u8);

    pub fn meets(self, other: TypeSet) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<EntityType> for TypeSet {
    fn from(entity_type: EntityType) -> Self {
        TypeSet(1 << entity_type as u8)
    }
}

impl FromIterator<EntityType> for TypeSet {
    fn from_iter<I: IntoIterator<Item = EntityType>>(types: I) -> Self {
        TypeSet(types.into_iter().fold(0, |bits, entity_type| bits | TypeSet::from(entity_type).0))
    }
}

#[derive(Debug)]
pub struct Entity {
    pub(super) id: EntityId,
    pub(super) entity_type: EntityType,
    pub(super) position: Point,
    /// Where the grid has it. Follows `position` at the end of each tick.
    pub(super) tower: Tower,
    pub(super) walk: Option<Walk>,
    /// Whether it is in the scene's list of walkers, which it leaves only during a tick.
    pub(super) listed: bool,
    /// What others are told when it comes into view, but for its id, position and walk.
    pub looks: msg::Entity,
}

impl Entity {
    pub fn id(&self) -> EntityId {
        self.id
    }

    pub fn entity_type(&self) -> EntityType {
        self.entity_type
    }

    pub fn position(&self) -> Point {
        self.position
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    /// Where its walk ends.
    pub fn destination(&self) -> Option<Point> {
        self.walk.as_ref()?.ahead().last().copied()
    }

    /// Its position, then the corners still ahead.
    pub fn remaining_path(&self) -> Vec<Point> {
        [&[self.position][..], self.walk.as_ref().map_or(&[][..], Walk::ahead)].concat()
    }

    pub(super) fn introduction(&self, tick: u32) -> msg::Entity {
        let (path, tick) = if self.is_walking() { (self.remaining_path(), tick) } else { (Vec::new(), 0) };
        let Point { x, y } = self.position;
        msg::Entity { entity_id: self.id.0, x, y, path, tick, ..self.looks.clone() }
    }
}
