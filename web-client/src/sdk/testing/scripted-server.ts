import { create, fromBinary, getOption, toBinary } from "@bufbuild/protobuf";
import type { DescMessage, DescMethodUnary, MessageInitShape } from "@bufbuild/protobuf";
import { expect } from "vitest";
import { Client } from "../client";
import { route } from "../gen/shaddock/options_pb";
import { FrameSchema, type PushSchema } from "../gen/shaddock/routes_pb";
import type { Socket } from "../wire/connection";
import { decodeMessage, decodePackages, encodeMessage, encodePackage, MessageType, PackageType } from "../wire/framing";
import type { Package, WireMessage } from "../wire/framing";

export const HEARTBEAT_MS = 5000;

/** A socket whose far end a test plays by hand. All delivery is synchronous, as it can be under Node's `ws`. */
export class ScriptedServer implements Socket {
  binaryType = "blob";
  closed = false;
  readonly received: Package[] = [];
  readonly #events = new EventTarget();

  connect(reply: object = { code: 200, sys: { codec: "proto3", heartbeat: HEARTBEAT_MS / 1000 } }): Promise<Client> {
    const connecting = Client.connect("http://127.0.0.1", { openSocket: () => this });
    this.#events.dispatchEvent(new Event("open"));
    this.deliver(PackageType.Handshake, Buffer.from(JSON.stringify(reply)));
    return connecting;
  }

  deliver(type: PackageType, body?: Uint8Array): void {
    this.#events.dispatchEvent(new MessageEvent("message", { data: encodePackage(type, body).buffer }));
  }

  push(...kinds: MessageInitShape<typeof PushSchema>["kind"][]): void {
    const frame = create(FrameSchema, { pushes: kinds.map((kind) => ({ kind })) });
    this.#deliverMessage({ type: MessageType.Push, route: 1, body: toBinary(FrameSchema, frame) });
  }

  /** Takes the oldest request not yet taken, which must be for `method`. */
  take<Input extends DescMessage, Output extends DescMessage>(method: DescMethodUnary<Input, Output>) {
    const index = this.received.findIndex(({ type }) => type === PackageType.Data);
    const [data] = index < 0 ? [] : this.received.splice(index, 1);
    if (!data) throw new Error(`no request for ${method.name}`);
    const message = decodeMessage(data.body);
    expect(message.route).toBe(getOption(method, route).code);
    return {
      request: fromBinary(method.input, message.body),
      answer: (fields: MessageInitShape<Output>) => {
        const body = toBinary(method.output, create(method.output, fields));
        this.#deliverMessage({ type: MessageType.Response, id: message.id, body });
      },
    };
  }

  send(data: Uint8Array): void {
    this.received.push(...decodePackages(data));
  }

  close(): void {
    this.closed = true;
    this.#events.dispatchEvent(new Event("close"));
  }

  addEventListener(type: string, listener: (event: MessageEvent) => void): void {
    this.#events.addEventListener(type, listener as EventListener);
  }

  #deliverMessage(message: WireMessage): void {
    this.deliver(PackageType.Data, encodeMessage(message));
  }
}
