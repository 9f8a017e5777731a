import type { Client } from "../client";
import type { ServerClock } from "../clock";
import { Emitter } from "../emitter";
import { accepted } from "../errors";
import type { Stats } from "../gen/shaddock/items_pb";
import { Area } from "../gen/shaddock/routes_pb";
import type { MoveResponse, PathCheckout, Player, Walk } from "../gen/shaddock/scene_pb";
import type { CollisionGrid } from "./collision-grid";
import type { Condition } from "./fighter";
import { distance, type Position } from "./geometry";
import { Journey } from "./journey";
import { TICK_MS, type TickTime } from "./ticks";

const COMMITTED_STATS = [
  "maxMp",
  "attackValue",
  "defenceValue",
  "attackSpeed",
  "hitRate",
  "dodgeRate",
  "experience",
  "nextLevelExp",
  "skillPoint",
] as const;

interface Guess {
  journey: Journey;
}

/** The client's own character. It sets off before the server has agreed, and yields to what the server says. */
export class Hero extends Emitter<{ change: Player }> {
  /** The latest journey that the server has stated or accepted. */
  #agreed: Journey;
  /** Paths sent and not yet answered, oldest first. */
  #unanswered: Guess[] = [];

  constructor(
    private readonly client: Client,
    private readonly clock: ServerClock,
    private readonly tickTime: TickTime,
    /** Kept current, except for its place and its mana: ask `journey` and the scene's `vitals`. */
    readonly player: Player,
    tick: number,
  ) {
    super();
    this.#agreed = Journey.of(player, tickTime(tick));
  }

  /** What to draw, at the clock's present time. A correction replaces the object. */
  get journey(): Journey {
    return this.#unanswered.at(-1)?.journey ?? this.#agreed;
  }

  /** Sets off at once if the straight line is clear, and else asks the server for the way. Resolves on its answer. */
  async walkTo(target: Position, grid: CollisionGrid): Promise<void> {
    const now = this.clock.now();
    const from = wholePixels(this.journey.poseAt(now));
    const to = wholePixels(target);
    if (!grid.isClearLine(from, to)) {
      await this.client.exchange(Area.method.move, { to }, (answer) => this.#settle(answer));
      return;
    }
    const path = [from, to];
    const guess = { journey: new Journey(path, this.player.walkSpeed, now) };
    this.#unanswered.push(guess);
    await this.client.exchange(Area.method.move, { path }, (answer) => this.#settle(answer, guess));
  }

  change(condition: Partial<Condition>): void {
    Object.assign(this.player, condition);
    // The server reads these paths after the change, and echoes none of them.
    for (const guess of this.#unanswered) {
      const { path, speed, startsAt } = guess.journey;
      if (speed !== this.player.walkSpeed) guess.journey = new Journey(path, this.player.walkSpeed, startsAt);
    }
    this.emit("change", this.player);
  }

  /** Stats wait for the commit, so their health, speed and level can be older than what `change` has been told. */
  takeStats(stats: Stats): void {
    for (const name of COMMITTED_STATS) this.player[name] = stats[name];
    this.emit("change", this.player);
  }

  /** While a path is unanswered this is older news, and shows only if that path is refused. */
  follow({ path, speed, tick }: Walk): void {
    this.#agreed = new Journey(path, speed, this.tickTime(tick));
  }

  check({ position, tick }: PathCheckout): void {
    if (!position) return;
    const time = this.tickTime(tick);
    // A path starts here when it is sent, and there on the tick before it arrives. That much is not an error.
    const slack = (this.#agreed.speed * (TICK_MS + this.clock.roundTrip)) / 1000;
    if (distance(this.#agreed.poseAt(time), position) > slack) {
      this.#agreed = this.#agreed.resumedFrom(position, time);
    }
  }

  #settle(answer: MoveResponse, guess?: Guess): void {
    this.#unanswered = this.#unanswered.filter((other) => other !== guess);
    if (answer.walk) this.follow(answer.walk);
    accepted(answer);
    if (guess) this.#agreed = guess.journey;
  }
}

function wholePixels({ x, y }: Position): Position {
  return { x: Math.round(x), y: Math.round(y) };
}
