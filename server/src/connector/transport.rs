use crate::channel::Socket;
use std::{
    io,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::tcp::OwnedReadHalf,
};

/// What tungstenite takes for the TCP stream. It does the reading; its pongs go through the [`Socket`] like all other
/// output, so they can never land in the middle of another frame.
pub struct Transport {
    pub reader: OwnedReadHalf,
    socket: Arc<Socket>,
    /// Bytes read that no message has accounted for. Empty fragments never end in one, so no other limit sees them.
    unexplained: usize,
    max_unexplained: usize,
}

impl Transport {
    pub fn new(reader: OwnedReadHalf, socket: Arc<Socket>, max_message_bytes: usize) -> Self {
        Transport { reader, socket, unexplained: 0, max_unexplained: 4 * max_message_bytes + 4096 }
    }

    /// Accounts for a message, with a generous share of frame headers.
    pub fn explain(&mut self, message_len: usize) {
        self.unexplained = self.unexplained.saturating_sub(2 * message_len + 64);
    }
}

impl AsyncRead for Transport {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if self.unexplained > self.max_unexplained {
            return Poll::Ready(Err(io::Error::other("far too many WebSocket fragments")));
        }
        let before = buffer.filled().len();
        let outcome = Pin::new(&mut self.reader).poll_read(context, buffer);
        self.unexplained += buffer.filled().len() - before;
        outcome
    }
}

impl AsyncWrite for Transport {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, frames: &[u8]) -> Poll<io::Result<usize>> {
        self.socket.send(|out| {
            out.extend_from_slice(frames);
            Ok(())
        });
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
