import type { Play } from "../../play";
import { useChanges } from "../use-changes";

/** The oldest invitation to trade. Any others wait their turn, so the buttons never change under the pointer. */
export function InvitationPrompt({ play }: { play: Play }) {
  const { trading } = play;
  useChanges(trading);
  const [invitation] = trading.invitations;
  if (!invitation || trading.current) return null;
  const { entityId, name } = invitation;
  return (
    <section class="panel invitation" aria-label="Invitation">
      <p role="alert">
        <strong>{name}</strong> wants to trade.
      </p>
      <div class="actions">
        <button class="main" onClick={() => play.attempt(trading.request(entityId))}>
          Accept
        </button>
        <button onClick={() => trading.dismiss(entityId)}>Ignore</button>
      </div>
    </section>
  );
}
