import type { Game } from "../game";
import type { KeyKind } from "../keyring";
import { Lobby } from "./lobby";

interface Props {
  game: Game;
  message: string;
  kind: KeyKind;
}

export function WaitingScreen({ message }: { message: string }) {
  return (
    <Lobby>
      <p class="message">{message}</p>
      <span class="progress" />
    </Lobby>
  );
}

/** Coming back is always the person's choice: two windows that reconnected by themselves would kick each other for ever. */
export function InterruptedScreen({ game, title, message, kind }: Props & { title: string }) {
  return (
    <Lobby>
      <h2>{title}</h2>
      <p class="message" role="alert">
        {message}
      </p>
      <button class="primary" onClick={() => game.enter(kind)}>
        Reconnect
      </button>
      <button class="link" onClick={() => game.leave()}>
        Back to the start
      </button>
    </Lobby>
  );
}

export function KeyRejectedScreen({ game, message, kind }: Props) {
  if (kind === "account") {
    return (
      <Lobby>
        <h2>You are signed out</h2>
        <p class="message" role="alert">
          {message}
        </p>
        <button class="primary" onClick={() => game.forget(kind)}>
          Sign in again
        </button>
      </Lobby>
    );
  }
  return (
    <Lobby>
      <h2>This server does not know your guest</h2>
      <p class="message" role="alert">
        {message}
      </p>
      <p class="hint">
        It may be running on another database. This browser holds the only key to{" "}
        {game.keyring.get(kind)?.name ?? "the guest"}, and forgetting it cannot be undone.
      </p>
      <button class="primary" onClick={() => game.forget(kind)}>
        Forget this guest and start again
      </button>
      <button class="link" onClick={() => game.leave()}>
        Keep the key and go back
      </button>
    </Lobby>
  );
}
