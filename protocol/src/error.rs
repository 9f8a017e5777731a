/// Why bytes could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("the {0} is cut short")]
    Truncated(&'static str),
    #[error("unknown package type {0}")]
    PackageType(u8),
    #[error("send one package per WebSocket message")]
    Batched,
    #[error("unknown message type {0}")]
    MessageType(u8),
    #[error("gzip bodies are not supported")]
    Gzip,
    #[error("a request id has at most five bytes")]
    LongId,
    #[error("the {0} is neither UTF-8 nor CESU-8")]
    Text(&'static str),
    #[error("{size} bytes are too many for one message; the limit is {limit}")]
    TooLarge { size: usize, limit: usize },
    #[error("unknown push {0:?}")]
    UnknownPush(String),
    #[error("bad JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("bad protobuf: {0}")]
    Protobuf(#[from] prost::DecodeError),
}
