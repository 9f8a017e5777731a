import { signal } from "@preact/signals";

const SHOWN_MS = 6000;

/** An error as a sentence. The server's refusals come as bare clauses. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** A passing message that needs no answer. A newer one replaces it. */
export class Notices {
  readonly current = signal<string>();
  #expiry?: number;

  show(message: string): void {
    this.current.value = message;
    clearTimeout(this.#expiry);
    this.#expiry = window.setTimeout(() => (this.current.value = undefined), SHOWN_MS);
  }
}
