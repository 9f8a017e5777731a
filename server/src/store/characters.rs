use super::{Store, StoreError, id};
use crate::accounts::Name;
use shaddock_protocol::{AccountId, PlayerId};
use shaddock_world::{Epoch, Save};
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

/// Rows go in groups of a power of two up to this, so that a few prepared statements serve every commit.
const ROWS_PER_STATEMENT: usize = 64;

/// A character in the commit has a newer owner, so none of the commit landed.
#[derive(Debug)]
pub struct Stale;

pub enum Insertion {
    Created(PlayerId),
    NameTaken,
    AccountHasOne,
}

impl Store {
    pub async fn insert_character(
        &self,
        account: AccountId,
        name: &Name,
        save: &Save,
    ) -> Result<Insertion, StoreError> {
        let created = query_scalar(
            "INSERT INTO characters (account_id, name_key, epoch, record) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING RETURNING id",
        );
        let created = created.bind(i64::from(account.0)).bind(name.key()).bind(save.epoch.0).bind(&save.record[..]);
        // Reading every row lets the statement finish, and so commit, before this returns.
        Ok(match created.fetch_all(&self.writers).await?.first() {
            Some(&player) => Insertion::Created(PlayerId(id(player)?)),
            None if self.find_character(account).await?.is_some() => Insertion::AccountHasOne,
            None => Insertion::NameTaken,
        })
    }

    pub async fn find_character(&self, account: AccountId) -> Result<Option<Save>, StoreError> {
        let found =
            query_as("SELECT id, epoch, record FROM characters WHERE account_id = $1").bind(i64::from(account.0));
        let Some((player, epoch, record)) = found.fetch_optional(&self.readers).await? else { return Ok(None) };
        Ok(Some(Save { id: PlayerId(id(player)?), epoch: Epoch(epoch), record }))
    }

    /// Makes the caller the character's owner, if it is still as `found`. Being conditional, a claim that was given
    /// up and lands late cannot take the character from a later owner.
    pub async fn claim_character(&self, found: &Save) -> Result<Option<Epoch>, StoreError> {
        let claim = query("UPDATE characters SET epoch = epoch + 1 WHERE id = $1 AND epoch = $2 AND record = $3");
        let claim = claim.bind(i64::from(found.id.0)).bind(found.epoch.0).bind(&found.record[..]);
        Ok((claim.execute(&self.writers).await?.rows_affected() == 1).then_some(Epoch(found.epoch.0 + 1)))
    }

    /// Writes all of the saves or none.
    pub async fn commit(&self, mut saves: &[Save]) -> Result<Result<(), Stale>, StoreError> {
        let mut transaction = self.committers.begin().await?;
        while !saves.is_empty() {
            let group;
            (group, saves) = saves.split_at(ROWS_PER_STATEMENT.min(1 << saves.len().ilog2()));
            let rows = (0..group.len()).map(|row| format!("(${}, ${}, ${})", 3 * row + 1, 3 * row + 2, 3 * row + 3));
            let mut update = query(AssertSqlSafe(format!(
                "UPDATE characters SET record = saves.column3 FROM (VALUES {}) AS saves
                 WHERE id = saves.column1 AND epoch = saves.column2",
                rows.collect::<Vec<_>>().join(", ")
            )));
            for save in group {
                update = update.bind(i64::from(save.id.0)).bind(save.epoch.0).bind(&save.record[..]);
            }
            if update.execute(&mut *transaction).await?.rows_affected() != group.len() as u64 {
                transaction.rollback().await?;
                return Ok(Err(Stale));
            }
        }
        transaction.commit().await?;
        Ok(Ok(()))
    }
}
