//! The flush loops, one per core. Each writes its share of the sockets straight through, with no wake-up per socket.

use super::{Link, Socket};
use crate::lock;
use shaddock_protocol::WireError;
use std::{
    collections::VecDeque,
    mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};
use tokio::{
    sync::Notify,
    task::{JoinSet, yield_now},
    time::{Instant, timeout_at},
};

/// About half a millisecond, after which ticks and requests get their turn.
const WRITES_PER_TURN: usize = 64;
/// A loop is loaded when it spends more than this share of a second writing.
const LOADED_SHARE: f64 = 0.5;

#[derive(Clone)]
pub struct Flusher {
    lanes: Arc<[Lane]>,
}

/// A socket stands at most once in each queue, which bounds them.
struct Lane {
    queues: Mutex<Queues>,
    wake: Notify,
    loaded: AtomicBool,
    /// A little over a flush period, so that an area's flush comes first if there is one.
    hold_time: Duration,
}

#[derive(Default)]
struct Queues {
    due: Vec<Arc<Socket>>,
    held: VecDeque<(Instant, Arc<Socket>)>,
}

impl Flusher {
    pub fn start(period: Duration, tasks: &mut JoinSet<()>) -> Self {
        let hold_time = period + period / 4;
        let lane = |_| Lane { queues: Mutex::default(), wake: Notify::new(), loaded: false.into(), hold_time };
        let cores = tokio::runtime::Handle::current().metrics().num_workers();
        let flusher = Flusher { lanes: (0..cores).map(lane).collect() };
        for index in 0..cores {
            let lanes = flusher.lanes.clone();
            tasks.spawn(async move { lanes[index].run().await });
        }
        flusher
    }

    /// Adds frames to the flush that [`Flusher::flush`] starts.
    pub fn stage(&self, link: &Link, frames: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>) {
        let socket = &link.socket;
        if socket.with_output(|out| socket.append(out, frames) && !mem::replace(&mut out.turn.in_due_queue, true)) {
            lock(&self.lane_of(link).queues).due.push(socket.clone());
        }
    }

    pub fn flush(&self) {
        self.lanes.iter().for_each(|lane| lane.wake.notify_one());
    }

    /// Adds frames that share the socket's next write, or get their own after a flush period. Returns whether the
    /// socket took them.
    pub fn hold(&self, link: &Link, frames: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>) -> bool {
        let (socket, lane) = (&link.socket, self.lane_of(link));
        socket.with_output(|output| {
            let taken = socket.append(output, frames);
            let since = *output.turn.held_since.get_or_insert_with(Instant::now);
            if !mem::replace(&mut output.turn.in_held_queue, true) {
                lane.hold(since, socket.clone());
            }
            taken
        })
    }

    /// Whether a write of its own for one response is more than the server can afford now.
    pub fn is_loaded(&self, link: &Link) -> bool {
        self.lane_of(link).loaded.load(Relaxed)
    }

    fn lane_of(&self, link: &Link) -> &Lane {
        &self.lanes[link.session.0 as usize % self.lanes.len()]
    }
}

impl Lane {
    async fn run(&self) {
        let mut due = Vec::new();
        let (mut window, mut busy) = (Instant::now(), Duration::ZERO);
        loop {
            let next_release = lock(&self.queues).held.front().map(|(at, _)| *at);
            match next_release {
                Some(at) => timeout_at(at, self.wake.notified()).await.unwrap_or(()),
                None => self.wake.notified().await,
            }

            let started = Instant::now();
            mem::swap(&mut due, &mut lock(&self.queues).due);
            self.release_held(started, &mut due);
            for turn in due.chunks(WRITES_PER_TURN) {
                for socket in turn {
                    socket.with_output(|output| {
                        output.turn.in_due_queue = false;
                        socket.write(output);
                    });
                }
                yield_now().await;
            }
            due.clear();

            busy += started.elapsed();
            if window.elapsed() >= Duration::from_secs(1) {
                self.loaded.store(busy > window.elapsed().mul_f64(LOADED_SHARE), Relaxed);
                (window, busy) = (Instant::now(), Duration::ZERO);
            }
        }
    }

    fn hold(&self, since: Instant, socket: Arc<Socket>) {
        let held = &mut lock(&self.queues).held;
        held.push_back((since + self.hold_time, socket));
        if held.len() == 1 {
            self.wake.notify_one();
        }
    }

    fn release_held(&self, now: Instant, due: &mut Vec<Arc<Socket>>) {
        let next = || lock(&self.queues).held.pop_front_if(|(at, _)| *at <= now);
        while let Some((_, socket)) = next() {
            socket.with_output(|output| match output.turn.held_since {
                // What it was held for has been written, and this is newer.
                Some(since) if since + self.hold_time > now => self.hold(since, socket.clone()),
                since => {
                    output.turn.in_held_queue = false;
                    due.extend(since.map(|_| socket.clone()));
                }
            });
        }
    }
}
