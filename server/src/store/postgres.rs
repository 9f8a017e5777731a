use super::{OpenError, PATIENCE, Store, migrate, pool};
use sqlx::{AnyConnection, Connection, Executor, query, query_scalar};
use std::time::Duration;
use tokio::time::{sleep, timeout};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

/// A confirmed change must be on disk, whatever the cluster's default. A transaction whose server has vanished must
/// not keep its rows locked.
const SETUP: &str =
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET idle_in_transaction_session_timeout = '15s'";
/// The advisory lock's key: "shaddock" in ASCII.
const TENANCY: i64 = i64::from_be_bytes(*b"shaddock");

pub async fn open(url: &str) -> Result<Store, OpenError> {
    let tenant = format!("shaddock-{:016x}", rand::random::<u64>());
    let mut holder = take_tenancy(url, &tenant).await?;
    migrate(sqlx::migrate!("../migrations/postgres"), &mut holder).await?;
    let usurped = CancellationToken::new();
    let keeper = AbortOnDropHandle::new(tokio::spawn(keep_tenancy(holder, url.to_owned(), tenant, usurped.clone())));
    let general = pool(8, SETUP).connect(url).await?;
    Ok(Store::new([general.clone(), general, pool(4, SETUP).connect(url).await?], keeper, usurped))
}

/// Returns the connection that holds the lock.
async fn take_tenancy(url: &str, tenant: &str) -> Result<AnyConnection, OpenError> {
    let take = async {
        let mut connection = AnyConnection::connect(url).await?;
        // After a broken link, this server's own earlier connection may still be holding on.
        let evict = query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1");
        evict.bind(tenant).execute(&mut connection).await?;
        query("SELECT set_config('application_name', $1, false)").bind(tenant).execute(&mut connection).await?;
        // If this machine dies, PostgreSQL notices within half a minute, and lets another server start.
        connection
            .execute("SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3")
            .await?;
        // The lock of a server that has just been killed takes a moment to go.
        for _ in 0..40 {
            if query_scalar("SELECT pg_try_advisory_lock($1)").bind(TENANCY).fetch_one(&mut connection).await? {
                return Ok(connection);
            }
            sleep(Duration::from_millis(50)).await;
        }
        Err(OpenError::InUse)
    };
    timeout(PATIENCE, take).await.unwrap_or(Err(OpenError::Silent))
}

/// The lock ends with its connection, so it is taken again after PostgreSQL restarts.
async fn keep_tenancy(holder: AnyConnection, url: String, tenant: String, usurped: CancellationToken) {
    let mut holder = Some(holder);
    loop {
        sleep(Duration::from_millis(500)).await;
        if let Some(connection) = &mut holder
            && let Ok(Ok(())) = timeout(PATIENCE, connection.ping()).await
        {
            continue;
        }
        drop(holder.take());
        match take_tenancy(&url, &tenant).await {
            Err(OpenError::InUse) => return usurped.cancel(),
            outcome => holder = outcome.ok(),
        }
    }
}
