import { useState } from "preact/hooks";
import { explain } from "../notices";

/** Runs a form's request, and keeps whether it is under way and why it last failed. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  function attempt(action: () => Promise<void>): void {
    setBusy(true);
    setFailure(undefined);
    action()
      .catch((error: unknown) => setFailure(explain(error)))
      .finally(() => setBusy(false));
  }

  return { busy, failure, attempt };
}
