//! The limits for each address, and for the server as a whole.

use crate::{Settings, lock};
use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use shaddock_protocol::{Code, Refusal};
use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::{Arc, Mutex},
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Who a limit counts against. One IPv6 customer has a whole /64 to choose from, so that counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        match address.to_canonical() {
            IpAddr::V6(address) => Origin(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
            v4 => Origin(v4),
        }
    }
}

type OpenCounts = Arc<Mutex<HashMap<Origin, u32>>>;

pub struct Admission {
    trusted_proxies: Vec<IpNet>,
    room: Arc<Semaphore>,
    connections_per_address: u32,
    open: OpenCounts,
    signups: DefaultKeyedRateLimiter<Origin>,
    password_attempts: DefaultKeyedRateLimiter<Origin>,
}

/// A connection's place within the limits, given back on drop.
pub struct Pass {
    _room: OwnedSemaphorePermit,
    counted: Option<(Origin, OpenCounts)>,
}

impl Admission {
    pub fn new(settings: &Settings) -> Self {
        Admission {
            trusted_proxies: settings.trusted_proxies.clone(),
            room: Arc::new(Semaphore::new(settings.max_connections.get() as usize)),
            connections_per_address: settings.connections_per_address.get(),
            open: OpenCounts::default(),
            signups: RateLimiter::keyed(Quota::per_hour(settings.signups_per_hour)),
            password_attempts: RateLimiter::keyed(Quota::per_minute(settings.password_attempts_per_minute)),
        }
    }

    pub fn admit(&self, peer: IpAddr) -> Result<Pass, Refusal> {
        let full = |_| Code::Unavailable.because("the server is full (max_connections)");
        let mut pass = Pass { _room: self.room.clone().try_acquire_owned().map_err(full)?, counted: None };
        // A proxy's connection is counted once a request says whose it is.
        if !self.is_trusted(peer) {
            self.count(&mut pass, peer.into())?;
        }
        Ok(pass)
    }

    /// Counts the connection against `origin`, unless it is counted already.
    pub fn count(&self, pass: &mut Pass, origin: Origin) -> Result<(), Refusal> {
        if pass.counted.is_none() {
            let mut open = lock(&self.open);
            let count = open.entry(origin).or_default();
            if *count >= self.connections_per_address {
                return Err(
                    Code::RateLimited.because("too many connections from your address (connections_per_address)")
                );
            }
            *count += 1;
            pass.counted = Some((origin, self.open.clone()));
        }
        Ok(())
    }

    /// The nearest address on the request's way that is not a trusted proxy. A client can forge those before it.
    pub fn origin(&self, peer: IpAddr, headers: &HeaderMap) -> Origin {
        let lists = headers.get_all("x-forwarded-for").iter().rev().map(|list| list.to_str().unwrap_or_default());
        let mut hops = lists
            .flat_map(|list| list.rsplit(','))
            .map(str::trim)
            .map_while(|hop| hop.parse().or(hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok());
        let mut nearest = peer;
        while self.is_trusted(nearest)
            && let Some(hop) = hops.next()
        {
            nearest = hop;
        }
        nearest.into()
    }

    pub fn allow_signup(&self, origin: Origin) -> Result<(), Refusal> {
        let message = "too many new accounts from your address (signups_per_hour); try again later";
        self.signups.check_key(&origin).map_err(|_| Code::RateLimited.because(message))
    }

    pub fn allow_password_attempt(&self, origin: Origin) -> Result<(), Refusal> {
        let message =
            "too many password attempts from your address (password_attempts_per_minute); try again in a minute";
        self.password_attempts.check_key(&origin).map_err(|_| Code::RateLimited.because(message))
    }

    /// Forgets the addresses whose allowance is whole again.
    pub fn sweep(&self) {
        for limiter in [&self.signups, &self.password_attempts] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    fn is_trusted(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if let Some((origin, open)) = &self.counted
            && let Entry::Occupied(mut count) = lock(open).entry(*origin)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
