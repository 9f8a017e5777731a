import { useEffect, useState } from "preact/hooks";
import { distance, type Pose } from "../../sdk";
import type { World } from "../world/world";

const REFRESH_MS = 200;
const LISTED_PLAYERS = 5;

export function HeroPanel({ world }: { world: World }) {
  useRefresh();
  const { name, level, hp, maxHp } = world.scene.hero.player;
  return (
    <section class="panel hero-panel" aria-label="Your hero">
      <div class="row">
        <strong class="name">{name}</strong>
        <span class="level">Level {level}</span>
      </div>
      <progress class="health" aria-label="Health" value={hp} max={maxHp} />
      <div class="row">
        <span class="name">{world.scene.map.name}</span>
        <Whereabouts pose={world.cast.hero.pose} />
      </div>
    </section>
  );
}

/** The nearest players, as text: it finds a friend who is off the screen, and a screen reader can follow it. */
export function NearbyPanel({ world }: { world: World }) {
  useRefresh();
  const { hero, others } = world.cast;
  const players = [...others]
    .filter(([{ type }]) => type === "player")
    .sort(([, a], [, b]) => distance(hero.pose, a.pose) - distance(hero.pose, b.pose));
  return (
    <section class="panel nearby-panel" aria-label="Nearby">
      <h2>{players.length === 0 ? "Nobody nearby" : `${players.length} nearby`}</h2>
      <ul>
        {players.slice(0, LISTED_PLAYERS).map(([{ entity }, { name, pose }]) => (
          <li class="row" key={entity.entityId}>
            <span class="name">{name}</span>
            <Whereabouts pose={pose} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Whereabouts({ pose: { x, y, heading } }: { pose: Pose }) {
  return (
    <span class="whereabouts" data-walking={String(heading !== undefined)}>
      {Math.round(x)}, {Math.round(y)}
    </span>
  );
}

/** Positions change on every frame, which is more often than text is worth redrawing. */
function useRefresh(): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setCount((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
}
