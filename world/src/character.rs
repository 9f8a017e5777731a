//! A character as it is saved and handed between the connector, the areas and the store.

use crate::{
    combat::{Condition, settle_level},
    content::{Content, ItemTables, Role, Stat},
    items::{Inventory, ItemError, LEVEL, Mint, Misshapen},
    stats::{Stats, Sums},
};
use prost::Message;
use shaddock_protocol::{AreaId, KindId, PlayerId, Point, Refusal, msg};

const RECORD_VERSION: u32 = 1;
const NAME: &str = "name";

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
    #[error("the saved character is damaged: {0}")]
    Misshapen(#[from] Misshapen),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub id: PlayerId,
    pub epoch: Epoch,
    /// The root item, whose kind is the character's role, and all that it owns.
    pub items: Inventory,
    pub area: AreaId,
    pub position: Point,
    /// 0 while dead.
    pub hp: u32,
    pub condition: Condition,
}

/// Read first and alone: a newer format may have changed every other field.
#[derive(Message)]
struct Version {
    #[prost(uint32, tag = "1")]
    version: u32,
}

/// Position and health stand beside the root item, because they change without waiting for a commit.
#[derive(Message)]
struct Record {
    #[prost(uint32, tag = "1")]
    version: u32,
    /// An encoded `Item`.
    #[prost(bytes, tag = "2")]
    root: Vec<u8>,
    #[prost(uint32, tag = "3")]
    area: u32,
    #[prost(message, required, tag = "4")]
    position: Point,
    #[prost(uint32, tag = "5")]
    hp: u32,
    #[prost(message, required, tag = "6")]
    condition: Condition,
}

impl Character {
    /// A new character in the first area's birth zone. The store gives it its id.
    pub fn create(content: &Content, name: &str, kind: KindId, mint: &mut Mint) -> Result<Self, Refusal> {
        let role = content.roles.get(&kind).filter(|role| role.playable);
        let role = role.ok_or_else(|| Refusal::new(format!("roleId {kind} is not a playable kind of character")))?;
        let mut items = role.new_inventory(&content.items, name, mint)?;
        let mut change = items.begin(&content.items);
        settle_level(&mut change, &content.combat, mint)?;
        change.commit();
        let area = content.area_or_first(content.first_area);
        let position = area.map.birth_point(mint.dice);
        Ok(Character {
            id: PlayerId(0),
            epoch: Epoch(0),
            items,
            area: area.id,
            position,
            hp: u32::MAX,
            condition: Condition::default(),
        })
    }

    pub fn load(Save { id, epoch, record }: &Save) -> Result<Self, RecordError> {
        let Version { version } = Version::decode(&record[..])?;
        if version > RECORD_VERSION {
            return Err(RecordError::Newer(version));
        }
        let Record { root, area, position, hp, condition, .. } = Record::decode(&record[..])?;
        let items = Inventory::from_tree(msg::Item::decode(&root[..])?)?;
        Ok(Character { id: *id, epoch: *epoch, items, area: AreaId(area), position, hp, condition })
    }

    pub fn save(&self) -> Save {
        self.save_with(self.encode_items())
    }

    pub(crate) fn encode_items(&self) -> Vec<u8> {
        self.items.tree(self.items.root_id()).encode_to_vec()
    }

    /// Saves with the result of an earlier [`Character::encode_items`], if the items have not changed since.
    pub(crate) fn save_with(&self, root: Vec<u8>) -> Save {
        let Character { id, epoch, area, position, hp, .. } = *self;
        let condition = self.condition.clone();
        Save {
            id,
            epoch,
            record: Record { version: RECORD_VERSION, root, area: area.0, position, hp, condition }.encode_to_vec(),
        }
    }

    pub fn name(&self) -> &str {
        self.items.root().texts.get(NAME).map_or("", String::as_str)
    }

    /// Refused if the content has lost the character's role, so that it is kept as it is.
    pub(crate) fn role<'a>(&self, content: &'a Content) -> Result<&'a Role, Refusal> {
        let kind = self.items.root().kind;
        content.roles.get(&kind).ok_or_else(|| Refusal::new(format!("this game no longer has character kind {kind}")))
    }

    pub(crate) fn sums(&self, content: &Content) -> Result<Sums, Refusal> {
        let base = Sums::of_role(self.role(content)?, self.items.root().level(), &content.combat);
        Ok(base.with_items(&self.items, &content.items))
    }

    pub(crate) fn report(&self, content: &Content, stats: Stats) -> msg::Stats {
        let (rules, level) = (&content.combat, self.items.root().level());
        let narrow = |number: u64| number.min(u32::MAX.into()) as u32;
        let (floor, ceiling) = (rules.experience_for(level), rules.experience_for((level + 1).min(rules.max_level)));
        msg::Stats {
            max_hp: stats[Stat::MaxHp],
            max_mp: stats[Stat::MaxMp],
            attack_value: stats[Stat::Attack],
            defence_value: stats[Stat::Defence],
            walk_speed: stats[Stat::WalkSpeed],
            attack_speed: stats[Stat::AttackSpeed],
            hit_rate: stats[Stat::HitRate],
            dodge_rate: stats[Stat::DodgeRate],
            level,
            experience: narrow(self.items.count_of(&content.items, rules.experience_item).saturating_sub(floor)),
            next_level_exp: narrow(ceiling.saturating_sub(floor)),
            skill_point: narrow(self.items.count_of(&content.items, rules.skill_point_item)),
        }
    }

    /// The character as its owner sees it, outside an area.
    pub fn describe(&self, content: &Content) -> Result<msg::Player, Refusal> {
        Ok(self.describe_with(self.report(content, self.sums(content)?.total())))
    }

    pub(crate) fn describe_with(&self, stats: msg::Stats) -> msg::Player {
        msg::Player {
            id: self.id.0,
            kind_id: self.items.root().kind.0,
            name: self.name().to_owned(),
            area_id: self.area.0,
            x: self.position.x,
            y: self.position.y,
            hp: self.hp.min(stats.max_hp),
            mp: self.condition.mp.map_or(stats.max_mp, |mp| mp.min(stats.max_mp)),
            level: stats.level,
            max_hp: stats.max_hp,
            max_mp: stats.max_mp,
            attack_value: stats.attack_value,
            defence_value: stats.defence_value,
            walk_speed: stats.walk_speed,
            attack_speed: stats.attack_speed,
            hit_rate: stats.hit_rate,
            dodge_rate: stats.dodge_rate,
            experience: stats.experience,
            next_level_exp: stats.next_level_exp,
            skill_point: stats.skill_point,
            ..msg::Player::default()
        }
    }
}

impl Role {
    /// The root item of a new character, with its bags and what it starts with.
    pub fn new_inventory(&self, tables: &ItemTables, name: &str, mint: &mut Mint) -> Result<Inventory, ItemError> {
        let root = mint.ids.take()?;
        let mut items = Inventory::new(root, self.id);
        let mut change = items.begin(tables);
        change.set_text(root, NAME, name)?;
        change.set_number(root, LEVEL, 1)?;
        change.provide_bags()?;
        change.reward(&self.starts_with, mint)?;
        change.commit();
        Ok(items)
    }
}
