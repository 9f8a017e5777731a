//! Pomelo's inner layer: a flag byte, a request id, a route and the body.

use crate::{WireError, package::PackageType};

const COMPRESSED_ROUTE: u8 = 0x01;
const GZIP: u8 = 0x10;

/// A request id as the client wrote it. Clients disagree on the byte order, so it is repeated and never interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId {
    bytes: [u8; 5],
    len: u8,
}

impl RequestId {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }

    fn take(input: &mut &[u8]) -> Result<Self, WireError> {
        let last = input.iter().take(5).position(|byte| byte & 0x80 == 0);
        let len =
            1 + last.ok_or(if input.len() < 5 { WireError::Truncated("request id") } else { WireError::LongId })?;
        let mut bytes = [0; 5];
        bytes[..len].copy_from_slice(&input[..len]);
        *input = &input[len..];
        Ok(RequestId { bytes, len: len as u8 })
    }
}

impl From<u32> for RequestId {
    fn from(number: u32) -> Self {
        let mut bytes = [0; 5];
        prost::encoding::encode_varint(number.into(), &mut bytes.as_mut_slice());
        RequestId { bytes, len: prost::length_delimiter_len(number as usize) as u8 }
    }
}

/// A route as it stands in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteKey<'a> {
    Name(&'a str),
    Code(u16),
}

impl<'a> RouteKey<'a> {
    fn take(flag: u8, input: &mut &'a [u8]) -> Result<Self, WireError> {
        let truncated = || WireError::Truncated("route");
        if flag & COMPRESSED_ROUTE != 0 {
            let (code, rest) = input.split_first_chunk().ok_or_else(truncated)?;
            *input = rest;
            return Ok(RouteKey::Code(u16::from_be_bytes(*code)));
        }
        let len = input.split_off_first().ok_or_else(truncated)?;
        let name = input.split_off(..usize::from(*len)).ok_or_else(truncated)?;
        str::from_utf8(name).map(RouteKey::Name).map_err(|_| WireError::Text("route"))
    }
}

/// All of a message but its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head<'a> {
    Request(RequestId, RouteKey<'a>),
    /// A request that wants no answer.
    Notify(RouteKey<'a>),
    Response(RequestId),
    Push(RouteKey<'a>),
}

impl<'a> Head<'a> {
    /// Splits the body of a data package into the head and the message's own body.
    pub fn parse(mut input: &'a [u8]) -> Result<(Self, &'a [u8]), WireError> {
        let flag = *input.split_off_first().ok_or(WireError::Truncated("message"))?;
        if flag & GZIP != 0 {
            return Err(WireError::Gzip);
        }
        let head = match (flag >> 1) & 7 {
            0 => Head::Request(RequestId::take(&mut input)?, RouteKey::take(flag, &mut input)?),
            1 => Head::Notify(RouteKey::take(flag, &mut input)?),
            2 => Head::Response(RequestId::take(&mut input)?),
            3 => Head::Push(RouteKey::take(flag, &mut input)?),
            other => return Err(WireError::MessageType(other)),
        };
        Ok((head, input))
    }

    pub fn write(&self, out: &mut Vec<u8>) -> Result<(), WireError> {
        let (kind, id, route) = match self {
            Head::Request(id, route) => (0, Some(id), Some(route)),
            Head::Notify(route) => (1, None, Some(route)),
            Head::Response(id) => (2, Some(id), None),
            Head::Push(route) => (3, None, Some(route)),
        };
        out.push(kind << 1 | u8::from(matches!(route, Some(RouteKey::Code(_)))));
        out.extend(id.map_or(&[][..], RequestId::as_bytes));
        match route {
            Some(RouteKey::Code(code)) => out.extend(code.to_be_bytes()),
            Some(RouteKey::Name(name)) => {
                out.push(name.len().try_into().map_err(|_| WireError::TooLarge { size: name.len(), limit: 255 })?);
                out.extend(name.as_bytes());
            }
            None => {}
        }
        Ok(())
    }

    /// Appends a whole data package: this head, then what `body` writes.
    pub fn write_package(
        &self,
        out: &mut Vec<u8>,
        body: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>,
    ) -> Result<(), WireError> {
        PackageType::Data.write(out, |out| self.write(out).and_then(|()| body(out)))
    }
}
