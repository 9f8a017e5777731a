use super::{Store, StoreError};
use std::ops::Range;

/// More than any one change can use.
pub const ITEM_ID_BLOCK: u64 = 1 << 18;
const RESERVATION: u64 = 1 << 32;

impl Store {
    /// Item ids that nobody has had or will have. Nearly always they come from memory, so a database that is down
    /// stops no new item.
    pub async fn item_id_block(&self) -> Result<Range<u64>, StoreError> {
        let mut reserved = self.item_ids.lock().await;
        if reserved.is_empty() {
            let mut transaction = self.writers.begin().await?;
            let reserve = sqlx::query_scalar("UPDATE item_id_reservations SET last = last + 1 RETURNING last");
            let number = u64::from(super::id(reserve.fetch_one(&mut *transaction).await?)?);
            transaction.commit().await?;
            *reserved = number * RESERVATION..(number + 1) * RESERVATION;
        }
        reserved.start += ITEM_ID_BLOCK;
        Ok(reserved.start - ITEM_ID_BLOCK..reserved.start)
    }
}
