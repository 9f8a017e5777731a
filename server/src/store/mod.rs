//! The database. Every query is written once, in SQL that SQLite and PostgreSQL read alike; `sqlite` and `postgres`
//! hold only what differs about opening one and keeping a second server out.

mod accounts;
mod characters;
mod item_ids;
mod postgres;
mod sqlite;

pub use accounts::TokenRecord;
pub use characters::{Insertion, Stale};
pub use item_ids::ITEM_ID_BLOCK;

use crate::lock;
use shaddock_protocol::{Code, Refusal};
use sqlx::{
    AnyConnection, AnyPool, Executor,
    any::AnyPoolOptions,
    migrate::{MigrateError, Migrator},
};
use std::{
    io,
    ops::Range,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio_util::sync::CancellationToken;

/// How long a request, or one try at a commit, waits for the database.
pub const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the database URL must be sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE")]
    Url,
    #[error("cannot open the database file {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("cannot open the database: {0}")]
    Connect(#[from] sqlx::Error),
    #[error("the database did not answer within {} s", PATIENCE.as_secs())]
    Silent,
    #[error("another Shaddock server is using this database")]
    InUse,
    #[error("the database was written by a newer version of the server (it has migration {0})")]
    Newer(i64),
    #[error("cannot migrate the database: {0}")]
    Migrate(MigrateError),
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Query(#[from] sqlx::Error),
    #[error("no answer within {} s", PATIENCE.as_secs())]
    Silent,
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::warn!(%error, "a query failed");
        Code::Unavailable.because("the database is not answering; try again shortly")
    }
}

/// Gives up on work that a frozen database would hold for ever.
pub async fn patiently<T, E: From<StoreError>>(work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(|_| Err(StoreError::Silent.into()))
}

#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    writers: AnyPool,
    /// Where the database allows, commits have connections of their own, so that logins cannot hold them up.
    committers: AnyPool,
    /// Keeps other servers out until it is dropped.
    tenancy: Arc<Mutex<Option<Box<dyn Send>>>>,
    usurped: CancellationToken,
    item_ids: Arc<tokio::sync::Mutex<Range<u64>>>,
}

impl Store {
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::open(url).await,
            Some(("postgres" | "postgresql", _)) => postgres::open(url).await,
            _ => Err(OpenError::Url),
        }
    }

    /// Completes if another server has taken the database while this one was cut off from it.
    pub async fn usurped(&self) {
        self.usurped.cancelled().await;
    }

    pub async fn close(&self) {
        let _tenancy = lock(&self.tenancy).take();
        for pool in [&self.readers, &self.writers, &self.committers] {
            pool.close().await;
        }
    }

    fn new(
        [readers, writers, committers]: [AnyPool; 3],
        tenancy: impl Send + 'static,
        usurped: CancellationToken,
    ) -> Self {
        let tenancy = Arc::new(Mutex::new(Some(Box::new(tenancy) as Box<dyn Send>)));
        Store { readers, writers, committers, tenancy, usurped, item_ids: Arc::default() }
    }
}

fn pool(size: u32, setup: &'static str) -> AnyPoolOptions {
    let options = AnyPoolOptions::new().max_connections(size).acquire_timeout(PATIENCE / 2);
    options.after_connect(move |connection, _| Box::pin(async move { connection.execute(setup).await.map(drop) }))
}

async fn migrate(migrator: Migrator, connection: &mut AnyConnection) -> Result<(), OpenError> {
    migrator.run(connection).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => OpenError::Newer(version),
        other => OpenError::Migrate(other),
    })
}

/// Ids are 32 bits wide, so that they are plain numbers in JSON.
fn id(column: i64) -> Result<u32, StoreError> {
    u32::try_from(column).map_err(|error| sqlx::Error::Decode(error.into()).into())
}
