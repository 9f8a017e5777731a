import type { Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Play } from "../play";
import { useChanges } from "./use-changes";

/** The buttons and keys that open and close the windows. */
export function Toolbar({ play }: { play: Play }) {
  useChanges(play.trading);
  return (
    <nav class="toolbar" aria-label="Windows">
      {!play.trading.current && <Toggle label="Character" hotkey="C" isOpen={play.characterIsOpen} />}
      <Toggle label="Bag" hotkey="B" isOpen={play.bagIsOpen} />
    </nav>
  );
}

function Toggle({ label, hotkey, isOpen }: { label: string; hotkey: string; isOpen: Signal<boolean> }) {
  const toggle = () => (isOpen.value = !isOpen.value);

  useLayoutEffect(() => {
    function onKey({ key, ctrlKey, metaKey, altKey, repeat, target }: KeyboardEvent) {
      if (key === "Escape") isOpen.value = false;
      const isMeantElsewhere = ctrlKey || metaKey || altKey || target instanceof HTMLInputElement;
      if (key.toUpperCase() === hotkey && !repeat && !isMeantElsewhere) toggle();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [hotkey, isOpen]);

  return (
    <button class="panel" aria-expanded={isOpen.value} aria-keyshortcuts={hotkey} onClick={toggle}>
      {label} <kbd aria-hidden="true">{hotkey}</kbd>
    </button>
  );
}
