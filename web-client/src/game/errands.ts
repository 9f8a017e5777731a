import { signal } from "@preact/signals";
import { Area, type SeenEntity } from "../sdk";
import { stackName } from "./item-text";
import type { Play } from "./play";

/** Picking up and talking. The server walks the hero into reach, so the outcome can come long after the answer. */
export class Errands {
  /** What an NPC has said, until the player dismisses it or goes on. */
  readonly speech = signal<{ npc: SeenEntity; words: string }>();
  /** Kept because the item has left the view by the time its picker is told. */
  #fetching?: SeenEntity;

  constructor(private readonly play: Play) {
    const { client, scene, notices, tables } = play;
    client.on("onPickItem", ({ player, item }) => {
      const wanted = this.#fetching;
      if (wanted?.entity.entityId !== item) return;
      this.#fetching = undefined;
      if (player === scene.hero.player.entityId) this.#announce(wanted);
      else if (scene.vitals.targetId === item) notices.show(`${stackName(tables, wanted.entity)} is no longer there.`);
    });
    client.on("onNpcTalk", ({ npc: npcId, npcword: words }) => {
      const npc = scene.view.entities.get(npcId);
      this.speech.value = npc && words ? { npc, words } : undefined;
    });
  }

  pickUp(item: SeenEntity): void {
    const { client, report } = this.play;
    client.request(Area.method.pickItem, { targetId: item.entity.entityId }).then(({ walking }) => {
      if (walking) this.#fetching = item;
      else this.#announce(item);
    }, report);
  }

  talkTo({ entity }: SeenEntity): void {
    this.play.attempt(this.play.client.request(Area.method.npcTalk, { targetId: entity.entityId }));
  }

  #announce({ entity }: SeenEntity): void {
    this.play.notices.show(`Picked up ${stackName(this.play.tables, entity)}.`, "news");
  }
}
