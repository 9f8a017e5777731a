import type { Client } from "../client";
import type { ServerClock } from "../clock";
import { accepted } from "../errors";
import { Area } from "../gen/shaddock/routes_pb";
import type { EnterSceneResponse, Entity, MapInfo } from "../gen/shaddock/scene_pb";
import { Casts } from "./casts";
import type { Condition } from "./fighter";
import { Hero } from "./hero";
import { TICK_MS, type TickTime } from "./ticks";
import { ViewMirror } from "./view-mirror";
import { VitalsMirror } from "./vitals-mirror";

/** A walk is dated to the tick before it began and waits for the next flush; the rest allows for jitter. */
const INTERPOLATION_DELAY_MS = 1.5 * TICK_MS;

const currentScenes = new WeakMap<Client, Scene>();

/** The picture that one `enterScene` answer starts and the pushes keep right, until the client enters again. */
export class Scene {
  readonly map: MapInfo;
  readonly hero: Hero;
  readonly view: ViewMirror;
  readonly vitals: VitalsMirror;
  readonly casts: Casts;
  /** Whether players may fight each other here. */
  readonly pvp: boolean;
  readonly #tickTime: TickTime;
  readonly #subscriptions: (() => void)[];

  static enter(client: Client, clock: ServerClock): Promise<Scene> {
    return client.exchange(Area.method.enterScene, {}, (answer) => {
      const scene = new Scene(client, clock, accepted(answer));
      const previous = currentScenes.get(client);
      if (previous) for (const unsubscribe of previous.#subscriptions) unsubscribe();
      currentScenes.set(client, scene);
      return scene;
    });
  }

  private constructor(
    private readonly client: Client,
    readonly clock: ServerClock,
    { curPlayer, map, entities, tick, tickZeroAt, vitals, pvp }: EnterSceneResponse,
  ) {
    if (!curPlayer || !map) throw new Error("The server's scene has no character or no map.");
    const tickTime = (due: number) => tickZeroAt + due * TICK_MS;
    this.#tickTime = tickTime;
    this.map = map;
    this.pvp = pvp;
    this.hero = new Hero(client, clock, tickTime, curPlayer, tick);
    this.view = new ViewMirror(tickTime);
    this.casts = new Casts(clock);
    this.vitals = new VitalsMirror(tickTime);
    if (vitals) this.vitals.take(vitals);
    if (entities) this.view.add(entities);

    this.#subscriptions = [
      client.on("onAddEntities", (added) => this.view.add(added)),
      client.on("onRemoveEntities", (removed) => removed.entities.forEach((id) => this.view.remove(id))),
      client.on("onPathCheckout", (checkout) => this.hero.check(checkout)),
      client.on("onStats", (stats) => this.hero.takeStats(stats)),
      client.on("onUpgrade", (stats) => this.hero.takeStats(stats)),
      client.on("onVitals", (latest) => this.vitals.take(latest)),
      client.on("onEntityChange", ({ entityId, hp, maxHp, walkSpeed, level }) => {
        this.#change(entityId, { hp, maxHp, walkSpeed, level });
      }),
      client.on("onAttack", ({ target, result }) => {
        if (result) this.#change(target, { hp: result.hp });
      }),
      client.on("onRevive", ({ entityId, hp }) => this.#change(entityId, { hp })),
      client.on("onBuffs", ({ entityId, buffs }) => this.#change(entityId, { buffs })),
      client.on("onCast", (cast) => {
        if (cast.entityId === curPlayer.entityId || this.view.entities.has(cast.entityId)) this.casts.take(cast);
      }),
      this.view.on("remove", ({ entity }) => this.casts.end(entity.entityId)),
      client.on("onMove", (walk) => {
        if (walk.entityId === curPlayer.entityId) this.hero.follow(walk);
        else this.view.move(walk);
      }),
    ];
  }

  /** The moment at which to draw the others: far enough back that their walks have already arrived. */
  viewTime(): number {
    return this.clock.now() - this.clock.roundTrip / 2 - INTERPOLATION_DELAY_MS;
  }

  /** Whether loot on the ground is still kept for other players. */
  isReservedForOthers({ reservedFor, freeAt }: Entity): boolean {
    const isKept = reservedFor.length > 0 && this.clock.now() < this.#tickTime(freeAt);
    return isKept && !reservedFor.includes(this.hero.player.id);
  }

  /** Asks to see a screen of this size, in map pixels. */
  async changeView(width: number, height: number): Promise<void> {
    await this.client.request(Area.method.changeView, { width, height });
  }

  #change(entityId: number, condition: Partial<Condition>): void {
    if (entityId === this.hero.player.entityId) this.hero.change(condition);
    else this.view.change(entityId, condition);
  }
}
