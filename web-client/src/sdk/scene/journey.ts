import { between, distance, distanceToSegment, type Position } from "./geometry";

export interface Pose extends Position {
  /** The direction of travel, in radians clockwise from east. Absent when standing. */
  readonly heading?: number;
}

/** A walk as a function of time. A path of one point stands still. */
export class Journey {
  readonly #start: Position;

  /** `speed` is in pixels a second, and `startsAt` on the server's clock. */
  constructor(
    readonly path: readonly Position[],
    readonly speed: number,
    readonly startsAt: number,
  ) {
    if (!path[0]) throw new RangeError("a journey needs a starting point");
    this.#start = path[0];
  }

  /** For an entity or a player as the server describes it: in mid-walk, or standing. */
  static of(walker: Position & { path: readonly Position[]; walkSpeed: number }, at: number): Journey {
    return new Journey(walker.path.length > 0 ? walker.path : [walker], walker.walkSpeed, at);
  }

  get destination(): Position {
    return this.path.at(-1) ?? this.#start;
  }

  poseAt(time: number): Pose {
    let ahead = ((time - this.startsAt) * this.speed) / 1000;
    let from = this.#start;
    for (const to of ahead < 0 ? [] : this.path) {
      const length = distance(from, to);
      if (ahead < length) {
        return { ...between(from, to, ahead / length), heading: Math.atan2(to.y - from.y, to.x - from.x) };
      }
      ahead -= length;
      from = to;
    }
    return { x: from.x, y: from.y };
  }

  /** The rest of this journey for a walker who turns out to be at `position` at `time`. */
  resumedFrom(position: Position, time: number): Journey {
    const gaps = this.path.map((to, index) => distanceToSegment(position, this.path[index - 1] ?? to, to));
    const nextPoint = gaps.lastIndexOf(Math.min(...gaps));
    return new Journey([position, ...this.path.slice(nextPoint)], this.speed, time);
  }
}
