use crate::Area;
use rand::RngExt;
use std::{
    fmt::{self, Write},
    hash::Hasher,
};

struct Digest(rustc_hash::FxHasher);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

impl Area {
    /// A hash of all state, the random generator and the dispatcher included. Equal builds agree on it.
    ///
    /// It hashes the `Debug` form, so a new field cannot be forgotten. That makes it slow: not for every tick.
    pub fn fingerprint(&self) -> u64 {
        let mut digest = Digest(rustc_hash::FxHasher::default());
        // The generator's `Debug` form hides its state, which its next numbers give away.
        let next_draws: [u64; 2] = self.dice.clone().random();
        write!(digest, "{self:?}{next_draws:?}").map_or(0, |()| digest.0.finish())
    }
}
