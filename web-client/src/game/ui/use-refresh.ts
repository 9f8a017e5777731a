import { useEffect, useState } from "preact/hooks";

/** Redraws the component this often, for what changes with time and sends no event. `undefined` pauses it. */
export function useRefresh(intervalMs: number | undefined): void {
  const [, setCount] = useState(0);
  useEffect(() => {
    if (intervalMs === undefined) return;
    const timer = setInterval(() => setCount((count) => count + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}
