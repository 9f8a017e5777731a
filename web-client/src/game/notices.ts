import { signal } from "@preact/signals";

const SHOWN_MS = 6000;

export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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
