//! Pomelo's outer layer: a type byte, a three-byte big-endian length, and the body.

use crate::{WireError, json};
use serde::{Deserialize, Serialize};

pub const HEADER_LEN: usize = 4;
pub const MAX_BODY: usize = 0xff_ffff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackageType {
    Handshake = 1,
    Ack = 2,
    Heartbeat = 3,
    Data = 4,
    Kick = 5,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Package<'a> {
    pub kind: PackageType,
    pub body: &'a [u8],
}

impl<'a> Package<'a> {
    /// Reads the first package, and returns what follows it.
    pub fn split_first(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), WireError> {
        let (&[kind, high, middle, low], rest) = bytes.split_first_chunk().ok_or(WireError::Truncated("package"))?;
        let kind = match kind {
            1 => PackageType::Handshake,
            2 => PackageType::Ack,
            3 => PackageType::Heartbeat,
            4 => PackageType::Data,
            5 => PackageType::Kick,
            other => return Err(WireError::PackageType(other)),
        };
        let length = u32::from_be_bytes([0, high, middle, low]) as usize;
        let (body, rest) = rest.split_at_checked(length).ok_or(WireError::Truncated("package"))?;
        Ok((Package { kind, body }, rest))
    }

    /// Reads a WebSocket message, which must hold exactly one package.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, WireError> {
        match Self::split_first(bytes)? {
            (package, []) => Ok(package),
            _ => Err(WireError::Batched),
        }
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, WireError> {
        json::read(self.body)
    }
}

impl PackageType {
    pub fn header(self, body_len: usize) -> Result<[u8; HEADER_LEN], WireError> {
        if body_len > MAX_BODY {
            return Err(WireError::TooLarge { size: body_len, limit: MAX_BODY });
        }
        let [_, high, middle, low] = (body_len as u32).to_be_bytes();
        Ok([self as u8, high, middle, low])
    }

    /// Appends a package whose body `body` writes. Appends nothing on failure.
    pub fn write(
        self,
        out: &mut Vec<u8>,
        body: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>,
    ) -> Result<(), WireError> {
        let start = out.len();
        out.extend([0; HEADER_LEN]);
        let header = body(out).and_then(|()| self.header(out.len() - start - HEADER_LEN));
        let header = header.inspect_err(|_| out.truncate(start))?;
        out[start..start + HEADER_LEN].copy_from_slice(&header);
        Ok(())
    }

    pub fn with_json(self, body: &impl Serialize) -> Result<Vec<u8>, WireError> {
        let mut out = Vec::new();
        self.write(&mut out, |out| json::write(body, out))?;
        Ok(out)
    }

    pub const fn empty(self) -> [u8; HEADER_LEN] {
        [self as u8, 0, 0, 0]
    }
}

/// The body of a kick package, which Pomelo's clients raise as `onKick`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Kick {
    pub reason: String,
}
