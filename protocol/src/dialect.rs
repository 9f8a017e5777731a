use crate::{
    FRAME_ROUTE, Push, Response, WireError, json,
    message::{Head, RequestId, RouteKey},
    msg::Frame,
    package::PackageType,
};
use prost::{Message, encoding};
use serde::{Serialize, de::DeserializeOwned};

/// Some stock clients overflow their stack on a longer JSON body.
pub const STOCK_BODY_LIMIT: usize = 100_000;

/// A message type that both dialects can carry.
pub trait Body: Message + Default + Serialize + DeserializeOwned {}
impl<T: Message + Default + Serialize + DeserializeOwned> Body for T {}

/// How bodies are written. The client chooses in its handshake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// JSON, and a package for each push, as Pomelo's own clients expect.
    #[default]
    Stock,
    /// Standard protobuf, and one [`Frame`] for all the pushes of a flush.
    Native,
}

impl Dialect {
    pub const ALL: [Dialect; 2] = [Dialect::Stock, Dialect::Native];

    pub fn read_body<T: Body>(self, bytes: &[u8]) -> Result<T, WireError> {
        match self {
            Dialect::Stock => json::read(bytes),
            Dialect::Native => Ok(T::decode(bytes)?),
        }
    }

    pub fn write_body(self, body: &impl Body, out: &mut Vec<u8>) -> Result<(), WireError> {
        let start = out.len();
        match self {
            Dialect::Stock => json::write(body, out)?,
            Dialect::Native => body.encode_raw(out),
        }
        match out.len() - start {
            size @ STOCK_BODY_LIMIT.. if self == Dialect::Stock => {
                Err(WireError::TooLarge { size, limit: STOCK_BODY_LIMIT })
            }
            _ => Ok(()),
        }
    }

    /// Appends the package that answers request `id`.
    pub fn write_response(self, id: RequestId, response: &Response, out: &mut Vec<u8>) -> Result<(), WireError> {
        Head::Response(id).write_package(out, |out| response.write(self, out))
    }

    /// Appends one push: a whole package in the stock dialect, one element of a [`Frame`] in the native one.
    pub fn write_push(self, push: &Push, out: &mut Vec<u8>) -> Result<(), WireError> {
        match self {
            Dialect::Stock => Head::Push(RouteKey::Name(push.route())).write_package(out, |out| push.write_json(out)),
            Dialect::Native => {
                encoding::encode_key(2, encoding::WireType::LengthDelimited, out);
                encoding::encode_varint(push.encoded_len() as u64, out);
                push.encode(out);
                Ok(())
            }
        }
    }

    /// Appends what makes a package of `pushes_len` bytes of native pushes. Protobuf messages merge when laid end to
    /// end, so the pushes follow as they are.
    pub fn write_frame_head(tick: u32, pushes_len: usize, out: &mut Vec<u8>) -> Result<(), WireError> {
        const HEAD_LEN: usize = 3;
        let frame = Frame { tick, pushes: Vec::new() };
        out.extend(PackageType::Data.header(HEAD_LEN + frame.encoded_len() + pushes_len)?);
        Head::Push(RouteKey::Code(FRAME_ROUTE.1)).write(out)?;
        frame.encode_raw(out);
        Ok(())
    }

    /// Reads the pushes in one push message.
    pub fn read_pushes(self, route: RouteKey, body: &[u8]) -> Result<Vec<Push>, WireError> {
        match (self, route) {
            (Dialect::Stock, RouteKey::Name(name)) => Ok(vec![Push::read_json(name, body)?]),
            (Dialect::Native, RouteKey::Code(code)) if code == FRAME_ROUTE.1 => {
                Ok(Frame::decode(body)?.pushes.into_iter().filter_map(|push| push.kind).collect())
            }
            _ => Err(WireError::UnknownPush(format!("{route:?}"))),
        }
    }
}
