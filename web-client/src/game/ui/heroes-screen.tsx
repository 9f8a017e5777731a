import { useState } from "preact/hooks";
import type { Content } from "../../sdk";
import type { Game } from "../game";
import { Failure } from "./failure";
import { Lobby } from "./lobby";
import { SpritePreview } from "./sprite-preview";
import { suggestName } from "./suggest-name";
import { useAttempt } from "./use-attempt";

interface Props {
  game: Game;
  content: Content;
  create: (heroName: string, roleId: number) => Promise<void>;
}

export function HeroesScreen({ game, content, create }: Props) {
  const roles = content.tables.rows.roles.filter((role) => role.playable);
  const { busy, failure, attempt } = useAttempt();
  const [chosen, setChosen] = useState(roles[0]);
  const [name, setName] = useState(suggestName);

  function submit(event: Event) {
    event.preventDefault();
    if (chosen) attempt(() => create(name.trim(), chosen.id));
  }

  return (
    <Lobby wide>
      <h2>Choose your hero</h2>
      <form onSubmit={submit}>
        <div class="roles" role="radiogroup" aria-label="Kind of hero">
          {roles.map((role) => (
            <label class="role" key={role.id}>
              <input type="radio" name="role" checked={role === chosen} onChange={() => setChosen(role)} />
              {role.sprite && <SpritePreview sprite={role.sprite} content={content} />}
              <strong>{role.name}</strong>
              <span class="hint">{role.description}</span>
              <span class="stat">{role.maxHp} health</span>
            </label>
          ))}
        </div>
        <div class="field-row">
          <label>
            Hero name
            <input required autocomplete="off" value={name} onInput={(event) => setName(event.currentTarget.value)} />
          </label>
          <button type="button" onClick={() => setName(suggestName())}>
            Suggest
          </button>
        </div>
        <Failure message={chosen ? failure : "This game has no playable heroes."} />
        <button class="primary" disabled={busy || !chosen}>
          Enter the world
        </button>
        <button type="button" class="link" onClick={() => game.leave()}>
          Back
        </button>
      </form>
    </Lobby>
  );
}
