import { signal } from "@preact/signals";
import { Disconnected, Inventory, Refusal, Scene, ServerClock, Trading } from "../sdk";
import type { Client, Content, SeenEntity, Tables } from "../sdk";
import { Errands } from "./errands";
import { Fight } from "./fight";
import { explain, type Notices } from "./notices";

/** A character in the world: what the SDK mirrors for it, and which of its windows are open. */
export class Play {
  readonly bagIsOpen = signal(false);
  readonly characterIsOpen = signal(false);
  readonly skillsAreOpen = signal(false);
  readonly tables: Tables;
  readonly fight: Fight;
  readonly errands: Errands;

  static async enter(client: Client, content: Content, notices: Notices): Promise<Play> {
    // An invitation can follow right behind the scene.
    const trading = new Trading(client);
    const scene = await Scene.enter(client, await ServerClock.sync(client));
    return new Play(client, content, notices, scene, await Inventory.load(client), trading);
  }

  private constructor(
    readonly client: Client,
    readonly content: Content,
    readonly notices: Notices,
    readonly scene: Scene,
    readonly inventory: Inventory,
    readonly trading: Trading,
  ) {
    this.tables = content.tables;
    this.fight = new Fight(this);
    this.errands = new Errands(this);
    client.on("onFailure", ({ code, message }) => this.report(new Refusal(code, message)));
    client.on("onUpgrade", ({ level }) => notices.show(`You have reached level ${level}!`, "triumph"));
    trading.on("open", () => {
      notices.clear();
      this.bagIsOpen.value = true;
    });
    trading.on("end", ({ state, reason, theirs }) => {
      if (state === "done") notices.show(`The trade with ${theirs?.name ?? "the other player"} is done.`, "news");
      else notices.show(`The trade is cancelled: ${reason}.`);
    });
  }

  /** Shows a failure in words. A lost connection has a screen of its own. */
  readonly report = (error: unknown): void => {
    if (!(error instanceof Disconnected)) this.notices.show(explain(error));
  };

  /** For a request whose effect arrives as pushes, so that only its refusal needs showing. */
  attempt(request: Promise<unknown>): void {
    request.catch(this.report);
  }

  invite({ entity }: SeenEntity): void {
    this.trading.request(entity.entityId).then(() => {
      if (!this.trading.current) this.notices.show(`You have invited ${entity.name} to trade.`, "news");
    }, this.report);
  }
}
