use super::{Flusher, Link, frames};
use crate::lock;
use rustc_hash::{FxHashMap, FxHashSet};
use shaddock_protocol::{AccountId, Push};
use std::{collections::HashMap, sync::Mutex};

/// Pushes to users, wherever they are: by account, or to all the members of a named channel.
///
/// A channel exists while it has members, and membership ends with the session. A push shares the socket write of
/// the receiver's next flush.
pub struct Channels {
    flusher: Flusher,
    directory: Mutex<Directory>,
}

#[derive(Default)]
struct Directory {
    users: FxHashMap<AccountId, User>,
    members: HashMap<String, FxHashSet<AccountId>>,
}

struct User {
    link: Link,
    channels: Vec<String>,
}

impl Channels {
    pub(crate) fn new(flusher: Flusher) -> Self {
        Channels { flusher, directory: Mutex::default() }
    }

    pub(crate) fn connect(&self, account: AccountId, link: Link) {
        lock(&self.directory).users.insert(account, User { link, channels: Vec::new() });
    }

    pub(crate) fn disconnect(&self, account: AccountId) {
        let mut directory = lock(&self.directory);
        for channel in directory.users.remove(&account).into_iter().flat_map(|user| user.channels) {
            directory.drop_member(&channel, account);
        }
    }

    /// Returns `false` for a user who is not online.
    pub fn join(&self, channel: &str, account: AccountId) -> bool {
        let Directory { users, members } = &mut *lock(&self.directory);
        let Some(user) = users.get_mut(&account) else { return false };
        if members.entry(channel.to_owned()).or_default().insert(account) {
            user.channels.push(channel.to_owned());
        }
        true
    }

    pub fn leave(&self, channel: &str, account: AccountId) {
        let mut directory = lock(&self.directory);
        directory.drop_member(channel, account);
        if let Some(user) = directory.users.get_mut(&account) {
            user.channels.retain(|name| name != channel);
        }
    }

    pub fn members(&self, channel: &str) -> Vec<AccountId> {
        lock(&self.directory).members.get(channel).into_iter().flatten().copied().collect()
    }

    /// Returns the members who were not reached.
    pub fn push_to_channel(&self, channel: &str, push: &Push) -> Vec<AccountId> {
        self.push_to_users(&self.members(channel), push)
    }

    /// Pushes once to each user. Returns those who were not reached, being offline or on their way out.
    pub fn push_to_users(&self, users: &[AccountId], push: &Push) -> Vec<AccountId> {
        let directory = lock(&self.directory);
        let (mut encoded, mut seen) = ([Vec::new(), Vec::new()], FxHashSet::default());
        let mut reach = |User { link, .. }: &User| {
            let bytes = &mut encoded[link.dialect as usize];
            if bytes.is_empty() {
                frames::push(link.dialect, push, bytes);
            }
            !bytes.is_empty()
                && self.flusher.hold(link, |out| frames::pushes(link.dialect, 0, [&bytes[..]].into_iter(), out))
        };
        let distinct = users.iter().copied().filter(|&account| seen.insert(account));
        distinct.filter(|account| !directory.users.get(account).is_some_and(&mut reach)).collect()
    }
}

impl Directory {
    fn drop_member(&mut self, channel: &str, account: AccountId) {
        if self.members.get_mut(channel).is_some_and(|members| members.remove(&account) && members.is_empty()) {
            self.members.remove(channel);
        }
    }
}
