use crate::BotError;
use shaddock_protocol::{EntityId, Point, Push, TICK_MS, msg};
use std::collections::BTreeMap;

/// What a client can see, rebuilt from a snapshot and the pushes after it.
///
/// It is strict: a push that adds what is there, or speaks of what is not, is an error. So every test that uses a bot
/// also checks the server's promise that the picture is right.
#[derive(Debug, Default)]
pub struct Mirror {
    /// The bot's own character. Its position is that of `enterScene`.
    pub me: msg::Player,
    /// Its walk, as last sent or heard.
    pub my_walk: msg::Walk,
    pub vitals: msg::Vitals,
    pub map: msg::MapInfo,
    /// All but its own character.
    pub entities: BTreeMap<EntityId, Seen>,
}

#[derive(Debug)]
pub struct Seen {
    /// "player", "mob", "npc", "item" or "equipment".
    pub entity_type: &'static str,
    /// Its position is where it came into view.
    pub entity: msg::Entity,
    pub walk: msg::Walk,
}

impl Seen {
    pub fn position_at(&self, tick: f64) -> Point {
        position_at(&self.walk, tick)
    }

    /// Where it stands, or will when its walk ends.
    pub fn destination(&self) -> Point {
        self.position_at(f64::INFINITY)
    }
}

impl Mirror {
    pub fn new(snapshot: msg::EnterSceneResponse) -> Result<Self, BotError> {
        let me = snapshot.cur_player.unwrap_or_default();
        let my_walk = walk(me.entity_id, Point { x: me.x, y: me.y }, &me.path, me.walk_speed, snapshot.tick);
        let mut mirror = Mirror {
            me,
            my_walk,
            vitals: snapshot.vitals.unwrap_or_default(),
            map: snapshot.map.unwrap_or_default(),
            entities: BTreeMap::new(),
        };
        mirror.add(&snapshot.entities.unwrap_or_default())?;
        Ok(mirror)
    }

    pub fn apply(&mut self, push: &Push) -> Result<(), BotError> {
        let unseen = |id| BotError::Picture(format!("{} names entity {id}, which is not in view", push.route()));
        match push {
            Push::OnAddEntities(entities) => self.add(entities)?,
            Push::OnRemoveEntities(removed) => {
                for &id in &removed.entities {
                    self.entities.remove(&EntityId(id)).ok_or_else(|| unseen(id))?;
                }
            }
            Push::OnMove(walk) if walk.entity_id == self.me.entity_id => self.my_walk = walk.clone(),
            Push::OnMove(walk) => {
                self.entities.get_mut(&EntityId(walk.entity_id)).ok_or_else(|| unseen(walk.entity_id))?.walk =
                    walk.clone();
            }
            &Push::OnEntityChange(msg::EntityChange { entity_id, hp, max_hp, walk_speed, level }) => {
                if entity_id == self.me.entity_id {
                    (self.me.hp, self.me.max_hp, self.me.walk_speed, self.my_walk.speed) =
                        (hp, max_hp, walk_speed, walk_speed);
                } else {
                    let entity =
                        &mut self.entities.get_mut(&EntityId(entity_id)).ok_or_else(|| unseen(entity_id))?.entity;
                    (entity.hp, entity.max_hp, entity.walk_speed, entity.level) = (Some(hp), max_hp, walk_speed, level);
                }
            }
            Push::OnStats(stats) => {
                let me = &mut self.me;
                (me.attack_value, me.defence_value, me.max_mp) =
                    (stats.attack_value, stats.defence_value, stats.max_mp);
                (me.attack_speed, me.hit_rate, me.dodge_rate) = (stats.attack_speed, stats.hit_rate, stats.dodge_rate);
                (me.level, me.skill_point) = (stats.level, stats.skill_point);
                (me.experience, me.next_level_exp) = (stats.experience, stats.next_level_exp);
            }
            Push::OnVitals(vitals) => (self.me.mp, self.vitals) = (vitals.mp, vitals.clone()),
            Push::OnAttack(msg::Attack { attacker, target, result, .. }) => {
                let (hp, knows) = (result.unwrap_or_default().hp, |id| {
                    id == self.me.entity_id || self.entities.contains_key(&EntityId(id))
                });
                (knows(*attacker) || knows(*target)).then_some(()).ok_or_else(|| unseen(*target))?;
                match self.entities.get_mut(&EntityId(*target)) {
                    Some(seen) => seen.entity.hp = Some(hp),
                    None if *target == self.me.entity_id => self.me.hp = hp,
                    None => {}
                }
            }
            Push::OnBuffs(msg::Buffs { entity_id, buffs }) if *entity_id == self.me.entity_id => {
                self.me.buffs = buffs.clone()
            }
            Push::OnBuffs(msg::Buffs { entity_id, buffs }) => {
                self.entities.get_mut(&EntityId(*entity_id)).ok_or_else(|| unseen(*entity_id))?.entity.buffs =
                    buffs.clone();
            }
            _ => {}
        }
        Ok(())
    }

    pub fn player(&self, name: &str) -> Option<&Seen> {
        self.entities.values().find(|seen| seen.entity_type == "player" && seen.entity.name == name)
    }

    /// The entities in view of one type, such as "mob".
    pub fn of_type(&self, entity_type: &str) -> impl Iterator<Item = (EntityId, &Seen)> {
        self.entities.iter().filter(move |(_, seen)| seen.entity_type == entity_type).map(|(&id, seen)| (id, seen))
    }

    /// What lies on the ground in view.
    pub fn ground(&self) -> impl Iterator<Item = &msg::Entity> {
        self.entities.values().filter(|seen| matches!(seen.entity_type, "item" | "equipment")).map(|seen| &seen.entity)
    }

    fn add(&mut self, entities: &msg::Entities) -> Result<(), BotError> {
        let msg::Entities { player, mob, npc, item, equipment } = entities;
        let lists = [("player", player), ("mob", mob), ("npc", npc), ("item", item), ("equipment", equipment)];
        for (entity_type, entity) in lists.into_iter().flat_map(|(name, list)| list.iter().map(move |e| (name, e))) {
            let id = entity.entity_id;
            let walk = walk(id, Point { x: entity.x, y: entity.y }, &entity.path, entity.walk_speed, entity.tick);
            let seen = Seen { entity_type, entity: entity.clone(), walk };
            if id == self.me.entity_id || self.entities.insert(EntityId(id), seen).is_some() {
                return Err(BotError::Picture(format!("entity {id} was added twice")));
            }
        }
        Ok(())
    }
}

fn walk(entity_id: u32, position: Point, path: &[Point], speed: u32, tick: u32) -> msg::Walk {
    msg::Walk { entity_id, path: if path.is_empty() { vec![position] } else { path.to_vec() }, speed, tick }
}

pub fn position_at(walk: &msg::Walk, tick: f64) -> Point {
    let mut ahead = (tick - f64::from(walk.tick)).max(0.0) * f64::from(walk.speed) * f64::from(TICK_MS) / 1000.0;
    for &[from, to] in walk.path.array_windows() {
        let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
        let leg = dx.hypot(dy);
        if ahead < leg {
            let along = |start: i32, span: f64| start + (span * ahead / leg).floor() as i32;
            return Point { x: along(from.x, dx), y: along(from.y, dy) };
        }
        ahead -= leg;
    }
    walk.path.last().copied().unwrap_or_default()
}
