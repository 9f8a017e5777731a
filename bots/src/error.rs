use shaddock_protocol::{Code, Refusal, WireError};
use tokio_tungstenite::tungstenite;

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("{0:?} is not an address like http://127.0.0.1:3010")]
    Url(String),
    #[error("cannot reach the server: {}", root_cause(.0))]
    Http(#[from] reqwest::Error),
    #[error("the WebSocket failed: {0}")]
    WebSocket(Box<tungstenite::Error>),
    #[error("the server sent something unreadable: {0}")]
    Wire(#[from] WireError),
    #[error("refused: {0}")]
    Refused(#[from] Refusal),
    #[error("kicked: {0}")]
    Kicked(String),
    #[error("the server closed the connection")]
    Closed,
    #[error("waited in vain for {awaited}; the last pushes were {recent:?}")]
    Timeout { awaited: String, recent: Vec<&'static str> },
    /// The pushes contradict each other, which is a fault of the server.
    #[error("the picture is wrong: {0}")]
    Picture(String),
}

impl BotError {
    pub fn is_rate_limit(&self) -> bool {
        matches!(self, BotError::Refused(refusal) if refusal.is(Code::RateLimited))
    }
}

impl From<tungstenite::Error> for BotError {
    fn from(error: tungstenite::Error) -> Self {
        // A refused upgrade says why in its body.
        if let tungstenite::Error::Http(response) = &error
            && let Some(Ok(status)) = response.body().as_deref().map(serde_json::from_slice)
            && let Err(refusal) = shaddock_protocol::msg::Status::into_result(status)
        {
            return refusal.into();
        }
        BotError::WebSocket(error.into())
    }
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
