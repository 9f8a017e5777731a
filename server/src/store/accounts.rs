use super::{Store, StoreError, id};
use crate::{
    accounts::{Name, TokenHash},
    clock::wall_ms,
};
use shaddock_protocol::AccountId;
use sqlx::{AnyConnection, query, query_as, query_scalar};

/// A login beyond this many revokes the account's oldest token.
const TOKENS_PER_ACCOUNT: i64 = 32;

pub struct PasswordAccount {
    pub id: AccountId,
    pub password_hash: String,
}

pub struct TokenRecord {
    /// `None` when the account has been deleted.
    pub account: Option<AccountId>,
    /// `None` for a guest.
    pub expires_at: Option<i64>,
}

impl Store {
    /// Creates an account with its first token; without `login`, a guest. `None` when the name is taken.
    pub async fn create_account(
        &self,
        login: Option<(&Name, &str)>,
        token: &TokenHash,
        expires_at: Option<i64>,
    ) -> Result<Option<AccountId>, StoreError> {
        let mut transaction = self.writers.begin().await?;
        let created = query_scalar(
            "INSERT INTO accounts (name, name_key, password_hash, created_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING RETURNING id",
        )
        .bind(login.map(|(name, _)| name.as_str()))
        .bind(login.map(|(name, _)| name.key()))
        .bind(login.map(|(_, password_hash)| password_hash))
        .bind(wall_ms());
        let Some(&account) = created.fetch_all(&mut *transaction).await?.first() else { return Ok(None) };
        let account = AccountId(id(account)?);
        insert_token(&mut transaction, account, token, expires_at).await?;
        transaction.commit().await?;
        Ok(Some(account))
    }

    pub async fn find_account(&self, name: &Name) -> Result<Option<PasswordAccount>, StoreError> {
        let found = query_as("SELECT id, password_hash FROM accounts WHERE name_key = $1").bind(name.key());
        let Some((account, password_hash)) = found.fetch_optional(&self.readers).await? else { return Ok(None) };
        Ok(Some(PasswordAccount { id: AccountId(id(account)?), password_hash }))
    }

    pub async fn add_token(&self, account: AccountId, token: &TokenHash, expires_at: i64) -> Result<(), StoreError> {
        let mut transaction = self.writers.begin().await?;
        query(
            "DELETE FROM tokens WHERE account_id = $1 AND hash NOT IN
             (SELECT hash FROM tokens WHERE account_id = $1 ORDER BY expires_at DESC LIMIT $2)",
        )
        .bind(i64::from(account.0))
        .bind(TOKENS_PER_ACCOUNT - 1)
        .execute(&mut *transaction)
        .await?;
        insert_token(&mut transaction, account, token, Some(expires_at)).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn find_token(&self, token: &TokenHash) -> Result<Option<TokenRecord>, StoreError> {
        let found = query_as::<_, (Option<i64>, Option<i64>)>(
            "SELECT accounts.id, expires_at FROM tokens LEFT JOIN accounts ON accounts.id = account_id WHERE hash = $1",
        );
        let Some((account, expires_at)) = found.bind(token.as_bytes()).fetch_optional(&self.readers).await? else {
            return Ok(None);
        };
        Ok(Some(TokenRecord { account: account.map(id).transpose()?.map(AccountId), expires_at }))
    }

    /// Revokes one of the account's tokens, or all of them.
    pub async fn revoke(&self, account: AccountId, only: Option<&TokenHash>) -> Result<(), StoreError> {
        let revocation = match only {
            Some(token) => query("DELETE FROM tokens WHERE hash = $1").bind(token.as_bytes()),
            None => query("DELETE FROM tokens WHERE account_id = $1").bind(i64::from(account.0)),
        };
        Ok(revocation.execute(&self.writers).await.map(drop)?)
    }
}

async fn insert_token(
    connection: &mut AnyConnection,
    account: AccountId,
    token: &TokenHash,
    expires_at: Option<i64>,
) -> Result<(), sqlx::Error> {
    let insert = query("INSERT INTO tokens (hash, account_id, expires_at) VALUES ($1, $2, $3)");
    insert.bind(token.as_bytes()).bind(i64::from(account.0)).bind(expires_at).execute(connection).await.map(drop)
}
