//! Trade between two players. Offered items stay in their owners' bags until the one moment of exchange, so a trade
//! that ends any other way has nothing to give back.

use crate::{
    Area,
    area::Signal,
    dispatcher::Handle,
    frames,
    items::{Transaction, json_size_at_most},
    map::distance,
    scene::EntityKey,
    value::ITEM_BYTES,
};
use shaddock_protocol::{EntityId, ItemId, Push, Refusal, msg};
use slotmap::SecondaryMap;

const INVITATION_SECONDS: u32 = 30;
const STACKS_PER_OFFER: usize = 12;

#[derive(Debug, Default)]
pub(crate) struct Trades {
    /// Whom each player has last invited, and the timer that withdraws it.
    invitations: SecondaryMap<EntityKey, (EntityKey, Handle)>,
    sides: SecondaryMap<EntityKey, Side>,
    /// Counts across trades, so that a late request cannot fit the next one.
    last_revision: u32,
}

#[derive(Debug)]
struct Side {
    partner: EntityKey,
    revision: u32,
    /// The items as the partner has been shown them.
    offer: Vec<msg::Item>,
    locked: bool,
    confirmed: bool,
}

type Outcome<T = ()> = Result<T, Refusal>;

impl Area {
    pub(crate) fn request_trade(&mut self, key: EntityKey, request: msg::TradeRequest) -> Outcome {
        let other =
            self.scene.seen_by(key, EntityId(request.target_id)).filter(|&other| self.players.contains_key(other));
        let other = other.ok_or_else(|| Refusal::new("there is no such player in view"))?;
        self.check_trade_reach(key, other)?;
        if self.trades.sides.contains_key(key) {
            return Err(Refusal::new("you are trading already"));
        } else if self.trades.sides.contains_key(other) {
            return Err(Refusal::new("that player is trading with someone else"));
        }

        let has_invited = |from, to| self.trades.invitations.get(from).is_some_and(|&(invited, _)| invited == to);
        if has_invited(other, key) {
            for (side, partner) in [(key, other), (other, key)] {
                self.withdraw_invitation(side);
                self.trades
                    .sides
                    .insert(side, Side { partner, revision: 0, offer: Vec::new(), locked: false, confirmed: false });
            }
            self.unlock_trade(key, "");
        } else if !has_invited(key, other) {
            self.withdraw_invitation(key);
            let timer = self.remind(Handle::default(), frames(INVITATION_SECONDS * 1000), key, Signal::InvitationOver);
            self.trades.invitations.insert(key, (other, timer));
            let (entity_id, name) = (self.scene[key].id().0, self.scene[key].looks.name.clone());
            self.confirm(
                other,
                Push::OnTradeInvitation(msg::TradeInvitation { entity_id, name, seconds: INVITATION_SECONDS }),
            );
        }
        Ok(())
    }

    pub(crate) fn offer(&mut self, key: EntityKey, msg::OfferRequest { items: stacks }: msg::OfferRequest) -> Outcome {
        self.side(key, None)?;
        if stacks.len() > STACKS_PER_OFFER {
            return Err(Refusal::new(format!("an offer has at most {STACKS_PER_OFFER} stacks")));
        }
        let items = &self.players[key].character.items;
        let is_offered = |id: ItemId| stacks.iter().filter(|stack| stack.item_id == id.0).count();
        let mut offer = Vec::new();
        for &msg::ItemCount { item_id, count } in &stacks {
            if is_offered(ItemId(item_id)) + is_offered(items.get(ItemId(item_id))?.1.bag.holder) > 1 {
                return Err(Refusal::new("an item is in the offer twice"));
            }
            offer.push(items.parcel(&self.setup.content.items, ItemId(item_id), count)?);
        }
        if !fits_a_message(&offer) {
            return Err(Refusal::new("that is too much for one trade"));
        }
        self.trades.sides[key].offer = offer;
        self.unlock_trade(key, "");
        Ok(())
    }

    pub(crate) fn lock_trade(&mut self, key: EntityKey, request: msg::LockRequest) -> Outcome {
        self.side(key, Some(request.revision))?;
        self.trades.sides[key].locked = true;
        self.show_trade(key, "open", "");
        Ok(())
    }

    pub(crate) fn confirm_trade(&mut self, key: EntityKey, request: msg::ConfirmRequest) -> Outcome {
        let mine = self.side(key, Some(request.revision))?;
        let (other, theirs) = (mine.partner, &self.trades.sides[mine.partner]);
        if !(mine.locked && theirs.locked) {
            return Err(Refusal::new("both sides must lock first"));
        }
        self.check_trade_reach(key, other)?;
        let (offers, agreed) = ([mine.offer.clone(), theirs.offer.clone()], theirs.confirmed);
        self.trades.sides[key].confirmed = true;
        if !agreed {
            self.show_trade(key, "open", "");
            return Ok(());
        }

        // Set aside, or the exchange itself would count as a change to the offers.
        let sides = [key, other].map(|side| (side, self.trades.sides.remove(side)));
        let names = [key, other].map(|side| self.scene[side].looks.name.clone());
        let exchange = self.change_items([key, other], |owners, mint| {
            let mut give_up = |items: &mut Transaction, offer: &[msg::Item]| {
                offer
                    .iter()
                    .map(|item| items.give_up(ItemId(item.item_id), item.count, mint))
                    .collect::<Result<Vec<_>, _>>()
            };
            let [mine, theirs] = [give_up(&mut owners[0], &offers[0])?, give_up(&mut owners[1], &offers[1])?];
            for ((items, name), parcels) in owners.iter_mut().zip(&names).zip([theirs, mine]) {
                let received = parcels.into_iter().try_for_each(|parcel| items.receive(parcel));
                received.map_err(|error| Refusal::new(format!("{name} has no room: {error}")))?;
            }
            Ok(())
        });
        self.trades.sides.extend(sides.into_iter().filter_map(|(key, side)| Some((key, side?))));
        match &exchange {
            Ok(()) => self.end_trade(key, "done", ""),
            Err(refusal) => self.unlock_trade(key, &refusal.message),
        }
        exchange
    }

    pub(crate) fn cancel_trade(&mut self, key: EntityKey) -> Outcome {
        self.side(key, None)?;
        self.abandon_trade(key, "called it off");
        Ok(())
    }

    /// Ends the player's trade and invitation, if any. `what_it_did` follows its name in the reason.
    pub(crate) fn abandon_trade(&mut self, key: EntityKey, what_it_did: &str) {
        self.withdraw_invitation(key);
        if self.trades.sides.contains_key(key) {
            self.end_trade(key, "cancelled", &format!("{} {what_it_did}", self.scene[key].looks.name));
        }
    }

    pub(crate) fn withdraw_invitation(&mut self, key: EntityKey) {
        if let Some((_, timer)) = self.trades.invitations.remove(key) {
            self.dispatcher.cancel(timer);
        }
    }

    /// After a change to the player's items: whatever is no longer as it was shown leaves the offer.
    pub(crate) fn review_trade(&mut self, key: EntityKey) {
        let Some(Side { offer, .. }) = self.trades.sides.get_mut(key) else { return };
        let (items, tables, shown) = (&self.players[key].character.items, &self.setup.content.items, offer.len());
        offer.retain(|item| items.parcel(tables, ItemId(item.item_id), item.count).as_ref() == Ok(item));
        if offer.len() < shown {
            self.unlock_trade(key, "an offered item has changed");
        }
    }

    fn side(&self, key: EntityKey, revision: Option<u32>) -> Outcome<&Side> {
        let side = self.trades.sides.get(key).ok_or_else(|| Refusal::new("you are not trading"))?;
        let current = revision.is_none_or(|revision| revision == side.revision);
        current.then_some(side).ok_or_else(|| Refusal::new("the trade has changed since that `revision`; look again"))
    }

    fn check_trade_reach(&self, a: EntityKey, b: EntityKey) -> Outcome {
        let near =
            distance(self.scene[a].position(), self.scene[b].position()) <= self.setup.content.rules.trade_reach.into();
        near.then_some(()).ok_or_else(|| Refusal::new("that player is too far away"))
    }

    fn unlock_trade(&mut self, key: EntityKey, reason: &str) {
        self.trades.last_revision = self.trades.last_revision.checked_add(1).unwrap_or(1);
        for side in [key, self.trades.sides[key].partner] {
            let side = &mut self.trades.sides[side];
            (side.revision, side.locked, side.confirmed) = (self.trades.last_revision, false, false);
        }
        self.show_trade(key, "open", reason);
    }

    fn end_trade(&mut self, key: EntityKey, state: &str, reason: &str) {
        self.show_trade(key, state, reason);
        self.trades.sides.remove(self.trades.sides[key].partner);
        self.trades.sides.remove(key);
    }

    fn show_trade(&mut self, key: EntityKey, state: &str, reason: &str) {
        let Side { partner, revision, .. } = self.trades.sides[key];
        for (me, other) in [(key, partner), (partner, key)] {
            let [mine, theirs] = [me, other].map(|key| {
                let (entity, &Side { ref offer, locked, confirmed, .. }) = (&self.scene[key], &self.trades.sides[key]);
                let (entity_id, name) = (entity.id().0, entity.looks.name.clone());
                Some(msg::TradeSide { entity_id, name, items: offer.clone(), locked, confirmed })
            });
            self.confirm(
                me,
                Push::OnTrade(msg::Trade { state: state.into(), revision, mine, theirs, reason: reason.into() }),
            );
        }
    }
}

/// One message shows both offers.
fn fits_a_message(offer: &[msg::Item]) -> bool {
    offer.iter().map(json_size_at_most).sum::<usize>() <= ITEM_BYTES / 2
}
