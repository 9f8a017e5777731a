use sha2::{Digest, Sha256};

/// What the server keeps of a token. A stolen database opens no session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TokenHash([u8; 32]);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        TokenHash(Sha256::digest(token).into())
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// 192 random bits. It says nothing by itself, so there is no secret to ship or to leak.
pub fn generate() -> String {
    hex::encode(rand::random::<[u8; 24]>())
}
