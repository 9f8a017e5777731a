import { Emitter } from "../emitter";
import { Code, Disconnected } from "../errors";
import { decodeMessage, decodePackages, encodeMessage, encodePackage, MessageType, PackageType } from "./framing";
import type { Package, WireMessage } from "./framing";

/** The part of a WebSocket that is used, which Node's `ws` has too. */
export interface Socket {
  binaryType: string;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}

interface HandshakeReply {
  code: number;
  sys?: { heartbeat?: number; codec?: string };
}

interface PendingRequest {
  answer: (body: Uint8Array) => void;
  fail: (error: Disconnected) => void;
}

const CODEC = "proto3";
const HANDSHAKE = { sys: { type: "shaddock-ts", version: "1", codec: CODEC } };
const HANDSHAKE_TIMEOUT_MS = 10_000;

/** One Pomelo session in the native dialect: handshake, heartbeats, request ids and kicks. Bodies stay bytes. */
export class Connection extends Emitter<{ ready: undefined; push: WireMessage; end: Disconnected }> {
  readonly #socket: Socket;
  readonly #pending = new Map<number, PendingRequest>();
  #lastId = 0;
  #ready = false;
  #heartbeatMs = 0;
  #nextHeartbeat?: ReturnType<typeof setTimeout>;
  #deadline?: ReturnType<typeof setTimeout>;
  #ended?: Disconnected;

  /** Resolves when the handshake is done. `socket` must still be connecting. */
  static open(socket: Socket): Promise<Connection> {
    const connection = new Connection(socket);
    return new Promise((resolve, reject) => {
      connection.on("ready", () => resolve(connection));
      connection.on("end", reject);
    });
  }

  private constructor(socket: Socket) {
    super();
    this.#socket = socket;
    const lost = () => this.#lose(this.#ready ? "The connection was lost." : "The server could not be reached.");
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => socket.send(encodePackage(PackageType.Handshake, toJson(HANDSHAKE))));
    socket.addEventListener("message", ({ data }) => this.#receive(new Uint8Array(data as ArrayBuffer)));
    socket.addEventListener("close", lost);
    socket.addEventListener("error", lost);
    this.#expectAnswerWithin(HANDSHAKE_TIMEOUT_MS);
  }

  /** Calls exactly one of `pending`'s functions; `answer` runs before any later package is read. */
  request(route: number, body: Uint8Array, pending: PendingRequest): void {
    if (this.#ended) {
      pending.fail(this.#ended);
      return;
    }
    const id = ++this.#lastId;
    this.#pending.set(id, pending);
    this.#socket.send(encodePackage(PackageType.Data, encodeMessage({ type: MessageType.Request, id, route, body })));
  }

  close(): void {
    this.#end(new Disconnected("closed", "The connection was closed."));
  }

  #receive(bytes: Uint8Array): void {
    try {
      for (const received of decodePackages(bytes)) {
        if (!this.#ended) this.#handle(received);
      }
    } catch (cause) {
      // After a half-applied package the picture cannot be trusted.
      this.#lose("The server sent something that this client cannot handle.", cause);
    }
  }

  #handle({ type, body }: Package): void {
    switch (type) {
      case PackageType.Handshake:
        this.#acknowledge(fromJson(body) as HandshakeReply);
        break;
      case PackageType.Heartbeat:
        this.#scheduleHeartbeat();
        break;
      case PackageType.Data:
        this.#dispatch(decodeMessage(body));
        break;
      case PackageType.Kick: {
        const { reason } = body.length > 0 ? (fromJson(body) as { reason?: string }) : {};
        this.#end(new Disconnected("kicked", reason ?? "The server ended this session."));
        break;
      }
      case PackageType.Ack:
        throw new RangeError("only clients acknowledge");
    }
  }

  #acknowledge(reply: HandshakeReply): void {
    if (reply.code !== Code.ok || reply.sys?.codec !== CODEC) {
      this.#lose(`The server did not accept this client (code ${reply.code}).`);
      return;
    }
    clearTimeout(this.#deadline);
    this.#heartbeatMs = (reply.sys.heartbeat ?? 0) * 1000;
    this.#ready = true;
    this.#sendExpectingHeartbeat(PackageType.Ack);
    this.emit("ready", undefined);
  }

  #scheduleHeartbeat(): void {
    clearTimeout(this.#deadline);
    clearTimeout(this.#nextHeartbeat);
    if (this.#heartbeatMs === 0) return;
    this.#nextHeartbeat = setTimeout(() => this.#sendExpectingHeartbeat(PackageType.Heartbeat), this.#heartbeatMs);
  }

  #sendExpectingHeartbeat(type: PackageType): void {
    if (this.#heartbeatMs > 0) this.#expectAnswerWithin(2 * this.#heartbeatMs);
    this.#socket.send(encodePackage(type));
  }

  #expectAnswerWithin(ms: number): void {
    this.#deadline = setTimeout(() => this.#lose("The server stopped answering."), ms);
  }

  #dispatch(message: WireMessage): void {
    if (message.id === undefined) {
      this.emit("push", message);
      return;
    }
    this.#pending.get(message.id)?.answer(message.body);
    this.#pending.delete(message.id);
  }

  #lose(message: string, cause?: unknown): void {
    this.#end(new Disconnected("lost", message, { cause }));
  }

  #end(why: Disconnected): void {
    if (this.#ended) return;
    this.#ended = why;
    clearTimeout(this.#deadline);
    clearTimeout(this.#nextHeartbeat);
    this.#socket.close();
    for (const request of this.#pending.values()) request.fail(why);
    this.#pending.clear();
    this.emit("end", why);
  }
}

function toJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

function fromJson(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}
