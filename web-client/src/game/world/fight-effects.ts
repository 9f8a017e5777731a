import { Outcome, type Attack } from "../../sdk";
import type { Play } from "../play";
import type { Floaters, FloaterTone } from "./floaters";
import type { Troupe } from "./troupe";

/** Turns blows and gains into lunges, flashes and rising numbers. Returns the function that stops it. */
export function showFightEffects({ client, inventory, tables }: Play, troupe: Troupe, floaters: Floaters): () => void {
  function showBlow({ attacker: attackerId, target, skillId, result }: Attack) {
    const [attacker, victim] = [troupe.withId(attackerId), troupe.withId(target)];
    if (!victim?.body.visible || !result) return;
    // Damage over time has no swing.
    if (skillId !== 0) attacker?.lungeAt(victim.pose);
    if (result.result === Outcome.missed) {
      floaters.add("Miss", "miss", victim.crown);
    } else if (result.damage > 0) {
      victim.flinch();
      const tone: FloaterTone = victim === troupe.hero ? "taken" : attacker === troupe.hero ? "dealt" : "others";
      floaters.add(String(result.damage), tone, victim.crown);
    }
  }

  const countExperience = () => inventory.countOf(tables.rows.combat.experienceItem ?? 0);
  let experience = countExperience();
  function showGain() {
    const gained = countExperience() - experience;
    experience += gained;
    if (gained > 0) floaters.add(`+${gained} XP`, "gain", troupe.hero.pose);
  }

  const subscriptions = [client.on("onAttack", showBlow), inventory.on("change", showGain)];
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}
