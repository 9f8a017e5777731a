//! Who someone is: accounts, passwords and tokens.

mod name;
mod password;
mod token;

pub use name::Name;
pub use password::NewPassword;
pub use token::TokenHash;

use crate::{
    Settings,
    clock::wall_ms,
    store::{Store, TokenRecord},
};
use password::Passwords;
use shaddock_protocol::{
    AccountId, Code, Refusal,
    accounts::{Credentials, Ticket},
};

pub struct Accounts {
    store: Store,
    passwords: Passwords,
    token_lifetime_ms: i64,
}

/// Whose a valid token is.
pub struct Bearer {
    pub account: AccountId,
    pub is_guest: bool,
}

impl Accounts {
    pub fn new(store: Store, settings: &Settings) -> Self {
        let token_lifetime_ms = i64::from(settings.token_lifetime_seconds.get()) * 1000;
        Accounts { store, passwords: Passwords::new(), token_lifetime_ms }
    }

    pub async fn register(&self, name: &Name, password: NewPassword<'_>) -> Result<Ticket, Refusal> {
        self.create(Some((name, &self.passwords.hash(password).await?)), Some(self.expiry())).await
    }

    /// A guest's token never expires, being the only key to the character.
    pub async fn guest(&self) -> Result<Ticket, Refusal> {
        self.create(None, None).await
    }

    pub async fn login(&self, Credentials { name, password }: Credentials) -> Result<Ticket, Refusal> {
        let account = self.store.find_account(&Name::parse(&name)?).await?;
        let account = account.ok_or_else(|| Refusal::new("no account has that name"))?;
        if !self.passwords.verify(&password, account.password_hash).await? {
            return Err(Code::Credentials.because("wrong password"));
        }
        let token = token::generate();
        self.store.add_token(account.id, &TokenHash::of(&token), self.expiry()).await?;
        Ok(Ticket { code: Code::OK, token, uid: account.id })
    }

    pub async fn check(&self, token: &TokenHash) -> Result<Bearer, Refusal> {
        match self.store.find_token(token).await? {
            None => Err(Code::BadToken.because("the token is not valid; sign in again")),
            Some(TokenRecord { expires_at: Some(expiry), .. }) if expiry <= wall_ms() => {
                Err(Code::ExpiredToken.because("the token has expired; sign in again"))
            }
            Some(TokenRecord { account: None, .. }) => Err(Code::UnknownUser.because("the account no longer exists")),
            Some(TokenRecord { account: Some(account), expires_at }) => {
                Ok(Bearer { account, is_guest: expires_at.is_none() })
            }
        }
    }

    /// Revokes the token, or with `everywhere` all of its account's.
    pub async fn revoke(&self, token: &TokenHash, everywhere: bool) -> Result<AccountId, Refusal> {
        let Bearer { account, is_guest } = self.check(token).await?;
        if is_guest {
            return Err(Refusal::new("a guest's token is the only key to its character, and cannot be revoked"));
        }
        self.store.revoke(account, (!everywhere).then_some(token)).await?;
        Ok(account)
    }

    async fn create(&self, login: Option<(&Name, &str)>, expires_at: Option<i64>) -> Result<Ticket, Refusal> {
        let token = token::generate();
        let uid = self.store.create_account(login, &TokenHash::of(&token), expires_at).await?;
        Ok(Ticket { code: Code::OK, token, uid: uid.ok_or_else(|| Code::Credentials.because("that name is taken"))? })
    }

    fn expiry(&self) -> i64 {
        wall_ms() + self.token_lifetime_ms
    }
}
