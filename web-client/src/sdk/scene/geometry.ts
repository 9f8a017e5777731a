/** In map pixels. */
export interface Position {
  readonly x: number;
  readonly y: number;
}

export function distance(a: Position, b: Position): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function between(from: Position, to: Position, share: number): Position {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function distanceToSegment(point: Position, from: Position, to: Position): number {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const share = along === 0 ? 0 : clamp(along / distance(from, to) ** 2, 0, 1);
  return distance(point, between(from, to, share));
}
