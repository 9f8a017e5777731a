/** Returns a seeded generator of whole numbers from 0 up to, but not including, its argument. */
export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32) * limit);
  };
}
