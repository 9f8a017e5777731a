import type { Client } from "./client";
import { accepted } from "./errors";
import { Connector } from "./gen/shaddock/routes_pb";

const FIRST_SAMPLES = 3;
const KEPT_SAMPLES = 8;
const RESAMPLE_MS = 10_000;

interface Sample {
  offset: number;
  roundTrip: number;
}

/** An estimate of the server's clock, kept fresh for as long as the client is connected. */
export class ServerClock {
  #samples: Sample[] = [];
  #best: Sample = { offset: 0, roundTrip: 0 };

  static async sync(client: Client): Promise<ServerClock> {
    const clock = new ServerClock(client);
    await clock.#sample();
    // A later sample that fails costs nothing: the estimate so far stands.
    const resampling = setInterval(() => void clock.#sample().catch(() => undefined), RESAMPLE_MS);
    client.on("disconnect", () => clearInterval(resampling));
    for (let taken = 1; taken < FIRST_SAMPLES; taken++) await clock.#sample();
    return clock;
  }

  private constructor(private readonly client: Client) {}

  /** Milliseconds, on the clock of `timeSync`. */
  now(): number {
    return performance.now() + this.#best.offset;
  }

  /** The shortest of the recent round trips, in milliseconds. */
  get roundTrip(): number {
    return this.#best.roundTrip;
  }

  #sample(): Promise<void> {
    return this.client.exchange(Connector.method.timeSync, { clientTime: performance.now() }, (answer) => {
      const { clientTime, serverTime } = accepted(answer);
      const roundTrip = performance.now() - clientTime;
      const sample = { roundTrip, offset: serverTime - (clientTime + roundTrip / 2) };
      this.#samples = [...this.#samples, sample].slice(-KEPT_SAMPLES);
      // The quickest exchange waited least in queues, so it is the least lopsided.
      this.#best = this.#samples.reduce((best, other) => (other.roundTrip < best.roundTrip ? other : best));
    });
  }
}
