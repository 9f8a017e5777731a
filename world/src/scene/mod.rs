//! What stands in an area, where it walks, and who sees it. The scene keeps every viewer's picture right, whatever
//! the rules above it do.

mod entity;
mod grid;
mod outbox;
mod viewers;
mod walk;

pub use entity::{Entity, EntityKey, EntityType, TypeSet};
pub use grid::{Spot, TOWER_SIZE};
pub use outbox::Batch;
pub use viewers::Lens;

use crate::map::{Map, distance};
use grid::Grid;
use outbox::Outbox;
use rustc_hash::FxHashMap;
use shaddock_protocol::{EntityId, Point, Push, msg};
use slotmap::{SecondaryMap, SlotMap};
use std::{ops, sync::Arc};
use viewers::Viewer;
use walk::Walk;

#[derive(Debug)]
pub struct Scene {
    map: Arc<Map>,
    /// The tick that positions belong to.
    tick: u32,
    last_id: u32,
    entities: SlotMap<EntityKey, Entity>,
    keys: FxHashMap<EntityId, EntityKey>,
    viewers: SecondaryMap<EntityKey, Viewer>,
    walkers: Vec<EntityKey>,
    /// Those who have walked into another tower in this tick.
    crossers: Vec<EntityKey>,
    /// Viewers whose lens has changed in this tick.
    refocusing: Vec<EntityKey>,
    grid: Grid,
    outbox: Outbox,
}

/// Whether a walker's own client is told of its walk. One that sent the path knows already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Echo {
    Yes,
    No,
}

impl Scene {
    pub fn new(map: Arc<Map>) -> Self {
        Scene {
            grid: Grid::new(map.extent().size()),
            map,
            tick: 0,
            last_id: 0,
            entities: SlotMap::with_key(),
            keys: FxHashMap::default(),
            viewers: SecondaryMap::new(),
            walkers: Vec::new(),
            crossers: Vec::new(),
            refocusing: Vec::new(),
            outbox: Outbox::default(),
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn get(&self, key: EntityKey) -> Option<&Entity> {
        self.entities.get(key)
    }

    pub fn entities(&self) -> impl ExactSizeIterator<Item = (EntityKey, &Entity)> {
        self.entities.iter()
    }

    pub fn spawn(&mut self, entity_type: EntityType, position: Point, looks: msg::Entity) -> EntityKey {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        let (id, tower) = (EntityId(self.last_id), self.grid.tower_at(position));
        let key = self.entities.insert(Entity { id, entity_type, position, tower, walk: None, listed: false, looks });
        self.keys.insert(id, key);
        let spot = self.spot_of(key);
        self.grid.add_object(key, spot);
        self.show(key, spot, None);
        key
    }

    pub fn despawn(&mut self, key: EntityKey) {
        self.unwatch(key);
        let spot = self.spot_of(key);
        self.hide(key, spot, None);
        self.grid.remove_object(key, spot.tower);
        self.keys.remove(&self.entities[key].id);
        self.entities.remove(key);
    }

    /// Replaces the entity's walk. The corners start after its position, and the caller has checked that the legs
    /// are clear. With none, it stops.
    pub fn walk(&mut self, key: EntityKey, corners: &[Point], echo: Echo) {
        let entity = &mut self.entities[key];
        entity.walk = Walk::new([&[entity.position], corners].concat());
        if entity.walk.is_some() && !entity.listed {
            entity.listed = true;
            self.walkers.push(key);
        }
        // The response to a move may overtake the flush, so older word of its own walk would mislead the client.
        self.outbox.withdraw(key, |push| matches!(push, Push::OnMove(_) | Push::OnPathCheckout(_)));
        let spot = self.spot_of(key);
        if self.is_watched(spot) || self.viewers.contains_key(key) {
            let push = self.outbox.store_walk(key, Push::OnMove(self.walk_of(key)));
            self.outbox.share(push, self.grid.views_of(spot, None), &[key]);
            if echo == Echo::Yes {
                self.outbox.tell(key, push);
            }
        }
    }

    /// Puts the entity down on an open point.
    pub fn teleport(&mut self, key: EntityKey, to: Point) {
        let entity = &mut self.entities[key];
        (entity.position, entity.walk) = (to, None);
        self.follow_tower(key);
        self.walk(key, &[], Echo::Yes);
    }

    /// The entity as a viewer is first told of it.
    pub fn describe(&self, key: EntityKey) -> msg::Entity {
        self.entities[key].introduction(self.tick)
    }

    pub fn walk_of(&self, key: EntityKey) -> msg::Walk {
        let entity = &self.entities[key];
        msg::Walk {
            entity_id: entity.id.0,
            path: entity.remaining_path(),
            speed: entity.looks.walk_speed,
            tick: self.tick,
        }
    }

    /// Moves every walker by one tick. Views stay as they are until [`Scene::update_views`].
    pub fn advance(&mut self) {
        self.tick = self.tick.wrapping_add(1);
        self.walkers.retain(|&key| {
            let Some(entity) = self.entities.get_mut(key) else { return false };
            if let Some(walk) = &mut entity.walk {
                entity.position = walk.advance(&self.map, entity.looks.walk_speed);
                entity.walk.take_if(|walk| walk.ahead().is_empty());
                if self.grid.tower_at(entity.position) != entity.tower {
                    self.crossers.push(key);
                }
            }
            entity.listed = entity.is_walking();
            entity.listed
        });
    }

    /// Tells viewers who has come and gone, through walking or through a new lens.
    pub fn update_views(&mut self) {
        while let Some(key) = self.crossers.pop() {
            if self.entities.contains_key(key) {
                self.follow_tower(key);
            }
        }
        while let Some(key) = self.refocusing.pop() {
            self.refocus(key);
        }
    }

    /// Whoever sees the entity sees this spot.
    pub fn spot_of(&self, key: EntityKey) -> Spot {
        let entity = &self.entities[key];
        Spot { tower: entity.tower, types: entity.entity_type.into() }
    }

    /// Whoever watches the point sees this spot, whatever their type filter.
    pub fn spot_at(&self, point: Point) -> Spot {
        Spot { tower: self.grid.tower_at(point), types: TypeSet::ALL }
    }

    pub fn is_watched(&self, spot: Spot) -> bool {
        self.grid.views_of(spot, None).next().is_some()
    }

    /// Pushes once to each viewer that sees any of the spots and is not in `except`.
    pub fn broadcast(&mut self, spots: &[Spot], except: &[EntityKey], push: Push) {
        let push = self.outbox.store(push);
        self.outbox.share(push, spots.iter().flat_map(|&spot| self.grid.views_of(spot, None)), except);
    }

    /// Pushes once to each viewer that sees one or both of up to two entities, and to their own clients.
    pub fn announce(&mut self, about: &[EntityKey], push: Push) {
        let (Some(&first), Some(&second)) = (about.first(), about.last()) else { return };
        let spots = [self.spot_of(first), self.spot_of(second)];
        let push = self.outbox.store(push);
        let views = self.grid.views_of(spots[0], None).chain(self.grid.views_of(spots[1], Some(spots[0])));
        self.outbox.share(push, views, about);
        self.outbox.tell(first, push);
        if second != first {
            self.outbox.tell(second, push);
        }
    }

    /// Takes back what was told to this viewer alone since the last flush, and is now out of date.
    pub fn withdraw(&mut self, viewer: EntityKey, outdated: impl Fn(&Push) -> bool) {
        self.outbox.withdraw(viewer, outdated);
    }

    /// The entities of these types within `radius` of `centre`.
    pub fn around(&self, centre: Point, radius: u32, types: TypeSet) -> impl Iterator<Item = EntityKey> {
        let candidates = self.grid.objects_in(self.grid.sight_around(centre, radius, types), None);
        candidates.filter(move |&key| distance(centre, self.entities[key].position) <= radius.into())
    }

    /// Whether anyone's view covers the entity's tower.
    pub fn is_near_viewer(&self, key: EntityKey) -> bool {
        self.grid.is_covered(self.entities[key].tower)
    }

    /// The entities of these types for which [`Scene::is_near_viewer`] has become true since the last call.
    pub fn poll_newly_seen(&mut self, types: TypeSet) -> Vec<EntityKey> {
        self.grid.take_newly_covered(types)
    }

    /// Pushes to one viewer.
    pub fn tell(&mut self, viewer: EntityKey, push: Push) {
        let push = self.outbox.store(push);
        self.outbox.tell(viewer, push);
    }

    /// All that has been pushed since the last call.
    pub fn poll_batch(&mut self) -> Option<Batch> {
        self.outbox.take_batch(self.tick)
    }
}

impl ops::Index<EntityKey> for Scene {
    type Output = Entity;

    fn index(&self, key: EntityKey) -> &Entity {
        &self.entities[key]
    }
}

impl ops::IndexMut<EntityKey> for Scene {
    fn index_mut(&mut self, key: EntityKey) -> &mut Entity {
        &mut self.entities[key]
    }
}
