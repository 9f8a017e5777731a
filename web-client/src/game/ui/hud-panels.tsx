import { distance, type Pose } from "../../sdk";
import { stackName } from "../item-text";
import type { Play } from "../play";
import type { World } from "../world/world";
import { BuffList } from "./fight/buff-list";
import { Meter } from "./fight/meter";
import { ItemIcon } from "./items/item-icon";
import { useRefresh } from "./use-refresh";

/** Positions change on every frame, which is more often than text is worth redrawing. */
const REFRESH_MS = 200;
const LISTED_PLAYERS = 5;
const LISTED_ITEMS = 3;

interface Props {
  play: Play;
  world: World;
}

export function HeroPanel({ play, world }: Props) {
  useRefresh(REFRESH_MS);
  const { name, level, hp, maxHp, maxMp, experience, nextLevelExp, buffs } = play.scene.hero.player;
  return (
    <>
      <section class="panel hero-panel" aria-label="Your hero">
        <div class="row">
          <strong class="name">{name}</strong>
          <Purse play={play} />
        </div>
        <Meter kind="health" label="Health" value={hp} max={maxHp} />
        {maxMp > 0 && <Meter kind="mana" label="Mana" value={play.scene.vitals.mp} max={maxMp} />}
        <Meter kind="experience" label="Experience" value={experience} max={nextLevelExp}>
          {nextLevelExp > 0 ? `Level ${level} · ${experience} / ${nextLevelExp} XP` : `Level ${level}`}
        </Meter>
        <div class="row">
          <span class="name">{play.scene.map.name}</span>
          <Whereabouts pose={world.troupe.hero.pose} />
        </div>
      </section>
      <BuffList tables={play.tables} buffs={buffs} />
    </>
  );
}

/** The content's first currency, and any other that the character has. */
function Purse({ play: { content, tables, inventory } }: { play: Play }) {
  const currencies = tables.rows.items.filter(({ type }) => type === "currency");
  const shown = currencies.filter(({ id }, index) => index === 0 || inventory.countOf(id) > 0);
  return (
    <span class="purse">
      {shown.map(({ id, name }) => (
        <span class="figure" key={id} role="group" aria-label={name}>
          <ItemIcon content={content} kindId={id} />
          {inventory.countOf(id).toLocaleString("en")}
        </span>
      ))}
    </span>
  );
}

/** The nearest players, as text: it finds a friend who is off the screen, and a screen reader can follow it. */
export function NearbyPanel({ play, world }: Props) {
  useRefresh(REFRESH_MS);
  const { hero, others } = world.troupe;
  const players = [...others]
    .filter(([{ type }]) => type === "player")
    .sort(([, a], [, b]) => distance(hero.pose, a.pose) - distance(hero.pose, b.pose));
  return (
    <section class="panel nearby-panel" aria-label="Nearby">
      <h2>{players.length === 0 ? "Nobody nearby" : `${players.length} nearby`}</h2>
      <ul>
        {players.slice(0, LISTED_PLAYERS).map(([seen, { name, pose }]) => (
          <li class="row" key={seen.entity.entityId}>
            <span class="name">{name}</span>
            <Whereabouts pose={pose} />
            <button class="link" aria-label={`Trade with ${name}`} onClick={() => play.invite(seen)}>
              Trade
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The nearest items, for the keyboard and for those that lie under something. */
export function GroundPanel({ play, world }: Props) {
  useRefresh(REFRESH_MS);
  const lying = world.ground.around(world.troupe.hero.pose).slice(0, LISTED_ITEMS);
  if (lying.length === 0) return null;
  return (
    <section class="panel ground-panel" aria-label="On the ground">
      <h2>On the ground</h2>
      {lying.map(({ item, spot }) => (
        <button
          class="link"
          key={item.entity.entityId}
          data-reserved={String(play.scene.isReservedForOthers(item.entity))}
          onClick={() => play.errands.pickUp(item)}
        >
          <ItemIcon content={play.content} kindId={item.entity.kindId} />
          <span class="name">{stackName(play.tables, item.entity)}</span>
          <Whereabouts pose={spot} />
        </button>
      ))}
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
