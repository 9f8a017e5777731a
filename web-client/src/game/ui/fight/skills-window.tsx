import { Area } from "../../../sdk";
import { kindName } from "../../item-text";
import type { Play } from "../../play";
import { canAdvance, skillBook, type SkillEntry } from "../../skill-book";
import { skillEffect, skillTerms } from "../../skill-text";
import { ItemIcon } from "../items/item-icon";
import { useChanges } from "../use-changes";
import { Window } from "../window";

export function SkillsWindow({ play }: { play: Play }) {
  const { tables, inventory, scene } = play;
  useChanges(inventory);
  useChanges(scene.hero);
  const { player } = scene.hero;
  const tools = (
    <span class="level">
      {player.skillPoint} skill {player.skillPoint === 1 ? "point" : "points"}
    </span>
  );
  return (
    <Window title="Skills" kind="skills" tools={tools} close={() => (play.skillsAreOpen.value = false)}>
      <ul class="skill-list">
        {skillBook(tables, inventory, player).map((entry) => (
          <SkillRow key={entry.skillId} play={play} entry={entry} />
        ))}
      </ul>
    </Window>
  );
}

function SkillRow({ play, entry }: { play: Play; entry: SkillEntry }) {
  const { tables, client, content, scene } = play;
  const { player } = scene.hero;
  const { skillId, known, next } = entry;
  const shown = known ?? next;
  if (!shown) return null;
  const name = kindName(tables, skillId);
  const verb = known ? "Upgrade" : "Learn";
  const advance = () =>
    known ? client.request(Area.method.upgradeSkill, { skillId }) : client.request(Area.method.learnSkill, { skillId });
  // Some upgrades change only the cost or the cooldown.
  const keepsEffect = next && skillEffect(tables, shown) === skillEffect(tables, next);
  return (
    <li class="item-card" data-known={String(known !== undefined)}>
      <ItemIcon content={content} kindId={skillId} />
      <div>
        <strong>{name}</strong> {known && <span class="level">Level {known.level}</span>}
        <p class="effect">{skillEffect(tables, shown)}</p>
        <p class="terms">{skillTerms(shown)}</p>
        {known && next && <p class="terms">Next: {keepsEffect ? skillTerms(next) : skillEffect(tables, next)}</p>}
      </div>
      {next && (
        <div class="actions">
          <button
            class="main"
            aria-label={`${verb} ${name}`}
            disabled={!canAdvance(entry, player)}
            onClick={() => play.attempt(advance())}
          >
            {verb}
          </button>
          <span class="terms" data-unmet={String(player.level < next.needsLevel)}>
            Needs level {next.needsLevel}
          </span>
          {known && (
            <span class="terms" data-unmet={String(player.skillPoint === 0)}>
              and 1 point
            </span>
          )}
        </div>
      )}
    </li>
  );
}
