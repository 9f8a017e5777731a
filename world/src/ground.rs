//! Items on the ground. They belong to nobody and are not saved.

use crate::{
    Area,
    area::Signal,
    content::ItemType,
    dispatcher::Handle,
    frames,
    map::distance,
    scene::{EntityKey, EntityType},
};
use rustc_hash::FxHashMap;
use shaddock_protocol::{Code, EntityId, ItemId, KindId, PlayerId, Point, Push, Refusal, msg};
use slotmap::SecondaryMap;

/// So that one player cannot bury a town in single coins.
const DROPS_PER_PLAYER: u32 = 100;

#[derive(Debug, Default)]
pub(crate) struct Ground {
    lying: SecondaryMap<EntityKey, Lying>,
    counts: FxHashMap<PlayerId, u32>,
}

#[derive(Debug)]
struct Lying {
    item: msg::Item,
    dropper: Option<PlayerId>,
    expiry: Handle,
}

impl Area {
    pub(crate) fn drop_item(&mut self, key: EntityKey, request: msg::DropItemRequest) -> Result<(), Refusal> {
        let (id, dropper) = (ItemId(request.item_id), self.players[key].character.id);
        if self.ground.counts.get(&dropper) >= Some(&DROPS_PER_PLAYER) {
            return Err(Refusal::new(format!("{DROPS_PER_PLAYER} things that you dropped are still on the ground")));
        }
        let item = self.change_items([key], |[items], mint| {
            let count = request.count.unwrap_or(items.get(id)?.0.count);
            Ok(items.give_up(id, count, mint)?)
        })?;
        self.confirm(key, Push::OnRemoveItem(msg::ItemCount { item_id: id.0, count: item.count }));
        self.lay_on_ground(vec![(item, self.scene[key].position())], Some(key), Vec::new());
        *self.ground.counts.entry(dropper).or_default() += 1;
        Ok(())
    }

    /// Lays down what a player has dropped, or loot that is kept for the players in `reserved_for`.
    pub(crate) fn lay_on_ground(
        &mut self,
        items: Vec<(msg::Item, Point)>,
        dropper: Option<EntityKey>,
        reserved_for: Vec<u32>,
    ) {
        let content = self.setup.content.clone();
        let reserve = if reserved_for.is_empty() { None } else { Some(frames(content.rules.reserve_seconds * 1000)) };
        let free_at = reserve.map_or(0, |frames| self.scene.tick() + frames);
        let from = dropper.map_or(0, |dropper| self.scene[dropper].id().0);
        let dropper = dropper.map(|dropper| self.players[dropper].character.id);
        for (item, place) in items {
            let is_equipment =
                content.items.kind(KindId(item.kind_id)).is_ok_and(|kind| kind.item_type == ItemType::Equipment);
            let (kind_id, count, reserved_for) = (item.kind_id, item.count, reserved_for.clone());
            let looks = msg::Entity { kind_id, count, reserved_for, free_at, ..Default::default() };
            let key =
                self.scene.spawn(if is_equipment { EntityType::Equipment } else { EntityType::Item }, place, looks);
            self.scene.announce(
                &[key],
                Push::OnDropItems(msg::DroppedItems { drop_items: vec![self.scene.describe(key)], from }),
            );
            let expiry =
                self.remind(Handle::default(), frames(content.rules.ground_seconds * 1000), key, Signal::Expire);
            self.ground.lying.insert(key, Lying { item, dropper, expiry });
        }
    }

    pub(crate) fn pick_item(
        &mut self,
        key: EntityKey,
        request: msg::PickItemRequest,
    ) -> Result<msg::PickItemResponse, Refusal> {
        let target = self.scene.seen_by(key, EntityId(request.target_id)).unwrap_or_default();
        self.lying_for(key, target)?;
        let walking = distance(self.scene[key].position(), self.scene[target].position())
            > self.setup.content.rules.pick_reach.into();
        if walking { self.pursue(key, target) } else { self.take_from_ground(key, target) }?;
        Ok(msg::PickItemResponse { code: Code::OK, message: String::new(), walking })
    }

    /// For a player within reach.
    pub(crate) fn take_from_ground(&mut self, key: EntityKey, target: EntityKey) -> Result<(), Refusal> {
        let item = self.lying_for(key, target)?.clone();
        self.change_items([key], |[items], _| Ok(items.receive(item)?))?;

        // For the picker it is word of a gain, and so waits for the commit.
        let news =
            Push::OnPickItem(msg::PickedItem { player: self.scene[key].id().0, item: self.scene[target].id().0 });
        self.scene.broadcast(&[self.scene.spot_of(target)], &[key], news.clone());
        self.confirm(key, news);
        self.clear_from_ground(target);
        Ok(())
    }

    pub(crate) fn clear_from_ground(&mut self, key: EntityKey) {
        let Some(Lying { dropper, expiry, .. }) = self.ground.lying.remove(key) else { return };
        self.dispatcher.cancel(expiry);
        self.scene.despawn(key);
        if let Some(dropper) = dropper
            && let Some(count @ 2..) = self.ground.counts.remove(&dropper)
        {
            self.ground.counts.insert(dropper, count - 1);
        }
    }

    fn lying_for(&self, key: EntityKey, target: EntityKey) -> Result<&msg::Item, Refusal> {
        let lying = self.ground.lying.get(target).ok_or_else(|| Refusal::new("there is no such item on the ground"))?;
        let msg::Entity { reserved_for, free_at, .. } = &self.scene[target].looks;
        let is_theirs = self.scene.tick() >= *free_at || reserved_for.contains(&self.players[key].character.id.0);
        is_theirs.then_some(&lying.item).ok_or_else(|| Refusal::new("that is still reserved for those who earned it"))
    }
}
