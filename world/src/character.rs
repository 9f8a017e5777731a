//! A character as it is saved and handed between the connector, the areas and the store.

use crate::{Dice, content::Content};
use prost::Message;
use rand::SeedableRng;
use shaddock_protocol::{AreaId, KindId, PlayerId, Point, Refusal, msg};

const RECORD_VERSION: u32 = 1;

/// Counts the owners that a character has had. Only the latest may save it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epoch(pub i64);

/// One character, ready for the store.
#[derive(Clone, Debug)]
pub struct Save {
    pub id: PlayerId,
    pub epoch: Epoch,
    pub record: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the character was saved by a newer version of the server (format {0}; this one reads {RECORD_VERSION})")]
    Newer(u32),
    #[error("the saved character is damaged: {0}")]
    Damaged(#[from] prost::DecodeError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub id: PlayerId,
    pub epoch: Epoch,
    pub name: String,
    pub kind: KindId,
    pub area: AreaId,
    pub position: Point,
    pub level: u32,
    pub hp: u32,
}

/// Read first and alone: a newer format may have changed every other field.
#[derive(Message)]
struct Version {
    #[prost(uint32, tag = "1")]
    version: u32,
}

#[derive(Message)]
struct Record {
    #[prost(uint32, tag = "1")]
    version: u32,
    #[prost(string, tag = "2")]
    name: String,
    #[prost(uint32, tag = "3")]
    kind: u32,
    #[prost(uint32, tag = "4")]
    area: u32,
    #[prost(message, required, tag = "5")]
    position: Point,
    #[prost(uint32, tag = "6")]
    level: u32,
    #[prost(uint32, tag = "7")]
    hp: u32,
}

impl Character {
    /// A new character in the first area's birth zone. The store gives it its id.
    pub fn create(content: &Content, name: String, kind: KindId, seed: u64) -> Result<Self, Refusal> {
        let role = content.roles.get(&kind).filter(|role| role.playable);
        let role = role.ok_or_else(|| Refusal::new(format!("roleId {kind} is not a playable kind of character")))?;
        let area = content.area_or_first(content.first_area);
        let position = area.map.birth_point(&mut Dice::seed_from_u64(seed));
        Ok(Character {
            id: PlayerId(0),
            epoch: Epoch(0),
            name,
            kind,
            area: area.id,
            position,
            level: 1,
            hp: role.max_hp,
        })
    }

    pub fn load(Save { id, epoch, record }: &Save) -> Result<Self, RecordError> {
        let Version { version } = Version::decode(&record[..])?;
        if version > RECORD_VERSION {
            return Err(RecordError::Newer(version));
        }
        let Record { name, kind, area, position, level, hp, .. } = Record::decode(&record[..])?;
        Ok(Character { id: *id, epoch: *epoch, name, kind: KindId(kind), area: AreaId(area), position, level, hp })
    }

    pub fn save(&self) -> Save {
        let Character { id, epoch, kind, area, position, level, hp, .. } = *self;
        let name = self.name.clone();
        let record = Record { version: RECORD_VERSION, name, kind: kind.0, area: area.0, position, level, hp };
        Save { id, epoch, record: record.encode_to_vec() }
    }

    /// The character as its owner sees it. Refused if the content has lost its kind, so that it is kept as it is.
    pub fn describe(&self, content: &Content) -> Result<msg::Player, Refusal> {
        let role = content.roles.get(&self.kind);
        let role = role.ok_or_else(|| Refusal::new(format!("this game no longer has character kind {}", self.kind)))?;
        Ok(msg::Player {
            id: self.id.0,
            kind_id: self.kind.0,
            name: self.name.clone(),
            area_id: self.area.0,
            x: self.position.x,
            y: self.position.y,
            level: self.level,
            walk_speed: role.walk_speed,
            hp: self.hp.min(role.max_hp),
            max_hp: role.max_hp,
            ..msg::Player::default()
        })
    }
}
