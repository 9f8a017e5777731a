//! Items on the ground. They belong to nobody and are not saved.

use crate::{
    Area,
    area::Signal,
    content::ItemType,
    dispatcher::Handle,
    map::distance,
    scene::{EntityKey, EntityType},
};
use rustc_hash::FxHashMap;
use shaddock_protocol::{EntityId, ItemId, PlayerId, Push, Refusal, TICK_MS, msg};
use slotmap::SecondaryMap;

/// So that one player cannot bury a town in single coins.
const DROPS_PER_PLAYER: u32 = 100;

#[derive(Default)]
pub(crate) struct Ground {
    lying: SecondaryMap<EntityKey, Lying>,
    counts: FxHashMap<PlayerId, u32>,
}

struct Lying {
    item: msg::Item,
    dropper: PlayerId,
    expiry: Handle,
}

impl Area {
    pub(crate) fn drop_item(&mut self, key: EntityKey, request: msg::DropItemRequest) -> Result<(), Refusal> {
        let (id, dropper) = (ItemId(request.item_id), self.players[key].character.id);
        if self.ground.counts.get(&dropper) >= Some(&DROPS_PER_PLAYER) {
            return Err(Refusal::new(format!("{DROPS_PER_PLAYER} things that you dropped are still on the ground")));
        }
        let (item, item_type) = self.change_items([key], |[items], mint| {
            let (held, _) = items.get(id)?;
            let (item_type, count) = (items.kind(held.kind)?.item_type, request.count.unwrap_or(held.count));
            Ok((items.give_up(id, count, mint)?, item_type))
        })?;
        self.confirm(key, Push::OnRemoveItem(msg::ItemCount { item_id: id.0, count: item.count }));

        let entity_type = if item_type == ItemType::Equipment { EntityType::Equipment } else { EntityType::Item };
        let looks = msg::Entity { kind_id: item.kind_id, count: item.count, ..Default::default() };
        let dropped = self.scene.spawn(entity_type, self.scene[key].position(), looks);
        let news = msg::DroppedItems { drop_items: vec![self.scene.describe(dropped)], from: self.scene[key].id().0 };
        self.scene.broadcast(&[self.scene.spot_of(dropped)], &[], Push::OnDropItems(news));

        let frames = self.setup.content.rules.ground_seconds * (1000 / TICK_MS);
        let expiry = self.remind(Handle::default(), frames, dropped, Signal::Expire);
        self.ground.lying.insert(dropped, Lying { item, dropper, expiry });
        *self.ground.counts.entry(dropper).or_default() += 1;
        Ok(())
    }

    pub(crate) fn pick_item(&mut self, key: EntityKey, request: msg::PickItemRequest) -> Result<(), Refusal> {
        let seen = self.scene.seen_by(key, EntityId(request.target_id));
        let found = seen.and_then(|target| Some((target, self.ground.lying.get(target)?.item.clone())));
        let (target, item) = found.ok_or_else(|| Refusal::new("there is no such item on the ground"))?;
        if distance(self.scene[key].position(), self.scene[target].position())
            > self.setup.content.rules.pick_reach.into()
        {
            return Err(Refusal::new("that is too far away"));
        }
        self.change_items([key], |[items], _| Ok(items.receive(item)?))?;

        // For the picker it is word of a gain, and so waits for the commit.
        let news = Push::OnPickItem(msg::PickedItem { player: self.scene[key].id().0, item: request.target_id });
        self.scene.broadcast(&[self.scene.spot_of(target)], &[key], news.clone());
        self.confirm(key, news);
        self.clear_from_ground(target);
        Ok(())
    }

    pub(crate) fn clear_from_ground(&mut self, key: EntityKey) {
        let Some(Lying { dropper, expiry, .. }) = self.ground.lying.remove(key) else { return };
        self.dispatcher.cancel(expiry);
        self.scene.despawn(key);
        if let Some(count @ 2..) = self.ground.counts.remove(&dropper) {
            self.ground.counts.insert(dropper, count - 1);
        }
    }
}
