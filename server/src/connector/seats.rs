//! The session directory. An account has one seat, and a session holds it from `entry` until its character has left
//! the area and is saved. A newer login kicks the one before it and waits its turn, so however logins and closes
//! interleave, there is never a second session or a second entity.

use crate::{accounts::TokenHash, channel::Socket};
use dashmap::DashMap;
use shaddock_protocol::AccountId;
use std::{mem, sync::Arc};
use tokio::sync::{Mutex, OwnedMutexGuard};

#[derive(Clone, Default)]
pub struct Seats(Arc<DashMap<AccountId, Seat>>);

struct Seat {
    turn: Arc<Mutex<()>>,
    /// The only claimant that has not been kicked.
    latest: (Arc<Socket>, TokenHash),
    claimants: usize,
}

/// Gives the seat up when dropped.
pub struct Claim {
    seats: Seats,
    account: AccountId,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Seats {
    /// Safe to cancel.
    pub async fn claim(&self, account: AccountId, socket: &Arc<Socket>, token: TokenHash) -> Claim {
        let (turn, (earlier, _)) = {
            let empty = || Seat { turn: Arc::default(), latest: (socket.clone(), token), claimants: 0 };
            let mut seat = self.0.entry(account).or_insert_with(empty);
            seat.claimants += 1;
            (seat.turn.clone(), mem::replace(&mut seat.latest, (socket.clone(), token)))
        };
        let mut claim = Claim { seats: self.clone(), account, _turn: None };
        if !Arc::ptr_eq(&earlier, socket) {
            earlier.kick("This account has signed in somewhere else.");
        }
        claim._turn = Some(turn.lock_owned().await);
        claim
    }

    /// Kicks the account's session, if it came in with `token` or no token is named.
    pub fn kick(&self, account: AccountId, token: Option<TokenHash>, reason: &str) {
        if let Some((socket, used)) = self.0.get(&account).map(|seat| seat.latest.clone())
            && token.is_none_or(|token| token == used)
        {
            socket.kick(reason);
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.seats.0.remove_if_mut(&self.account, |_, seat| {
            seat.claimants -= 1;
            seat.claimants == 0
        });
    }
}
