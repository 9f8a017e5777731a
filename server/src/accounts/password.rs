//! Argon2id, off the runtime's threads and never on every core at once.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use shaddock_protocol::{Code, Refusal};
use std::{sync::Arc, thread, time::Duration};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};
use unicode_normalization::UnicodeNormalization;

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;
const QUEUE_TIME: Duration = Duration::from_secs(5);

/// A password that may be set.
pub struct NewPassword<'a>(&'a str);

impl<'a> NewPassword<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Refusal> {
        let fits = LENGTHS.contains(&text.chars().count()).then_some(NewPassword(text));
        fits.ok_or_else(|| Refusal::new(format!("a password has {} to {} characters", LENGTHS.start(), LENGTHS.end())))
    }
}

pub struct Passwords {
    turns: Arc<Semaphore>,
}

impl Passwords {
    pub fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Passwords { turns: Arc::new(Semaphore::new(cores.div_ceil(2))) }
    }

    pub async fn hash(&self, NewPassword(password): NewPassword<'_>) -> Result<String, Refusal> {
        let hash = self.in_turn(password, |password| Argon2::default().hash_password(password)).await?;
        hash.map(|hash| hash.to_string()).map_err(|error| Code::Unavailable.because(error))
    }

    pub async fn verify(&self, password: &str, hash: String) -> Result<bool, Refusal> {
        let matches = move |password: &[u8]| {
            PasswordHash::new(&hash).is_ok_and(|hash| Argon2::default().verify_password(password, &hash).is_ok())
        };
        self.in_turn(password, matches).await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        password: &str,
        work: impl FnOnce(&[u8]) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || Code::Unavailable.because("too many people are signing in; try again shortly");
        let Ok(Ok(turn)) = timeout(QUEUE_TIME, self.turns.clone().acquire_owned()).await else { return Err(busy()) };
        // Keyboards differ in how they spell an accented letter.
        let password: String = password.nfc().collect();
        // The turn goes with the work, which goes on even if the client hangs up.
        spawn_blocking(move || (work(password.as_bytes()), turn).0).await.map_err(|_| busy())
    }
}
