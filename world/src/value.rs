//! What a player owns changes here and nowhere else, and word of it waits for the commit.

use crate::{
    Area, Save, SessionId,
    combat::settle_level,
    items::{Mint, Transaction, json_size_at_most},
    scene::EntityKey,
};
use shaddock_protocol::{Push, Refusal, Response, STOCK_BODY_LIMIT, message::RequestId, msg};
use std::mem;

/// The most JSON that one message of items may come to.
pub(crate) const ITEM_BYTES: usize = STOCK_BODY_LIMIT * 9 / 10;
const IDS_PER_MESSAGE: usize = ITEM_BYTES / r#""18446744073709551615","#.len();

/// Every character that has changed since the last one, and all that has been said about them. The saves go into one
/// transaction. Only when it has landed may the confirmations be sent.
#[derive(Debug, Default)]
pub struct Commit {
    pub saves: Vec<Save>,
    pub confirmations: Vec<(SessionId, Confirmation)>,
}

/// A message in the value lane.
#[derive(Debug)]
pub enum Confirmation {
    Push(Push),
    Response(RequestId, Box<Response>),
}

impl Area {
    pub fn poll_commit(&mut self) -> Commit {
        for key in mem::take(&mut self.unsaved) {
            if self.players.contains_key(key) {
                let save = self.save_of(key);
                self.next_commit.saves.push(save);
            }
        }
        self.landing_stats.append(&mut self.unconfirmed_stats);
        mem::take(&mut self.next_commit)
    }

    /// Call it when the last [`Commit`] has landed. Only now may snapshots, and other players, show what it earned.
    pub fn commit_landed(&mut self) {
        for (key, stats) in mem::take(&mut self.landing_stats) {
            if let Some(player) = self.players.get_mut(key) {
                (player.confirmed_stats, self.fighters[key].shown_level) = (stats, stats.level);
                self.restore(key, 0, 0);
            }
        }
    }

    /// How many messages wait for the next commit.
    pub fn unconfirmed(&self) -> usize {
        self.next_commit.confirmations.len()
    }

    /// The one entry point. Applies `edit` to the owners' items, whole or not at all, then has the result saved,
    /// pushed, and reflected in their stats and trades.
    pub(crate) fn change_items<const N: usize, T>(
        &mut self,
        owners: [EntityKey; N],
        edit: impl FnOnce(&mut [Transaction; N], &mut Mint) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let players = self.players.get_disjoint_mut(owners).ok_or_else(|| Refusal::new("that player is not here"))?;
        let mut transactions = players.map(|player| player.character.items.begin(&self.setup.content.items));
        let mint = &mut Mint { ids: &mut self.item_ids, dice: &mut self.dice };
        let outcome = edit(&mut transactions, mint)?;
        transactions.iter_mut().try_for_each(|items| settle_level(items, &self.setup.content.combat, mint))?;
        for (key, changes) in owners.into_iter().zip(transactions.map(Transaction::commit)) {
            if changes != msg::ItemChanges::default() {
                self.players[key].encoded_items = None;
                self.mark_unsaved(key);
                pushes_of(changes).into_iter().for_each(|push| self.confirm(key, push));
                self.review_growth(key);
                self.review_trade(key);
            }
        }
        Ok(outcome)
    }

    /// Pushes to the player once all that has changed so far is committed.
    pub(crate) fn confirm(&mut self, key: EntityKey, push: Push) {
        self.next_commit.confirmations.push((self.players[key].session, Confirmation::Push(push)));
    }
}

/// The changes, in as many pushes as it takes for each to fit a message.
pub(crate) fn pushes_of(msg::ItemChanges { changed, removed }: msg::ItemChanges) -> Vec<Push> {
    let removals =
        removed.chunks(IDS_PER_MESSAGE).map(|ids| msg::ItemChanges { removed: ids.to_vec(), changed: Vec::new() });
    let mut parts: Vec<_> = removals.collect();
    let mut room = parts.last().map_or(0, |last| ITEM_BYTES - ITEM_BYTES * last.removed.len() / IDS_PER_MESSAGE);
    for placed in changed {
        let size = placed.item.as_ref().map_or(0, json_size_at_most);
        if size > room {
            parts.push(msg::ItemChanges::default());
            room = ITEM_BYTES;
        }
        room = room.saturating_sub(size);
        if let Some(part) = parts.last_mut() {
            part.changed.push(placed);
        }
    }
    parts.into_iter().map(Push::OnItemChanges).collect()
}
