//! An area's ordered queue of saves. One transaction is under way at a time; what changes meanwhile stays in the
//! area and makes up the next, so the queue never holds more than one save per character.

use crate::{server::Services, store::Stale};
use shaddock_world::{Area, Save};
use std::{future::pending, mem, sync::Arc, time::Duration};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep},
};
use tokio_util::task::AbortOnDropHandle;

const FIRST_RETRY: Duration = Duration::from_millis(50);
const LONGEST_RETRY: Duration = Duration::from_secs(1);

type Waiters = Vec<oneshot::Sender<()>>;

pub struct Commits {
    services: Arc<Services>,
    under_way: Option<(AbortOnDropHandle<Result<(), Stale>>, Waiters)>,
    waiting_for_next: Waiters,
}

impl Commits {
    pub fn new(services: Arc<Services>) -> Self {
        Commits { services, under_way: None, waiting_for_next: Vec::new() }
    }

    /// Drops `waiter` once all that has changed so far is committed.
    pub fn notify_after_next(&mut self, waiter: oneshot::Sender<()>) {
        self.waiting_for_next.push(waiter);
    }

    /// Starts committing what has changed, unless a commit is under way.
    pub fn start(&mut self, area: &mut Area) {
        if self.under_way.is_none() {
            let (saves, waiters) = (area.poll_saves(), mem::take(&mut self.waiting_for_next));
            if !saves.is_empty() {
                let task = tokio::spawn(commit(self.services.clone(), saves));
                self.under_way = Some((AbortOnDropHandle::new(task), waiters));
            }
        }
    }

    /// Waits for the commit under way. Safe to cancel.
    pub async fn finished(&mut self) -> Result<(), Stale> {
        let Some((task, _)) = &mut self.under_way else { return pending().await };
        // If the task has died, only the saves can say what landed.
        let outcome = task.await.unwrap_or(Err(Stale));
        self.under_way = None;
        outcome
    }
}

/// An applied change is never undone, so this tries until it lands. Writing the same saves twice is harmless.
async fn commit(services: Arc<Services>, saves: Vec<Save>) -> Result<(), Stale> {
    let (started, mut pause) = (Instant::now(), FIRST_RETRY);
    loop {
        match services.store.commit(&saves).await {
            Ok(outcome) => {
                services.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                return outcome;
            }
            Err(error) => tracing::warn!(%error, characters = saves.len(), "a commit failed and will be retried"),
        }
        sleep(pause).await;
        pause = (pause * 2).min(LONGEST_RETRY);
    }
}
