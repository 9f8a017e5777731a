//! An area's ordered queue of saves. One transaction is under way at a time; what changes meanwhile stays in the
//! area and makes up the next, so the queue never holds more than one save per character.

use crate::{
    channel::Courier,
    server::Services,
    store::{Stale, patiently},
};
use shaddock_world::{Area, Commit, Confirmation, Save, SessionId};
use std::{
    future::pending,
    mem,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep},
};
use tokio_util::task::AbortOnDropHandle;

const FIRST_RETRY: Duration = Duration::from_millis(50);
const LONGEST_RETRY: Duration = Duration::from_secs(1);
/// Several seconds of a full area's changes.
const MAX_UNCONFIRMED: usize = 200_000;

pub struct Commits {
    services: Arc<Services>,
    under_way: Option<UnderWay>,
    leavers: Vec<oneshot::Sender<()>>,
}

struct UnderWay {
    task: AbortOnDropHandle<Result<(), Stale>>,
    started: Instant,
    confirmations: Vec<(SessionId, Confirmation)>,
    _leavers: Vec<oneshot::Sender<()>>,
}

impl Commits {
    pub fn new(services: Arc<Services>) -> Self {
        Commits { services, under_way: None, leavers: Vec::new() }
    }

    /// Drops `leaver` once all that has changed so far is committed.
    pub fn notify_after_next(&mut self, leaver: oneshot::Sender<()>) {
        self.leavers.push(leaver);
    }

    /// Whether so much is waiting, or for so long, that the area should take on no more.
    pub fn is_backed_up(&self, area: &Area) -> bool {
        let patience = Duration::from_secs(self.services.settings.max_commit_delay_seconds.get().into());
        self.under_way
            .as_ref()
            .is_some_and(|commit| commit.started.elapsed() > patience || area.unconfirmed() > MAX_UNCONFIRMED)
    }

    /// Starts committing what has changed, unless a commit is under way.
    pub fn start(&mut self, area: &mut Area, courier: &Courier) {
        if self.under_way.is_some() {
            return;
        }
        let (Commit { saves, confirmations }, _leavers) = (area.poll_commit(), mem::take(&mut self.leavers));
        if saves.is_empty() {
            courier.confirm(&confirmations);
            area.commit_landed();
        } else {
            let task = AbortOnDropHandle::new(tokio::spawn(commit(self.services.clone(), saves)));
            self.under_way = Some(UnderWay { task, started: Instant::now(), confirmations, _leavers });
        }
    }

    /// Waits for the commit under way, and then sends its confirmations. Safe to cancel.
    pub async fn finish(&mut self, courier: &Courier) -> Result<(), Stale> {
        let Some(UnderWay { task, .. }) = &mut self.under_way else { return pending().await };
        // If the task has died, only the saves can say what landed.
        let outcome = task.await.unwrap_or(Err(Stale));
        if outcome.is_err() && self.services.stopping.is_cancelled() {
            self.services.saves_lost.store(true, Ordering::SeqCst);
        }
        if let (Some(landed), Ok(())) = (self.under_way.take(), &outcome) {
            self.services.metrics.commit_seconds.observe(landed.started.elapsed().as_secs_f64());
            courier.confirm(&landed.confirmations);
        }
        outcome
    }
}

/// An applied change is never undone, so this tries until it lands. Writing the same saves twice is harmless.
async fn commit(services: Arc<Services>, saves: Vec<Save>) -> Result<(), Stale> {
    let mut pause = FIRST_RETRY;
    loop {
        match patiently(services.store.commit(&saves)).await {
            Ok(outcome) => return outcome,
            Err(error) => tracing::warn!(%error, characters = saves.len(), "a commit failed and will be retried"),
        }
        sleep(pause).await;
        pause = (pause * 2).min(LONGEST_RETRY);
    }
}
