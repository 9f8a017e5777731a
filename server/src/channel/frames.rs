//! Turns pushes and responses into the bytes that go on the wire.

use shaddock_protocol::{Code, Dialect, Push, Response, WireError, message::RequestId};
use shaddock_world::scene::Batch;
use std::ops::Range;
use tokio_tungstenite::tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Data, OpCode},
};

/// Appends a WebSocket frame whose payload is what `head` writes and the `tail_len` bytes that the caller adds.
/// Appends nothing on failure.
pub fn frame(
    out: &mut Vec<u8>,
    opcode: OpCode,
    tail_len: usize,
    head: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>,
) -> Result<(), WireError> {
    let start = out.len();
    head(out).inspect_err(|_| out.truncate(start))?;
    let head_len = out.len() - start;
    let header = FrameHeader { opcode, ..FrameHeader::default() };
    header.format((head_len + tail_len) as u64, out).expect("a Vec accepts every write");
    out[start..].rotate_left(head_len);
    Ok(())
}

/// Appends one package as one WebSocket message.
pub fn message(
    out: &mut Vec<u8>,
    package: impl FnOnce(&mut Vec<u8>) -> Result<(), WireError>,
) -> Result<(), WireError> {
    frame(out, OpCode::Data(Data::Binary), 0, package)
}

pub fn response(dialect: Dialect, id: RequestId, response: &Response, out: &mut Vec<u8>) -> Result<(), WireError> {
    message(out, |out| dialect.write_response(id, response, out)).or_else(|error| {
        tracing::error!(%error, "a response could not be written");
        message(out, |out| dialect.write_response(id, &Code::TooLarge.because(error).into(), out))
    })
}

/// Appends one push in the form that [`pushes`] takes.
pub fn push(dialect: Dialect, push: &Push, out: &mut Vec<u8>) {
    let written = match dialect {
        Dialect::Stock => message(out, |out| dialect.write_push(push, out)),
        Dialect::Native => dialect.write_push(push, out),
    };
    if let Err(error) = written {
        tracing::error!(%error, route = push.route(), "a push could not be written");
    }
}

/// Appends stretches of encoded pushes: as they are for a stock client, and as one frame for a native one.
pub fn pushes<'a>(
    dialect: Dialect,
    tick: u32,
    stretches: impl Iterator<Item = &'a [u8]> + Clone,
    out: &mut Vec<u8>,
) -> Result<(), WireError> {
    if dialect == Dialect::Native {
        let len = stretches.clone().map(<[u8]>::len).sum();
        frame(out, OpCode::Data(Data::Binary), len, |out| Dialect::write_frame_head(tick, len, out))?;
    }
    stretches.for_each(|stretch| out.extend_from_slice(stretch));
    Ok(())
}

/// A batch's tape as bytes, in each dialect that is asked for. The buffers are reused from flush to flush.
#[derive(Default)]
pub struct Reels([Reel; 2]);

#[derive(Default)]
struct Reel {
    /// Each push once.
    encoded: Vec<u8>,
    encoded_at: Vec<usize>,
    /// The pushes in the tape's order.
    tape: Vec<u8>,
    /// Empty until the batch has been laid out.
    tape_at: Vec<usize>,
}

impl Reels {
    /// Forgets the last batch.
    pub fn rewind(&mut self) {
        self.0.iter_mut().for_each(|reel| reel.tape_at.clear());
    }

    /// Appends one of the batch's deliveries.
    pub fn write(
        &mut self,
        batch: &Batch,
        runs: &Range<u32>,
        dialect: Dialect,
        out: &mut Vec<u8>,
    ) -> Result<(), WireError> {
        let reel = &mut self.0[dialect as usize];
        if reel.tape_at.is_empty() {
            reel.lay_out(batch, dialect);
        }
        let stretch = |run: &Range<u32>| &reel.tape[reel.tape_at[run.start as usize]..reel.tape_at[run.end as usize]];
        pushes(dialect, batch.tick, batch.runs[runs.start as usize..runs.end as usize].iter().map(stretch), out)
    }
}

impl Reel {
    fn lay_out(&mut self, batch: &Batch, dialect: Dialect) {
        let Reel { encoded, encoded_at, tape, tape_at } = self;
        encoded.clear();
        encoded_at.clear();
        for event in &batch.pushes {
            encoded_at.push(encoded.len());
            event.iter().for_each(|event| push(dialect, event, encoded));
        }
        encoded_at.push(encoded.len());

        tape.clear();
        for &index in &batch.tape {
            tape_at.push(tape.len());
            tape.extend_from_slice(&encoded[encoded_at[index as usize]..encoded_at[index as usize + 1]]);
        }
        tape_at.push(tape.len());
    }
}
