export type KeyKind = "guest" | "account";

export interface Key {
  token: string;
  /** The account's name, or the guest's hero's once it has one. */
  name?: string;
}

interface Entries extends Record<KeyKind, Key> {
  /** The key that a reload uses. */
  active: KeyKind;
}

/**
 * The tokens that this browser holds. A guest's has a slot of its own, so that signing in cannot overwrite it.
 * Every read goes to storage, which other tabs share.
 */
export class Keyring {
  /** What storage would not take. It lasts as long as the page. */
  readonly #unsaved: Partial<Entries> = {};

  get<Name extends keyof Entries>(name: Name): Entries[Name] | undefined {
    try {
      const stored = JSON.parse(localStorage.getItem(`shaddock.${name}`) ?? "null") as Entries[Name] | null;
      return this.#unsaved[name] ?? stored ?? undefined;
    } catch {
      return this.#unsaved[name];
    }
  }

  set<Name extends keyof Entries>(name: Name, value: Entries[Name] | undefined): void {
    try {
      localStorage.setItem(`shaddock.${name}`, JSON.stringify(value ?? null));
      this.#unsaved[name] = undefined;
    } catch {
      this.#unsaved[name] = value;
    }
  }

  survivesReload(kind: KeyKind): boolean {
    return this.#unsaved[kind] === undefined;
  }
}
