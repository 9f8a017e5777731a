import { useState } from "preact/hooks";
import type { Game } from "../game";
import { Failure } from "./failure";
import { Lobby } from "./lobby";
import { useAttempt } from "./use-attempt";

const SHORTEST_PASSWORD = 8;

export function WelcomeScreen({ game }: { game: Game }) {
  const { busy, failure, attempt } = useAttempt();
  const guest = game.keyring.get("guest");
  const account = game.keyring.get("account");
  return (
    <Lobby>
      <button class="primary" disabled={busy} onClick={() => attempt(() => game.playAsGuest())}>
        {guest?.name ? `Continue as ${guest.name}` : "Play as guest"}
      </button>
      <p class="hint">
        {guest?.name ? "Your guest hero is kept in this browser." : "No sign-up. Your hero is kept in this browser."}
      </p>
      <Failure message={failure} />
      <p class="divider">or with an account</p>
      {account ? <SignedIn game={game} name={account.name} /> : <AccountForm game={game} />}
    </Lobby>
  );
}

function SignedIn({ game, name }: { game: Game; name?: string }) {
  return (
    <>
      <button onClick={() => game.enter("account")}>Continue with {name}</button>
      <button class="link" onClick={() => game.signOut()}>
        Sign out
      </button>
    </>
  );
}

function AccountForm({ game }: { game: Game }) {
  const { busy, failure, attempt } = useAttempt();
  const [registering, setRegistering] = useState(false);
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    attempt(() => game.signIn(registering ? "register" : "login", name.trim(), password));
  }

  return (
    <form onSubmit={submit}>
      <label>
        Account name
        <input
          required
          autocomplete="username"
          autocapitalize="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <label>
        Password
        <input
          required
          type="password"
          autocomplete={registering ? "new-password" : "current-password"}
          minLength={registering ? SHORTEST_PASSWORD : undefined}
          placeholder={registering ? `At least ${SHORTEST_PASSWORD} characters` : undefined}
          value={password}
          onInput={(event) => setPassword(event.currentTarget.value)}
        />
      </label>
      <Failure message={failure} />
      <button disabled={busy}>{registering ? "Create account" : "Sign in"}</button>
      <button type="button" class="link" onClick={() => setRegistering(!registering)}>
        {registering ? "I already have an account" : "New here? Register"}
      </button>
    </form>
  );
}
