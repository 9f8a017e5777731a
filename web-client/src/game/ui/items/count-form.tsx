import { useLayoutEffect, useRef } from "preact/hooks";

export interface CountQuestion {
  verb: string;
  most: number;
  suggested: number;
  run: (count: number) => void;
}

/** Asks how many of a stack are meant. */
export function CountForm({ question, close }: { question: CountQuestion; close: () => void }) {
  const { verb, most, suggested, run } = question;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    if (field.current) run(field.current.valueAsNumber);
    close();
  }

  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  }

  return (
    <form class="actions" onSubmit={submit} onKeyDown={cancelOnEscape}>
      <input
        ref={field}
        aria-label="How many"
        type="number"
        required
        min={1}
        max={most}
        defaultValue={String(suggested)}
      />
      <span class="level">of {most}</span>
      <button class="main">{verb}</button>
      <button type="button" onClick={close}>
        Cancel
      </button>
    </form>
  );
}
