import { signal } from "@preact/signals";

const SHOWN_MS = 6000;

/** An error as a sentence. The server's refusals come as bare clauses. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

type Tone = "warning" | "news" | "triumph";

/** A passing message that needs no answer. A newer one replaces it. */
export class Notices {
  readonly current = signal<{ message: string; tone: Tone }>();
  #expiry?: number;

  show(message: string, tone: Tone = "warning"): void {
    this.current.value = { message, tone };
    clearTimeout(this.#expiry);
    this.#expiry = window.setTimeout(() => this.clear(), SHOWN_MS);
  }

  clear(): void {
    this.current.value = undefined;
  }
}
