//! The writing half of a connection. Anyone may add bytes and write them, and nobody ever waits for the client.

use super::frames;
use crate::lock;
use shaddock_protocol::{
    Dialect, Response, WireError,
    message::RequestId,
    package::{Kick, PackageType},
};
use shaddock_world::SessionId;
use std::{
    io,
    net::Shutdown,
    sync::{Arc, Mutex},
};
use tokio::{net::tcp::OwnedWriteHalf, sync::Notify, time::Instant};
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Control, OpCode};

/// An empty buffer above this size is freed, so that one snapshot does not stay with every connection.
const KEPT_CAPACITY: usize = 32 * 1024;

/// Why a socket takes no more output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its last words are waiting to be written.
    Closed,
    Broken,
    /// The client has stopped reading.
    TooSlow,
}

pub struct Socket {
    writer: OwnedWriteHalf,
    max_backlog: usize,
    output: Mutex<Output>,
    /// Wakes the connection's task for a backlog or an ending.
    attention: Notify,
}

#[derive(Default)]
pub struct Output {
    bytes: Vec<u8>,
    written: usize,
    /// The kernel's buffer is full, so writing is left to the connection's task.
    blocked: bool,
    ending: Option<Ending>,
    pub(super) turn: FlushTurn,
}

/// The flusher's notes on a socket. They keep it from standing in a queue twice.
#[derive(Default)]
pub(super) struct FlushTurn {
    pub in_due_queue: bool,
    pub in_held_queue: bool,
    /// When the oldest bytes that are held for the next flush were added.
    pub held_since: Option<Instant>,
}

impl Socket {
    pub fn new(writer: OwnedWriteHalf, max_backlog: usize) -> Arc<Self> {
        Arc::new(Socket { writer, max_backlog, output: Mutex::default(), attention: Notify::new() })
    }

    /// Adds whole frames and writes all that is waiting.
    pub fn send(&self, frames: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>) {
        let mut output = lock(&self.output);
        if self.append(&mut output, frames) {
            self.write(&mut output);
        }
    }

    pub fn send_package(&self, package: &[u8]) {
        self.send(|out| write_package(package, out));
    }

    /// Tells the client why, and closes.
    pub fn kick(&self, reason: impl ToString) {
        self.close_with(PackageType::Kick.with_json(&Kick { reason: reason.to_string() }).ok());
    }

    /// Sends a last package, if any, and a WebSocket close. Only the first close counts.
    pub fn close_with(&self, package: Option<Vec<u8>>) {
        let mut output = lock(&self.output);
        let open = self.append(&mut output, |out| {
            package.map_or(Ok(()), |package| write_package(&package, out))?;
            frames::frame(out, OpCode::Control(Control::Close), 0, |out| {
                out.extend(u16::from(CloseCode::Normal).to_be_bytes());
                Ok(())
            })
        });
        if open {
            self.end(&mut output, Ending::Closed);
            self.write(&mut output);
        }
    }

    /// Writes any backlog as the client makes room, until the socket ends. The connection's task runs this.
    pub async fn ended(&self) -> Ending {
        loop {
            let (ending, blocked) = self.with_output(|output| (output.ending, output.blocked));
            if let Some(ending) = ending {
                return ending;
            }
            tokio::select! {
                () = self.attention.notified() => {}
                () = self.write_when_ready(), if blocked => {}
            }
        }
    }

    /// After the end, writes what is left and tells the client that no more will come.
    pub async fn finish(&self) {
        while self.with_output(|output| output.blocked) {
            self.write_when_ready().await;
        }
        // It fails only when the client has gone already.
        self.raw().shutdown(Shutdown::Write).ok();
    }

    pub(super) fn with_output<T>(&self, work: impl FnOnce(&mut Output) -> T) -> T {
        work(&mut lock(&self.output))
    }

    /// Returns whether the socket took the frames.
    pub(super) fn append(
        &self,
        output: &mut Output,
        frames: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>,
    ) -> bool {
        // Only what was there before counts, so that a client that keeps up can take a snapshot of any size.
        if output.ending.is_none()
            && (output.bytes.len() - output.written > self.max_backlog || frames(&mut output.bytes).is_err())
        {
            self.end(output, Ending::TooSlow);
        }
        output.ending.is_none()
    }

    /// Goes straight to the kernel. Asking tokio first whether the socket is ready would cost a cache miss a write.
    pub(super) fn write(&self, output: &mut Output) {
        self.write_with(output, |bytes| self.raw().send(bytes));
    }

    fn raw(&self) -> socket2::SockRef<'_> {
        self.writer.as_ref().into()
    }

    fn write_with(&self, output: &mut Output, write: impl FnOnce(&[u8]) -> io::Result<usize>) {
        output.turn.held_since = None;
        if output.blocked || output.bytes.is_empty() {
            return;
        }
        match write(&output.bytes[output.written..]) {
            Ok(count) => output.written += count,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => return self.end(output, Ending::Broken),
        }
        if output.written < output.bytes.len() {
            output.blocked = true;
            self.attention.notify_one();
        }
        // Moving the rest down only once half is written keeps the copying linear.
        if output.written * 2 >= output.bytes.len() {
            output.bytes.drain(..std::mem::take(&mut output.written));
        }
        if output.bytes.is_empty() && output.bytes.capacity() > KEPT_CAPACITY {
            output.bytes = Vec::new();
        }
    }

    async fn write_when_ready(&self) {
        // An error shows again in the write.
        self.writer.writable().await.ok();
        let mut output = lock(&self.output);
        output.blocked = false;
        // Through tokio, which must learn of a full buffer to wait for room again.
        self.write_with(&mut output, |bytes| self.writer.try_write(bytes));
    }

    fn end(&self, output: &mut Output, ending: Ending) {
        output.ending.get_or_insert(ending);
        if ending != Ending::Closed {
            (output.bytes, output.written, output.blocked) = (Vec::new(), 0, false);
        }
        self.attention.notify_one();
    }
}

fn write_package(package: &[u8], out: &mut Vec<u8>) -> Result<(), WireError> {
    frames::message(out, |out| {
        out.extend_from_slice(package);
        Ok(())
    })
}

/// The way to one client that has shaken hands.
#[derive(Clone)]
pub struct Link {
    pub session: SessionId,
    pub dialect: Dialect,
    pub socket: Arc<Socket>,
}

impl Link {
    pub fn respond(&self, id: RequestId, response: &Response) {
        self.socket.send(|out| frames::response(self.dialect, id, response, out));
    }
}
