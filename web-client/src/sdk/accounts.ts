import { accepted } from "./errors";
import { fetchJson } from "./http";

export interface Login {
  token: string;
  uid: number;
}

/** Obtains and revokes the tokens that `entry` takes. */
export class Accounts {
  constructor(private readonly serverUrl: string) {}

  register(name: string, password: string): Promise<Login> {
    return this.#post("/register", { name, password });
  }

  login(username: string, password: string): Promise<Login> {
    return this.#post("/login", { username, password });
  }

  /** A guest's token is the only key to its character: keep it. */
  guest(): Promise<Login> {
    return this.#post("/guest", {});
  }

  /** Revokes the token and kicks its session. Refused for a guest. */
  async logout(token: string): Promise<void> {
    await this.#post("/logout", { token });
  }

  async #post<Answer>(path: string, fields: Record<string, string>): Promise<Answer> {
    const { body } = await fetchJson(new URL(path, this.serverUrl), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(fields),
    });
    return accepted(body as Answer & { code: number; message?: string });
  }
}
