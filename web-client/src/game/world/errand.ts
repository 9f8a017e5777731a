import { Area, type SeenEntity } from "../../sdk";
import { stackName } from "../item-text";
import type { Play } from "../play";

/** The item that the hero is on its way to. It is picked up as soon as it is within reach. */
export class Errand {
  #item?: SeenEntity;

  constructor(private readonly play: Play) {}

  canReach({ entity }: SeenEntity): boolean {
    return this.play.scene.hero.isSurelyWithin(this.play.tables.rows.rules.pickReach, entity);
  }

  begin(item: SeenEntity): void {
    this.#item = item;
    this.advance();
  }

  abandon(): void {
    this.#item = undefined;
  }

  advance(): void {
    const item = this.#item;
    if (!item) return;
    const { client, scene, tables, notices, report } = this.play;
    const name = stackName(tables, item.entity);
    if (!scene.view.entities.has(item.entity.entityId)) {
      this.abandon();
      notices.show(`${name} is no longer there.`);
    } else if (this.canReach(item)) {
      this.abandon();
      const picking = client.request(Area.method.pickItem, { targetId: item.entity.entityId });
      picking.then(() => notices.show(`Picked up ${name}.`, "news"), report);
    }
  }
}
