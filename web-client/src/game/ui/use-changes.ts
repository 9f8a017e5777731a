import { useLayoutEffect, useState } from "preact/hooks";

/** Redraws the component whenever one of the SDK's mirrors changes. */
export function useChanges(mirror: { on(name: "change", listener: () => void): () => void }): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => mirror.on("change", () => setCount((count) => count + 1)), [mirror]);
}
