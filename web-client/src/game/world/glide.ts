import { distance, type Journey, type Pose } from "../../sdk";

const FADE_MS = 150;
/** A gap this wide is a different place, not an error to hide. */
const LONGEST_GLIDE = 240;

/** Hides the jump when one journey replaces another, by fading the difference out. */
export class Glide {
  #journey?: Journey;
  #time = 0;
  #offset = { x: 0, y: 0 };

  poseAt(journey: Journey, time: number): Pose {
    const pose = journey.poseAt(time);
    let { x, y } = this.#offset;
    if (this.#journey && this.#journey !== journey) {
      const before = this.#journey.poseAt(time);
      [x, y] = distance(before, pose) > LONGEST_GLIDE ? [0, 0] : [x + before.x - pose.x, y + before.y - pose.y];
    }
    const left = Math.exp(-Math.max(0, time - this.#time) / FADE_MS);
    this.#offset = { x: x * left, y: y * left };
    this.#journey = journey;
    this.#time = time;
    return { x: pose.x + this.#offset.x, y: pose.y + this.#offset.y, heading: pose.heading };
  }
}
