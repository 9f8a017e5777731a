//! The bodies of the HTTP account routes.

use crate::AccountId;
use serde::{Deserialize, Serialize};

/// For `POST /register` and `POST /login`. Lord of Pomelo says `name` in one and `username` in the other.
#[derive(Serialize, Deserialize)]
pub struct Credentials {
    #[serde(alias = "username")]
    pub name: String,
    pub password: String,
}

/// For `POST /logout`.
#[derive(Serialize, Deserialize)]
pub struct Logout {
    pub token: String,
    /// Revokes the account's other tokens too.
    #[serde(default)]
    pub everywhere: bool,
}

/// The answer to a successful `POST /register`, `/login` or `/guest`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticket {
    pub code: u32,
    pub token: String,
    pub uid: AccountId,
}

impl std::fmt::Debug for Ticket {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ticket").field("uid", &self.uid).finish_non_exhaustive()
    }
}
