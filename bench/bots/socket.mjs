// A minimal WebSocket client. All bots read into one buffer, so receiving allocates almost nothing.
import net from 'node:net';

const shared = Buffer.allocUnsafeSlow(1 << 18);
const MASK = [0x5a, 0xc3, 0x17, 0x9e];

/** Calls `onMessage(buffer, start, end)` per binary message; the bytes are valid only during the call. */
export function connect(port, path, bot, { onOpen, onMessage, onClose }) {
  let open = false, rest = null;

  function onRead(count) {
    bot.received(count);
    const data = rest ? Buffer.concat([rest, shared.subarray(0, count)]) : shared;
    const end = rest ? data.length : count;
    let at = 0;
    if (!open && (at = data.subarray(0, end).indexOf('\r\n\r\n') + 1)) {
      at += 3;
      open = true;
      onOpen?.();
    }
    while (open && at + 2 <= end) {
      const size = data[at + 1], start = at + (size < 126 ? 2 : size === 126 ? 4 : 10);
      if (start > end) break;
      const stop = start + (size < 126 ? size : size === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6));
      if (stop > end) break;
      if (data[at] === 0x82) onMessage(data, start, stop);
      else if (data[at] === 0x89) send(data.subarray(start, stop), 0x8a);
      at = stop;
    }
    rest = at < end ? Buffer.from(data.subarray(at, end)) : null;
  }

  /** Sends a payload of under 126 bytes. */
  function send(payload, opcode = 0x82) {
    if (payload.length >= 126) throw new RangeError(`a payload of ${payload.length} bytes needs a longer frame header`);
    const frame = Buffer.allocUnsafe(6 + payload.length);
    frame[0] = opcode;
    frame[1] = 0x80 | payload.length;
    frame.set(MASK, 2);
    for (let i = 0; i < payload.length; i++) frame[6 + i] = payload[i] ^ MASK[i & 3];
    socket.write(frame);
  }

  const socket = net.connect({ host: '127.0.0.1', port, noDelay: true, onread: { buffer: shared, callback: onRead } });
  socket.on('error', () => {}).on('close', () => { bot.dropped(); onClose?.(); });
  socket.write(`GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
    `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${btoa('area-server-bots')}\r\n\r\n`);
  return send;
}
