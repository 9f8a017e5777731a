import type { Play } from "../play";
import { useKeys } from "./use-keys";

/** What an NPC has just said. */
export function SpeechPanel({ play: { errands, tables } }: { play: Play }) {
  const close = () => (errands.speech.value = undefined);
  useKeys(({ key }) => {
    if (key === "Escape") close();
  });
  if (!errands.speech.value) return null;
  const { npc, words } = errands.speech.value;
  const name = tables.nameOf(npc.entity);
  return (
    <section class="panel speech" aria-label={`${name} says`}>
      <div class="row">
        <strong class="name">{name}</strong>
        <button class="link" onClick={close}>
          Goodbye
        </button>
      </div>
      <p role="alert">{words}</p>
    </section>
  );
}
