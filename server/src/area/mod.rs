//! The actors that run the areas, and the way to them.

mod actor;
mod commits;

use crate::{channel::Link, server::Services};
use actor::Actor;
use dashmap::DashMap;
use shaddock_protocol::{AreaId, AreaRequest, message::RequestId};
use shaddock_world::{Character, SessionId};
use std::sync::Arc;
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
};

/// When the inbox is full, senders wait, and so stop reading their sockets.
const INBOX_SIZE: usize = 4096;

pub enum Command {
    Enter(Link, Box<Character>),
    /// Without an id it is a notify.
    Request(SessionId, Option<RequestId>, AreaRequest),
    /// The sender is dropped once the character is saved.
    Leave(SessionId, oneshot::Sender<()>),
}

pub type Inbox = mpsc::Sender<Command>;

#[derive(Default)]
pub struct Areas {
    inboxes: DashMap<AreaId, Inbox>,
}

impl Areas {
    pub fn start(services: &Arc<Services>, tasks: &mut JoinSet<()>) {
        for &id in services.game.content.areas.keys() {
            let (inbox, commands) = mpsc::channel(INBOX_SIZE);
            services.areas.inboxes.insert(id, inbox);
            tasks.spawn(Actor::new(services.clone(), id).run(commands));
        }
    }

    pub fn inbox(&self, id: AreaId) -> Option<Inbox> {
        self.inboxes.get(&id).map(|inbox| inbox.clone())
    }
}
