import type { Position } from "../../src/sdk";

/** In the village square, which is open ground. */
export const BIRTH: Position = { x: 1600, y: 1500 };

type Placed = Position & { type: "birth" | "mobs" | "npc"; properties?: Record<string, number> };

/** An edit of the meadow's map: heroes are born at one point, and nothing lives there but `residents`. */
export function arenaWith(...residents: Placed[]): (map: string) => string {
  const objects = [{ type: "birth", ...BIRTH } satisfies Placed, ...residents].map(objectOf).join("");
  return (map) => map.replace(/(<objectgroup[^>]*>).*(<\/objectgroup>)/s, `$1${objects}$2`);
}

function objectOf({ type, x, y, properties = {} }: Placed, index: number): string {
  const list = Object.entries(properties).map(
    ([name, value]) => `<property name="${name}" type="int" value="${value}"/>`,
  );
  const size = type === "npc" ? "" : 'width="1" height="1"';
  const body = `<properties>${list.join("")}</properties>${type === "npc" ? "<point/>" : ""}`;
  return `<object id="${index + 1}" type="${type}" x="${x}" y="${y}" ${size}>${body}</object>`;
}
