// Pomelo's two layers: a package is what a socket carries, and a data package holds one message.
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";

export enum PackageType {
  Handshake = 1,
  Ack = 2,
  Heartbeat = 3,
  Data = 4,
  Kick = 5,
}

export enum MessageType {
  Request = 0,
  Notify = 1,
  Response = 2,
  Push = 3,
}

export interface Package {
  type: PackageType;
  body: Uint8Array;
}

export interface WireMessage {
  type: MessageType;
  /** Only on requests and responses. */
  id?: number;
  /** A name, or its code in the dictionary. Absent from responses. */
  route?: string | number;
  body: Uint8Array;
}

const HEADER_BYTES = 4;
const MAX_BODY_BYTES = 0xff_ffff;
const MAX_ROUTE_BYTES = 0xff;
const COMPRESSED_ROUTE = 0b1;
const GZIP = 0b1_0000;

export function encodePackage(type: PackageType, body: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  if (body.length > MAX_BODY_BYTES) throw new RangeError("package body too long");
  const bytes = new Uint8Array(HEADER_BYTES + body.length);
  new DataView(bytes.buffer).setUint32(0, (type << 24) | body.length);
  bytes.set(body, HEADER_BYTES);
  return bytes;
}

export function decodePackages(bytes: Uint8Array): Package[] {
  const packages: Package[] = [];
  const cursor = { pos: 0 };
  const next = (length: number) => take(bytes, cursor, length);
  while (cursor.pos < bytes.length) {
    const type = bigEndian(next(1));
    if (!isPackageType(type)) throw new RangeError(`unknown package type ${type}`);
    packages.push({ type, body: next(bigEndian(next(3))) });
  }
  return packages;
}

export function encodeMessage({ type, id, route, body }: WireMessage): Uint8Array {
  const writer = new BinaryWriter();
  writer.raw(Uint8Array.of((type << 1) | (typeof route === "number" ? COMPRESSED_ROUTE : 0)));
  // Pomelo's ids are the same varints as protobuf's.
  if (id !== undefined) writer.uint32(id);
  if (typeof route === "number") writer.raw(Uint8Array.of(route >> 8, route & 0xff));
  if (typeof route === "string") {
    const name = new TextEncoder().encode(route);
    if (name.length > MAX_ROUTE_BYTES) throw new RangeError("route too long");
    writer.raw(Uint8Array.of(name.length, ...name));
  }
  return writer.raw(body).finish();
}

export function decodeMessage(bytes: Uint8Array): WireMessage {
  const reader = new BinaryReader(bytes);
  const next = (length: number) => take(bytes, reader, length);
  const flags = bigEndian(next(1));
  if (flags & GZIP) throw new RangeError("gzip is not supported");
  const type = (flags >> 1) & 0b111;
  if (!isMessageType(type)) throw new RangeError(`unknown message type ${type}`);

  const id = type === MessageType.Request || type === MessageType.Response ? reader.uint32() : undefined;
  let route: WireMessage["route"];
  if (type !== MessageType.Response) {
    route = flags & COMPRESSED_ROUTE ? bigEndian(next(2)) : new TextDecoder().decode(next(bigEndian(next(1))));
  }
  return { type, id, route, body: bytes.subarray(reader.pos) };
}

function isPackageType(type: number): type is PackageType {
  return type in PackageType;
}

function isMessageType(type: number): type is MessageType {
  return type in MessageType;
}

function take(bytes: Uint8Array, cursor: { pos: number }, length: number): Uint8Array {
  if (cursor.pos + length > bytes.length) throw new RangeError("truncated input");
  return bytes.subarray(cursor.pos, (cursor.pos += length));
}

function bigEndian(bytes: Uint8Array): number {
  return bytes.reduce((value, byte) => (value << 8) | byte, 0);
}
