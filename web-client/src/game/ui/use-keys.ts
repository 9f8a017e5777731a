import { useLayoutEffect } from "preact/hooks";

/** Hears the keys that are meant for the game: not shortcuts of the browser, repeats, or typing in a field. */
export function useKeys(onKey: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    function filter(event: KeyboardEvent) {
      const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
      const isTyping = target instanceof HTMLInputElement && key !== "Escape";
      if (!(ctrlKey || metaKey || altKey || repeat || isTyping)) onKey(event);
    }
    addEventListener("keydown", filter);
    return () => removeEventListener("keydown", filter);
  }, [onKey]);
}
