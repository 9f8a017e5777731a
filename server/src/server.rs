//! Starts the parts in order, and stops them in order.

use crate::{
    Settings,
    accounts::Accounts,
    admin,
    area::Areas,
    channel::{Channels, Flusher},
    clock::Clock,
    connector::{self, Admission, Seats},
    content::{Faults, Game},
    metrics::Metrics,
    store::{OpenError, Store},
};
use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};
use tokio::{
    net::{TcpListener, TcpSocket},
    task::{JoinError, JoinSet},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

const STOP_TIME: Duration = Duration::from_secs(8);
/// Left alone, the kernel would keep megabytes for each client that has stopped reading.
const SEND_BUFFER_BYTES: u32 = 128 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {address}: {cause}; choose another address with {flag}")]
    Listen { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error(transparent)]
    Content(#[from] Faults),
    #[error(transparent)]
    Database(#[from] OpenError),
}

#[derive(Debug, thiserror::Error)]
#[error("not every character could be saved; those keep their last save")]
pub struct StopError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("another Shaddock server took the database while this one was cut off from it")]
    Usurped,
    #[error("a part of the server has stopped: {0}")]
    Panic(JoinError),
}

/// The parts that a connection works with.
pub(crate) struct Services {
    pub settings: Settings,
    pub clock: Clock,
    pub metrics: Metrics,
    pub game: Game,
    pub store: Store,
    pub accounts: Accounts,
    pub admission: Admission,
    pub seats: Seats,
    pub channels: Channels,
    pub flusher: Flusher,
    pub areas: Areas,
    pub stopping: CancellationToken,
    /// Set if a commit is thrown away while the server stops.
    pub saves_lost: AtomicBool,
    /// One task for each WebSocket. It ends only once its character is saved.
    pub sessions: TaskTracker,
}

/// A running server. [`Server::stop`] ends it with everyone saved; dropping it does not wait for that.
pub struct Server {
    address: SocketAddr,
    admin_address: SocketAddr,
    services: Arc<Services>,
    /// Aborted on drop.
    tasks: JoinSet<()>,
}

impl Server {
    pub async fn start(settings: Settings) -> Result<Self, StartError> {
        let game = Game::load(settings.content.as_deref())?;
        let (listener, address) = listen(settings.listen, "--listen", settings.max_backlog_bytes)?;
        let (admin_listener, admin_address) = listen(settings.admin_listen, "--admin-listen", u32::MAX)?;
        let store = Store::open(&settings.database_url).await?;

        let mut tasks = JoinSet::new();
        let (clock, (metrics, registry)) = (Clock::start(), Metrics::new());
        let flusher = Flusher::start(settings.flush_period(), &mut tasks);
        let services = Arc::new(Services {
            accounts: Accounts::new(store.clone(), &settings),
            admission: Admission::new(&settings),
            seats: Seats::default(),
            channels: Channels::new(flusher.clone()),
            areas: Areas::default(),
            stopping: CancellationToken::new(),
            saves_lost: false.into(),
            sessions: TaskTracker::new(),
            settings,
            clock,
            metrics,
            game,
            store,
            flusher,
        });
        Areas::start(&services, &mut tasks);
        tasks.spawn(connector::accept(listener, services.clone()));
        tasks.spawn(async move {
            // It never returns: axum retries a failed accept by itself.
            axum::serve(admin_listener, admin::router(registry)).await.ok();
        });
        Ok(Server { address, admin_address, services, tasks })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn admin_address(&self) -> SocketAddr {
        self.admin_address
    }

    pub fn channels(&self) -> &Channels {
        &self.services.channels
    }

    /// Completes if the server can no longer do its job. It should then be stopped.
    pub async fn failed(&mut self) -> Failure {
        tokio::select! {
            () = self.services.store.usurped() => Failure::Usurped,
            Some(Err(panic)) = self.tasks.join_next() => Failure::Panic(panic),
        }
    }

    /// Kicks everyone, and waits until their characters are saved.
    pub async fn stop(self) -> Result<(), StopError> {
        self.services.stopping.cancel();
        self.services.sessions.close();
        timeout(STOP_TIME, self.services.sessions.wait()).await.map_err(|_| StopError)?;
        // All is saved by now. Closing only tidies up, and must not hang on a database that has gone.
        timeout(Duration::from_secs(1), self.services.store.close()).await.ok();
        if self.services.saves_lost.load(Ordering::SeqCst) { Err(StopError) } else { Ok(()) }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.services.stopping.cancel();
    }
}

fn listen(address: SocketAddr, flag: &'static str, backlog: u32) -> Result<(TcpListener, SocketAddr), StartError> {
    let bind = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(backlog.min(SEND_BUFFER_BYTES))?;
        socket.bind(address)?;
        let listener = socket.listen(4096)?;
        listener.local_addr().map(|bound| (listener, bound))
    };
    bind().map_err(|cause| StartError::Listen { address, flag, cause })
}
