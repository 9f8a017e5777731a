import type { Signal } from "@preact/signals";
import type { Play } from "../play";
import { canAdvance, skillBook } from "../skill-book";
import { useChanges } from "./use-changes";
import { useKeys } from "./use-keys";

/** The buttons and keys that open and close the windows. */
export function Toolbar({ play }: { play: Play }) {
  const { trading, tables, inventory, scene, characterIsOpen, skillsAreOpen } = play;
  useChanges(trading);
  useChanges(inventory);
  useChanges(scene.hero);
  const { player } = scene.hero;
  const canLearn = skillBook(tables, inventory, player).some((entry) => canAdvance(entry, player));
  return (
    <nav class="toolbar" aria-label="Windows">
      {!trading.current && (
        <>
          <Toggle label="Skills" hotkey="K" isOpen={skillsAreOpen} replaces={characterIsOpen} beckons={canLearn} />
          <Toggle label="Character" hotkey="C" isOpen={characterIsOpen} replaces={skillsAreOpen} />
        </>
      )}
      <Toggle label="Bag" hotkey="B" isOpen={play.bagIsOpen} />
    </nav>
  );
}

interface ToggleProps {
  label: string;
  hotkey: string;
  isOpen: Signal<boolean>;
  /** The window that shares its place. */
  replaces?: Signal<boolean>;
  /** Whether there is something to do in it. */
  beckons?: boolean;
}

function Toggle({ label, hotkey, isOpen, replaces, beckons }: ToggleProps) {
  function toggle() {
    isOpen.value = !isOpen.value;
    if (replaces) replaces.value = false;
  }

  useKeys(({ key }) => {
    if (key === "Escape") isOpen.value = false;
    if (key.toUpperCase() === hotkey) toggle();
  });

  return (
    <button
      class="panel"
      aria-expanded={isOpen.value}
      aria-keyshortcuts={hotkey}
      data-beckons={String(beckons === true)}
      onClick={toggle}
    >
      {label} <kbd aria-hidden="true">{hotkey}</kbd>
    </button>
  );
}
