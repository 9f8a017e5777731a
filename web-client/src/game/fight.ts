import { signal } from "@preact/signals";
import { Area, distance, type Fighter, type SeenEntity, type Skill } from "../sdk";
import type { Play } from "./play";

/** In map pixels. The view reaches well beyond the screen, and a key should not send the hero that far. */
const TARGETING_REACH = 450;

/** Whom the player has singled out, and the orders to fight. */
export class Fight {
  /** It outlasts the server's target, which any step clears, so that a skill can be aimed while retreating. */
  readonly target = signal<SeenEntity>();

  constructor(private readonly play: Play) {
    const { client, scene, notices } = play;
    const heroId = scene.hero.player.entityId;
    this.#targetIfEnemy(scene.vitals.targetId);
    scene.view.on("remove", (seen) => {
      if (seen === this.target.value) this.target.value = undefined;
    });
    client.on("onAttack", ({ attacker, target, result }) => {
      const fallen = result?.hp === 0 ? target : undefined;
      if (fallen === heroId || fallen === this.target.value?.entity.entityId) this.target.value = undefined;
      if (target === heroId && fallen === undefined && !this.target.value) this.#targetIfEnemy(attacker);
    });
    client.on("onCast", ({ entityId, interrupted }) => {
      if (entityId === heroId && interrupted) notices.show("Your skill was interrupted.");
    });
  }

  isEnemy({ type, entity }: SeenEntity): boolean {
    return entity.hp !== 0 && (type === "mob" || (type === "player" && this.play.scene.pvp));
  }

  isStunned({ buffs }: Fighter): boolean {
    return buffs.some((id) => this.play.tables.buff(id)?.stuns);
  }

  attack(enemy: SeenEntity): void {
    this.target.value = enemy;
    this.play.attempt(this.play.client.request(Area.method.attack, { targetId: enemy.entity.entityId }));
  }

  /** Attacks the nearest enemy, or the next after the present target. Returns whether there was one. */
  attackNext(): boolean {
    const enemies = this.#enemiesNearby();
    const next = enemies[(enemies.findIndex((enemy) => enemy === this.target.value) + 1) % enemies.length];
    if (next) this.attack(next);
    return next !== undefined;
  }

  /** Without a target, a skill that needs one takes the nearest enemy. The basic skill starts the auto-attack. */
  use({ item: skillId, target: aim }: Skill): void {
    const { client, scene, tables, notices } = this.play;
    const enemy = aim === "enemy" ? (this.target.value ??= this.#enemiesNearby()[0]) : undefined;
    if (aim === "enemy" && !enemy) notices.show("There is no enemy nearby.");
    else if (enemy && skillId === tables.role(scene.hero.player.kindId)?.basicSkill) this.attack(enemy);
    else this.play.attempt(client.request(Area.method.useSkill, { skillId, targetId: enemy?.entity.entityId }));
  }

  #targetIfEnemy(entityId: number): void {
    const seen = this.play.scene.view.entities.get(entityId);
    if (seen && this.isEnemy(seen)) this.target.value = seen;
  }

  /** Nearest first. */
  #enemiesNearby(): SeenEntity[] {
    const { hero, view, clock } = this.play.scene;
    const now = clock.now();
    const gap = ({ track }: SeenEntity) => distance(hero.journey.poseAt(now), track.journeyAt(now).poseAt(now));
    const enemies = [...view.entities.values()].filter((seen) => this.isEnemy(seen) && gap(seen) <= TARGETING_REACH);
    return enemies.sort((a, b) => gap(a) - gap(b));
  }
}
