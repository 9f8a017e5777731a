import { useId, useState } from "preact/hooks";
import type { Skill } from "../../../sdk";
import { kindName } from "../../item-text";
import type { Play } from "../../play";
import { skillBook } from "../../skill-book";
import { skillEffect, skillTerms } from "../../skill-text";
import { ItemIcon } from "../items/item-icon";
import { Tooltip } from "../items/tooltip";
import { useChanges } from "../use-changes";
import { useKeys } from "../use-keys";
import { useRefresh } from "../use-refresh";

const HOTKEYS = 9;
const SWEEP_REFRESH_MS = 50;

/** The skills that can be used. Each keeps its place from the start, so a key never changes its meaning. */
export function SkillBar({ play }: { play: Play }) {
  const { tables, inventory, scene } = play;
  useChanges(inventory);
  const book = skillBook(tables, inventory, scene.hero.player);
  const usable = book.filter(({ known, next }) => (known ?? next)?.target !== "passive");
  return (
    <div class="panel skill-bar" role="group" aria-label="Skill bar">
      {usable.map(({ skillId, known }, index) =>
        known ? (
          <SkillButton
            key={skillId}
            play={play}
            skill={known}
            hotkey={index < HOTKEYS ? String(index + 1) : undefined}
          />
        ) : (
          <span key={skillId} class="skill unlearnt" aria-hidden="true">
            <ItemIcon content={play.content} kindId={skillId} />
          </span>
        ),
      )}
    </div>
  );
}

function SkillButton({ play, skill, hotkey }: { play: Play; skill: Skill; hotkey?: string }) {
  const { scene, tables, fight, content } = play;
  const tooltipId = useId();
  const [anchor, setAnchor] = useState<Element>();
  useChanges(scene.vitals);
  useChanges(scene.casts);
  const left = scene.vitals.cooldownLeft(skill.item, scene.clock.now());
  useRefresh(left > 0 ? SWEEP_REFRESH_MS : undefined);
  useKeys(({ key, code }) => {
    // On some layouts the top row types its digits only with Shift.
    if (hotkey && (key === hotkey || code === `Digit${hotkey}`)) fight.use(skill);
  });

  const name = kindName(tables, skill.item);
  return (
    <>
      <button
        class="skill"
        aria-label={name}
        aria-keyshortcuts={hotkey}
        aria-describedby={anchor && tooltipId}
        data-affordable={String(scene.vitals.mp >= skill.mana)}
        data-casting={String(scene.casts.of(scene.hero.player.entityId)?.skillId === skill.item)}
        onClick={() => fight.use(skill)}
        onPointerEnter={({ pointerType, currentTarget }) =>
          setAnchor(pointerType === "mouse" ? currentTarget : undefined)
        }
        onPointerLeave={() => setAnchor(undefined)}
      >
        <ItemIcon content={content} kindId={skill.item} />
        {left > 0 && (
          <span class="cooldown" style={{ "--left": String(left / Math.max(left, skill.cooldownMs)) }}>
            {skill.cooldownMs > 1500 && Math.ceil(left / 1000)}
          </span>
        )}
        {hotkey && <kbd>{hotkey}</kbd>}
        {skill.mana > 0 && <span class="cost">{skill.mana}</span>}
      </button>
      {anchor && (
        <Tooltip id={tooltipId} anchor={anchor}>
          <div class="item-card">
            <strong>{name}</strong>
            <p class="effect">{skillEffect(tables, skill)}</p>
            <p class="terms">{skillTerms(skill)}</p>
          </div>
        </Tooltip>
      )}
    </>
  );
}
