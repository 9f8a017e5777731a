import { create, fromBinary, getOption, toBinary } from "@bufbuild/protobuf";
import type { DescMessage, DescMethodUnary, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { Emitter } from "./emitter";
import { accepted, type Disconnected } from "./errors";
import { route } from "./gen/shaddock/options_pb";
import { FrameSchema, type Push } from "./gen/shaddock/routes_pb";
import { Connection, type Socket } from "./wire/connection";

const FRAME_ROUTE = 1;

type PushKind = Exclude<Push["kind"], { case: undefined }>;

/** Every push of the schema under its own name, and the end of the connection. */
type ClientEvents = { [Kind in PushKind as Kind["case"]]: Kind["value"] } & { disconnect: Disconnected };

/** The schema of a response: they all begin with `code` and `message`. */
type AnswerSchema = DescMessage & { field: { code: unknown; message: unknown } };
type Answer<Schema extends AnswerSchema> = MessageShape<Schema> & { code: number; message: string };

export interface ConnectOptions {
  /** For runtimes with no global `WebSocket`, such as Node 20. */
  openSocket?: (url: string) => Socket;
}

/** Typed requests and pushes. The routes are the methods of the generated services, such as `Area.method.move`. */
export class Client extends Emitter<ClientEvents> {
  readonly #connection: Connection;

  /** `serverUrl` is the game's HTTP address. */
  static async connect(serverUrl: string, options: ConnectOptions = {}): Promise<Client> {
    const { openSocket = (url: string) => new WebSocket(url) } = options;
    const url = new URL("/socket", serverUrl).href.replace(/^http/, "ws");
    return new Client(await Connection.open(openSocket(url)));
  }

  private constructor(connection: Connection) {
    super();
    this.#connection = connection;
    connection.on("end", (why) => this.emit("disconnect", why));
    connection.on("push", (message) => {
      if (message.route !== FRAME_ROUTE) return;
      for (const { kind } of fromBinary(FrameSchema, message.body).pushes) {
        // A push from a newer schema has no case, and is skipped.
        if (kind.case) this.emit(kind.case, kind.value);
      }
    });
  }

  /** Resolves with the answer, or rejects with a `Refusal` or a `Disconnected`. */
  request<Input extends DescMessage, Output extends AnswerSchema>(
    method: DescMethodUnary<Input, Output>,
    fields: MessageInitShape<Input>,
  ): Promise<Answer<Output>> {
    return this.exchange(method, fields, accepted);
  }

  /**
   * For answers whose place among the pushes matters. `apply` gets the answer, refusal or not, before any later
   * package is read, which `await` cannot promise. What it returns or throws settles the promise.
   */
  exchange<Input extends DescMessage, Output extends AnswerSchema, Result>(
    method: DescMethodUnary<Input, Output>,
    fields: MessageInitShape<Input>,
    apply: (answer: Answer<Output>) => Result,
  ): Promise<Result> {
    return new Promise((resolve, fail) => {
      const body = toBinary(method.input, create(method.input, fields));
      const answer = (bytes: Uint8Array) => {
        const decoded = fromBinary(method.output, bytes) as Answer<Output>;
        // An executor runs at once, and turns a throw into a rejection.
        resolve(new Promise((settle) => settle(apply(decoded))));
      };
      this.#connection.request(getOption(method, route).code, body, { answer, fail });
    });
  }

  close(): void {
    this.#connection.close();
  }
}
