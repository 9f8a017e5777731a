use crate::{BotError, Site};
use futures_util::{SinkExt, StreamExt};
use shaddock_protocol::{
    Dialect, Refusal,
    handshake::{Hello, Welcome, WelcomeSys},
    package::{Kick, Package, PackageType},
};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Bytes, Message, protocol::WebSocketConfig},
};

/// A WebSocket that carries packages. A [`crate::Bot`] is built on it; a test of bad input uses it bare.
pub struct Wire {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

impl Wire {
    pub async fn open(site: &Site) -> Result<Self, BotError> {
        let config = WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(0);
        Ok(Wire { socket: connect_async_with_config(site.url("ws", "/"), Some(config), true).await?.0 })
    }

    pub async fn shake_hands(&mut self, dialect: Dialect) -> Result<WelcomeSys, BotError> {
        self.send(PackageType::Handshake.with_json(&Hello::new(dialect))?).await?;
        let Welcome { code, sys } = Package::parse(&self.receive().await?)?.json()?;
        let sys = sys.ok_or_else(|| Refusal { code, message: "the handshake was refused".into() })?;
        self.send(PackageType::Ack.empty()).await?;
        Ok(sys)
    }

    pub async fn send(&mut self, package: impl Into<Vec<u8>>) -> Result<(), BotError> {
        Ok(self.socket.send(Message::binary(package.into())).await?)
    }

    /// The next package. A kick or a close is an error. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Bytes, BotError> {
        loop {
            match self.socket.next().await.transpose()? {
                Some(Message::Binary(bytes)) => {
                    return match Package::parse(&bytes)? {
                        kick @ Package { kind: PackageType::Kick, .. } => {
                            Err(BotError::Kicked(kick.json::<Kick>()?.reason))
                        }
                        _ => Ok(bytes),
                    };
                }
                Some(Message::Close(_)) | None => return Err(BotError::Closed),
                Some(_) => {}
            }
        }
    }
}
