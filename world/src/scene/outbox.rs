//! Collects pushes between two flushes.
//!
//! A push is stored once and filed in the feed of every view that sees it. A viewer reads its view's feed from a
//! cursor. When it changes view, must skip a push or gets one of its own, it keeps what it has read as a piece and
//! moves the cursor. So each viewer gets each push once, in order, under the view it had at the time, and only the
//! viewers to whom something particular happens cost anything before the flush.

use super::{EntityKey, grid::ViewId};
use crate::SessionId;
use shaddock_protocol::Push;
use slotmap::SecondaryMap;
use std::{mem, ops::Range};

/// All that an area has to say in one flush, as plain data.
#[derive(Debug, Default)]
pub struct Batch {
    pub tick: u32,
    /// `None` for one that a later push has made pointless.
    pub pushes: Vec<Option<Push>>,
    /// Indices into `pushes`, arranged so that viewers with the same view read the same stretch.
    pub tape: Vec<u32>,
    /// Stretches of `tape`.
    pub runs: Vec<Range<u32>>,
    /// Who gets which `runs`.
    pub deliveries: Vec<(SessionId, Range<u32>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct PushIndex(u32);

#[derive(Debug)]
enum Piece {
    Shared { feed: usize, range: Range<u32> },
    Own(PushIndex),
}

#[derive(Debug)]
struct Reader {
    session: SessionId,
    view: ViewId,
    cursor: u32,
    pieces: Vec<Piece>,
}

/// Feeds last until the flush, even if their view does not. Their buffers are reused.
#[derive(Debug, Default)]
struct Feeds {
    of_view: SecondaryMap<ViewId, usize>,
    logs: Vec<Vec<u32>>,
    used: usize,
}

impl Feeds {
    fn end(&self, view: ViewId) -> u32 {
        self.of_view.get(view).map_or(0, |&feed| self.logs[feed].len() as u32)
    }

    fn file(&mut self, view: ViewId, PushIndex(push): PushIndex) {
        let feed = self.of_view.get(view).copied().unwrap_or_else(|| {
            self.of_view.insert(view, self.used);
            self.used += 1;
            self.logs.resize_with(self.logs.len().max(self.used), Vec::new);
            self.used - 1
        });
        // A view that covers two of the push's towers comes up twice.
        if self.logs[feed].last() != Some(&push) {
            self.logs[feed].push(push);
        }
    }
}

impl Reader {
    fn catch_up(&mut self, feeds: &Feeds) {
        if let Some(&feed) = feeds.of_view.get(self.view) {
            let end = feeds.logs[feed].len() as u32;
            let range = mem::replace(&mut self.cursor, end)..end;
            if !range.is_empty() {
                self.pieces.push(Piece::Shared { feed, range });
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Outbox {
    pushes: Vec<Option<Push>>,
    /// The unsent push about each entity's walk.
    walks: SecondaryMap<EntityKey, PushIndex>,
    feeds: Feeds,
    readers: SecondaryMap<EntityKey, Reader>,
}

impl Outbox {
    pub fn add_viewer(&mut self, viewer: EntityKey, session: SessionId, view: ViewId) {
        self.readers.insert(viewer, Reader { session, view, cursor: self.feeds.end(view), pieces: Vec::new() });
    }

    pub fn remove_viewer(&mut self, viewer: EntityKey) {
        self.readers.remove(viewer);
    }

    pub fn change_view(&mut self, viewer: EntityKey, view: ViewId) {
        if let Some(reader) = self.readers.get_mut(viewer) {
            reader.catch_up(&self.feeds);
            (reader.view, reader.cursor) = (view, self.feeds.end(view));
        }
    }

    pub fn store(&mut self, push: Push) -> PushIndex {
        self.pushes.push(Some(push));
        PushIndex(self.pushes.len() as u32 - 1)
    }

    /// Stores word of a walk in place of the entity's last. Whoever was to get that and still sees the entity gets
    /// this, so however fast a client sends moves, others get one a flush.
    pub fn store_walk(&mut self, walker: EntityKey, push: Push) -> PushIndex {
        let index = self.store(push);
        if let Some(PushIndex(earlier)) = self.walks.insert(walker, index) {
            self.pushes[earlier as usize] = None;
        }
        index
    }

    pub fn share(&mut self, push: PushIndex, views: impl Iterator<Item = ViewId>, except: &[EntityKey]) {
        for &viewer in except {
            if let Some(reader) = self.readers.get_mut(viewer) {
                reader.catch_up(&self.feeds);
            }
        }
        views.for_each(|view| self.feeds.file(view, push));
        for &viewer in except {
            if let Some(reader) = self.readers.get_mut(viewer) {
                reader.cursor = self.feeds.end(reader.view);
            }
        }
    }

    pub fn tell(&mut self, viewer: EntityKey, push: PushIndex) {
        if let Some(reader) = self.readers.get_mut(viewer) {
            reader.catch_up(&self.feeds);
            reader.pieces.push(Piece::Own(push));
        }
    }

    /// Takes back what was told to this viewer alone and is now out of date.
    pub fn withdraw(&mut self, viewer: EntityKey, outdated: impl Fn(&Push) -> bool) {
        if let Some(reader) = self.readers.get_mut(viewer) {
            reader.pieces.retain(|piece| !matches!(piece, Piece::Own(push) if self.pushes[push.0 as usize].as_ref().is_none_or(&outdated)));
        }
    }

    /// Drops all that waits for this viewer, who is getting a snapshot instead.
    pub fn discard(&mut self, viewer: EntityKey) {
        if let Some(reader) = self.readers.get_mut(viewer) {
            reader.pieces.clear();
            reader.cursor = self.feeds.end(reader.view);
        }
    }

    pub fn take_batch(&mut self, tick: u32) -> Option<Batch> {
        if self.pushes.is_empty() {
            return None;
        }
        let capacity = self.pushes.len();
        let pushes = mem::replace(&mut self.pushes, Vec::with_capacity(capacity));
        let mut batch = Batch { tick, pushes, ..Batch::default() };
        let mut starts = Vec::with_capacity(self.feeds.used);
        for log in &self.feeds.logs[..self.feeds.used] {
            starts.push(batch.tape.len() as u32);
            batch.tape.extend(log);
        }
        for reader in self.readers.values_mut() {
            reader.catch_up(&self.feeds);
            reader.cursor = 0;
            let first = batch.runs.len() as u32;
            batch.runs.extend(reader.pieces.drain(..).map(|piece| match piece {
                Piece::Shared { feed, range } => starts[feed] + range.start..starts[feed] + range.end,
                Piece::Own(push) => {
                    batch.tape.push(push.0);
                    batch.tape.len() as u32 - 1..batch.tape.len() as u32
                }
            }));
            if first < batch.runs.len() as u32 {
                batch.deliveries.push((reader.session, first..batch.runs.len() as u32));
            }
        }
        self.feeds.logs[..mem::take(&mut self.feeds.used)].iter_mut().for_each(Vec::clear);
        self.feeds.of_view.clear();
        self.walks.clear();
        Some(batch)
    }
}
