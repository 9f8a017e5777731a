//! The routes for looking into bags, tidying them and using what is in them.

use crate::{
    Area,
    content::BagType,
    items::{BagId, Inventory},
    scene::EntityKey,
    value::{ITEM_BYTES, pushes_of},
};
use shaddock_protocol::{Code, ItemId, Push, Refusal, msg};

impl Area {
    /// The answer, and the pushes that carry what does not fit it.
    pub(crate) fn list_items(&self, key: EntityKey) -> (msg::ListResponse, Vec<Push>) {
        let (msg::Item { item_id, bags, .. }, changed) = self.players[key].character.items.tree_within(ITEM_BYTES);
        let response =
            msg::ListResponse { code: Code::OK, message: String::new(), bags, item_id, more: changed.len() as u32 };
        (response, pushes_of(msg::ItemChanges { changed, removed: Vec::new() }))
    }

    pub(crate) fn move_item(&mut self, key: EntityKey, request: msg::MoveItemRequest) -> Result<(), Refusal> {
        let holder = (request.holder_id != 0).then_some(ItemId(request.holder_id));
        self.change_items([key], |[items], _| Ok(items.move_to(ItemId(request.item_id), holder, request.slot)?))
    }

    pub(crate) fn split_item(&mut self, key: EntityKey, request: msg::SplitItemRequest) -> Result<(), Refusal> {
        let msg::SplitItemRequest { item_id, count, slot } = request;
        self.change_items([key], |[items], mint| Ok(items.split(ItemId(item_id), count, slot, mint)?))
    }

    pub(crate) fn merge_items(&mut self, key: EntityKey, request: msg::MergeItemsRequest) -> Result<(), Refusal> {
        self.change_items([key], |[items], _| Ok(items.merge(ItemId(request.item_id), ItemId(request.into_id))?))
    }

    pub(crate) fn sort_bag(&mut self, key: EntityKey, request: msg::SortBagRequest) -> Result<(), Refusal> {
        let bag_type = BagType::from_word(&request.r#type).ok_or_else(|| Refusal::new(BagType::choices("bag")))?;
        self.change_items([key], |[items], _| Ok(items.sort(bag_of(items, request.holder_id, bag_type))?))
    }

    pub(crate) fn use_item(&mut self, key: EntityKey, request: msg::UseItemRequest) -> Result<(), Refusal> {
        let (id, content) = (ItemId(request.item_id), self.setup.content.clone());
        let effect = self.change_items([key], |[items], mint| {
            let kind = items.kind(items.get(id)?.0.kind)?;
            let effect = content.items.consumables.get(&kind.id).ok_or_else(|| Refusal::new("that cannot be used"))?;
            items.delete(id, 1)?;
            for (&bag_type, &slots) in &effect.adds_slots {
                let bag = items.own_bag(bag_type);
                items.resize(bag, slots.saturating_add(items.bag(bag)?.slots.len() as u32))?;
            }
            items.reward(&effect.gives, mint)?;
            Ok(effect)
        })?;
        self.restore(key, effect.heals, effect.restores_mana);
        Ok(())
    }
}

/// In a request, holder 0 is the root.
pub(crate) fn bag_of(items: &Inventory, holder_id: u64, bag_type: BagType) -> BagId {
    if holder_id == 0 { items.own_bag(bag_type) } else { BagId { holder: ItemId(holder_id), bag_type } }
}
