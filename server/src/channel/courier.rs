use super::{Flusher, Link, Reels, frames};
use rustc_hash::FxHashMap;
use shaddock_protocol::{Response, message::RequestId};
use shaddock_world::{Confirmation, SessionId, scene::Batch};

/// Carries one area's output to its clients, who get it in the order in which it is handed over.
pub struct Courier {
    flusher: Flusher,
    links: FxHashMap<SessionId, Link>,
    reels: Reels,
}

impl Courier {
    pub fn new(flusher: Flusher) -> Self {
        Courier { flusher, links: FxHashMap::default(), reels: Reels::default() }
    }

    pub fn add(&mut self, link: Link) {
        self.links.insert(link.session, link);
    }

    pub fn remove(&mut self, session: SessionId) {
        self.links.remove(&session);
    }

    pub fn kick_all(&mut self, reason: &str) {
        self.links.drain().for_each(|(_, link)| link.socket.kick(reason));
    }

    /// At once, or under load with the next flush.
    pub fn respond(&self, session: SessionId, id: RequestId, response: &Response) {
        let Some(link) = self.links.get(&session) else { return };
        if self.flusher.is_loaded(link) {
            self.flusher.hold(link, |out| frames::response(link.dialect, id, response, out));
        } else {
            link.respond(id, response);
        }
    }

    /// Sends what has waited for a commit, in one write for each client: at once, or under load with the next flush.
    pub fn confirm(&self, confirmations: &[(SessionId, Confirmation)]) {
        for (session, confirmation) in confirmations {
            let Some(link) = self.links.get(session) else { continue };
            let frames = |out: &mut Vec<u8>| match confirmation {
                Confirmation::Response(id, response) => frames::response(link.dialect, *id, response, out),
                Confirmation::Push(push) => {
                    let mut encoded = Vec::new();
                    frames::push(link.dialect, push, &mut encoded);
                    frames::pushes(link.dialect, 0, [&encoded[..]].into_iter(), out)
                }
            };
            if self.flusher.is_loaded(link) {
                self.flusher.hold(link, frames);
            } else {
                self.flusher.stage(link, frames);
            }
        }
        if !confirmations.is_empty() {
            self.flusher.flush();
        }
    }

    pub fn deliver(&mut self, batch: &Batch) {
        self.reels.rewind();
        for (session, runs) in &batch.deliveries {
            if let Some(link) = self.links.get(session) {
                self.flusher.stage(link, |out| self.reels.write(batch, runs, link.dialect, out));
            }
        }
        self.flusher.flush();
    }
}
