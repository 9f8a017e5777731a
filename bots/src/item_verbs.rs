//! What a player does with items. Each returns once the change is confirmed and shows in [`Bot::belongings`].

use crate::{Bot, BotError};
use shaddock_protocol::{Call, EntityId, ItemId, msg};

type Outcome = Result<(), BotError>;

impl Bot {
    /// Loads [`Bot::belongings`], which the pushes keep current from then on.
    pub async fn list_items(&mut self) -> Outcome {
        let list = self.request(msg::ListRequest {}).await?;
        let more = list.more as usize;
        self.belongings.replace(list);
        let all = self.belongings.placed.len() + more;
        self.until_bot(|bot| bot.belongings.placed.len() >= all).await
    }

    /// Within its bag; slot 0 is the first free one.
    pub async fn move_item(&mut self, item: ItemId, slot: u32) -> Outcome {
        self.act(msg::MoveItemRequest { item_id: item.0, slot, holder_id: 0 }).await
    }

    /// Into the first free slot of another holder's bag, such as a hero's.
    pub async fn hand_item(&mut self, item: ItemId, holder: ItemId) -> Outcome {
        self.act(msg::MoveItemRequest { item_id: item.0, slot: 0, holder_id: holder.0 }).await
    }

    pub async fn split(&mut self, item: ItemId, count: u32) -> Outcome {
        self.act(msg::SplitItemRequest { item_id: item.0, count, slot: 0 }).await
    }

    pub async fn merge(&mut self, item: ItemId, into: ItemId) -> Outcome {
        self.act(msg::MergeItemsRequest { item_id: item.0, into_id: into.0 }).await
    }

    pub async fn sort(&mut self, bag_type: &str) -> Outcome {
        self.act(msg::SortBagRequest { r#type: bag_type.to_owned(), holder_id: 0 }).await
    }

    pub async fn use_item(&mut self, item: ItemId) -> Outcome {
        self.act(msg::UseItemRequest { item_id: item.0 }).await
    }

    pub async fn drop_item(&mut self, item: ItemId, count: u32) -> Outcome {
        self.act(msg::DropItemRequest { item_id: item.0, count: Some(count) }).await
    }

    /// If the item is out of reach, this returns as the bot sets off towards it.
    pub async fn pick(&mut self, target: EntityId) -> Outcome {
        self.act(msg::PickItemRequest { target_id: target.0 }).await
    }

    pub async fn equip(&mut self, item: ItemId) -> Outcome {
        self.act(msg::EquipRequest { item_id: item.0, set: None }).await
    }

    pub async fn unequip(&mut self, item: ItemId) -> Outcome {
        self.act(msg::UnEquipRequest { item_id: item.0, ..Default::default() }).await
    }

    pub async fn switch_set(&mut self, set: u32) -> Outcome {
        self.act(msg::SwitchSetRequest { set, holder_id: 0 }).await
    }

    /// Invites the player, or takes up its invitation.
    pub async fn request_trade(&mut self, player: EntityId) -> Outcome {
        self.act(msg::TradeRequest { target_id: player.0 }).await
    }

    pub async fn offer(&mut self, stacks: &[(ItemId, u32)]) -> Outcome {
        let items = stacks.iter().map(|&(item, count)| msg::ItemCount { item_id: item.0, count }).collect();
        self.act(msg::OfferRequest { items }).await
    }

    /// Locks the trade as the bot has last seen it.
    pub async fn lock(&mut self) -> Outcome {
        self.act(msg::LockRequest { revision: self.trade_revision() }).await
    }

    /// Confirms the trade as the bot has last seen it.
    pub async fn confirm(&mut self) -> Outcome {
        self.act(msg::ConfirmRequest { revision: self.trade_revision() }).await
    }

    pub async fn cancel_trade(&mut self) -> Outcome {
        self.act(msg::CancelTradeRequest {}).await
    }

    /// Waits until the last word on the trade is as `wanted`.
    pub async fn until_trade(&mut self, mut wanted: impl FnMut(&msg::Trade) -> bool) -> Outcome {
        self.until_bot(|bot| bot.belongings.trade.as_ref().is_some_and(&mut wanted)).await
    }

    fn trade_revision(&self) -> u32 {
        self.belongings.trade.as_ref().map_or(0, |trade| trade.revision)
    }

    pub(crate) async fn act(&mut self, call: impl Call) -> Outcome {
        self.request(call).await.map(drop)
    }
}
