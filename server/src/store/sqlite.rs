use super::{OpenError, Store, migrate, pool};
use sqlx::{AnyConnection, Connection, Executor, sqlite::SqliteConnectOptions};
use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    path::Path,
};
use tokio_util::sync::CancellationToken;

pub async fn open(url: &str) -> Result<Store, OpenError> {
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(OpenError::Url);
    }
    let path = url.parse::<SqliteConnectOptions>()?.get_filename().to_owned();
    let failed = |cause| OpenError::File(path.clone(), cause);
    if !path.exists() {
        open_private(&path).map_err(failed)?;
    }
    // A file of its own, because on some systems this lock would clash with SQLite's. It ends with the process.
    let mut lock_path = path.canonicalize().map_err(failed)?.into_os_string();
    lock_path.push("-lock");
    let tenancy = open_private(lock_path.as_ref()).map_err(failed)?;
    tenancy.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => OpenError::InUse,
        TryLockError::Error(cause) => failed(cause),
    })?;

    // A pool would retry a file that is no database until it timed out, and then hide the cause.
    let mut first = AnyConnection::connect(url).await?;
    migrate(sqlx::migrate!("../migrations/sqlite"), &mut first).await?;
    first.execute("PRAGMA journal_mode = WAL").await?;
    first.close().await?;

    let pool =
        |size| pool(size, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON").test_before_acquire(false).connect(url);
    // SQLite has one writer at a time. On one connection they queue in order, and not by sleeping and retrying.
    let writer = pool(1).await?;
    Ok(Store::new([pool(2).await?, writer.clone(), writer], tenancy, CancellationToken::new()))
}

/// The database holds password hashes.
fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
