//! The database. Every query is written once, in SQL that all supported databases read alike.

mod accounts;
mod characters;

pub use accounts::TokenRecord;
pub use characters::{Insertion, Stale};

use shaddock_protocol::{Code, Refusal};
use sqlx::{AnyPool, Executor, any::AnyPoolOptions, migrate::MigrateError, sqlite::SqliteConnectOptions};
use std::{fs::OpenOptions, io, path::PathBuf, time::Duration};

/// How long a query waits for a connection before its request is refused.
const ACQUIRE_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the database URL must name a file, as in sqlite://shaddock.db")]
    Url,
    #[error("cannot open the database file {0}: {1}")]
    File(PathBuf, io::Error),
    #[error("cannot open the database: {0}")]
    Connect(#[from] sqlx::Error),
    #[error("the database was written by a newer version of the server (it has migration {0})")]
    Newer(i64),
    #[error("cannot migrate the database: {0}")]
    Migrate(MigrateError),
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StoreError(#[from] sqlx::Error);

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::warn!(%error, "a query failed");
        Code::Unavailable.because("the database is not answering; try again shortly")
    }
}

#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    /// SQLite has one writer at a time. With one connection they queue in order, and not by sleeping and retrying.
    writers: AnyPool,
}

impl Store {
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        if !url.starts_with("sqlite:") || url.contains(":memory:") || url.contains("mode=memory") {
            return Err(OpenError::Url);
        }
        let file = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
        let mut options = OpenOptions::new();
        // It holds password hashes.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.append(true).create(true).open(&file).map_err(|cause| OpenError::File(file, cause))?;

        let pool = |size| {
            let options = AnyPoolOptions::new().max_connections(size).acquire_timeout(ACQUIRE_TIME);
            options.test_before_acquire(false).after_connect(|connection, _| {
                Box::pin(async { connection.execute("PRAGMA synchronous = FULL").await.map(drop) })
            })
        };
        // A pool would retry a file that is no database until it timed out, and then hide the cause.
        let mut first = <sqlx::AnyConnection as sqlx::Connection>::connect(url).await?;
        first.execute("PRAGMA journal_mode = WAL").await?;
        sqlx::migrate!("../migrations/sqlite").run(&mut first).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => OpenError::Newer(version),
            other => OpenError::Migrate(other),
        })?;
        Ok(Store { writers: pool(1).connect(url).await?, readers: pool(2).connect(url).await? })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

/// Ids are 32 bits wide, so that they are plain numbers in JSON.
fn id(column: i64) -> Result<u32, StoreError> {
    u32::try_from(column).map_err(|error| sqlx::Error::Decode(error.into()).into())
}
