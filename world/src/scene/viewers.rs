//! Keeps pictures right as entities and viewers come, go and change tower. A viewer is never shown to itself.

use super::{
    EntityKey, Scene, Spot, TypeSet,
    grid::{Sight, ViewId},
};
use crate::SessionId;
use shaddock_protocol::{EntityId, Push, STOCK_BODY_LIMIT, msg};
use std::mem;

/// The most JSON that one list of entities may come to. A snapshot also has the map to carry.
const LIST_BYTES: usize = STOCK_BODY_LIMIT * 45 / 100;
const IDS_PER_LIST: usize = LIST_BYTES / "4294967295,".len();

/// How far a viewer sees, in towers on each side of its own, and what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lens {
    pub range: u8,
    pub types: TypeSet,
}

#[derive(Debug)]
pub(super) struct Viewer {
    lens: Lens,
    view: ViewId,
}

impl Scene {
    /// Gives the entity a client. Its picture starts with a [`Scene::snapshot`].
    pub fn watch(&mut self, key: EntityKey, session: SessionId, lens: Lens) {
        self.unwatch(key);
        let view = self.grid.add_watcher(self.grid.sight_from(self.entities[key].tower, lens.range, lens.types));
        self.viewers.insert(key, Viewer { lens, view });
        self.outbox.add_viewer(key, session, view);
    }

    pub fn unwatch(&mut self, key: EntityKey) {
        if let Some(viewer) = self.viewers.remove(key) {
            self.outbox.remove_viewer(key);
            self.grid.remove_watcher(viewer.view);
        }
    }

    /// Everything the viewer sees, in place of all that was waiting for it. What does not fit follows as pushes.
    pub fn snapshot(&mut self, key: EntityKey) -> msg::Entities {
        self.refocus(key);
        let Some(viewer) = self.viewers.get(key) else { return msg::Entities::default() };
        let mut lists = self.introduce(key, self.grid.sight_of(viewer.view), None).into_iter();
        let first = lists.next().unwrap_or_default();
        self.outbox.discard(key);
        lists.for_each(|list| self.tell(key, Push::OnAddEntities(list)));
        first
    }

    /// The entity that a client names, if it is in that client's picture.
    pub fn seen_by(&self, viewer: EntityKey, id: EntityId) -> Option<EntityKey> {
        let sight = self.grid.sight_of(self.viewers.get(viewer)?.view);
        self.keys.get(&id).copied().filter(|&key| key != viewer && sight.sees(self.spot_of(key)))
    }

    pub fn is_watching(&self, key: EntityKey) -> bool {
        self.viewers.contains_key(key)
    }

    /// Takes effect when the viewer's view is next updated, so that a client cannot multiply the work of a tick.
    pub fn set_lens(&mut self, key: EntityKey, lens: Lens) {
        if self.viewers.get_mut(key).is_some_and(|viewer| mem::replace(&mut viewer.lens, lens) != lens) {
            self.refocusing.push(key);
        }
    }

    /// Gives a viewer the view that its tower and its lens call for.
    pub(super) fn refocus(&mut self, key: EntityKey) {
        let Some(viewer) = self.viewers.get_mut(key) else { return };
        let new = self.grid.sight_from(self.entities[key].tower, viewer.lens.range, viewer.lens.types);
        let old = self.grid.sight_of(viewer.view);
        if new == old {
            return;
        }
        let old_view = mem::replace(&mut viewer.view, self.grid.add_watcher(new));
        self.outbox.change_view(key, viewer.view);
        self.grid.remove_watcher(old_view);

        let lost = self.grid.objects_in(old, Some(new)).filter(|&other| other != key);
        let lost: Vec<_> = lost.map(|other| self.entities[other].id.0).collect();
        for ids in lost.chunks(IDS_PER_LIST) {
            self.tell(key, Push::OnRemoveEntities(msg::RemovedEntities { entities: ids.to_vec() }));
        }
        for list in self.introduce(key, new, Some(old)) {
            self.tell(key, Push::OnAddEntities(list));
        }
    }

    /// Moves the entity, as an object and as a viewer, to the tower under its position.
    pub(super) fn follow_tower(&mut self, key: EntityKey) {
        let from = self.spot_of(key);
        let to = Spot { tower: self.grid.tower_at(self.entities[key].position), ..from };
        if from.tower == to.tower {
            return;
        }
        self.entities[key].tower = to.tower;
        self.grid.remove_object(key, from.tower);
        self.grid.add_object(key, to);
        self.hide(key, from, Some(to));
        self.show(key, to, Some(from));
        self.refocus(key);
    }

    pub(super) fn show(&mut self, key: EntityKey, spot: Spot, unless: Option<Spot>) {
        self.announce_change(key, spot, unless, |scene| {
            let (entity, mut list) = (&scene.entities[key], msg::Entities::default());
            *entity.entity_type.list_in(&mut list) = vec![entity.introduction(scene.tick)];
            Push::OnAddEntities(list)
        });
    }

    pub(super) fn hide(&mut self, key: EntityKey, spot: Spot, unless: Option<Spot>) {
        self.announce_change(key, spot, unless, |scene| {
            Push::OnRemoveEntities(msg::RemovedEntities { entities: vec![scene.entities[key].id.0] })
        });
    }

    fn announce_change(&mut self, key: EntityKey, spot: Spot, unless: Option<Spot>, push: impl FnOnce(&Scene) -> Push) {
        let mut views = self.grid.views_of(spot, unless).peekable();
        if views.peek().is_some() {
            let push = self.outbox.store(push(self));
            self.outbox.share(push, views, &[key]);
        }
    }

    /// Describes what is in `sight` and not in `unless`, in lists that each fit a message.
    fn introduce(&self, viewer: EntityKey, sight: Sight, unless: Option<Sight>) -> Vec<msg::Entities> {
        let (mut lists, mut room) = (Vec::new(), 0);
        for key in self.grid.objects_in(sight, unless).filter(|&key| key != viewer) {
            let entity = &self.entities[key];
            let introduction = entity.introduction(self.tick);
            let size = json_size_at_most(&introduction);
            if size > room {
                lists.push(msg::Entities::default());
                room = LIST_BYTES;
            }
            room = room.saturating_sub(size);
            if let Some(list) = lists.last_mut() {
                entity.entity_type.list_in(list).push(introduction);
            }
        }
        lists
    }
}

fn json_size_at_most(entity: &msg::Entity) -> usize {
    290 + 11 * (entity.buffs.len() + entity.reserved_for.len())
        + 3 * entity.name.len()
        + r#"{"x":131072,"y":131072},"#.len() * entity.path.len()
}
