import { signal } from "@preact/signals";
import { Accounts, Client, Connector, Content, Disconnected, Refusal } from "../sdk";
import type { Player } from "../sdk";
import type { KeyKind, Keyring } from "./keyring";
import { explain, Notices } from "./notices";
import { Play } from "./play";
import { tableStorage } from "./table-storage";
import type { World } from "./world/world";

export type Screen =
  | { name: "welcome" }
  | { name: "waiting"; message: string }
  | { name: "heroes"; content: Content; create: (heroName: string, roleId: number) => Promise<void> }
  | { name: "playing"; play: Play; world: World; kind: KeyKind }
  | { name: "interrupted"; title: string; message: string; kind: KeyKind }
  | { name: "keyRejected"; message: string; kind: KeyKind };

/** The way from the front door into the world and back out. The UI shows `screen` and calls the methods. */
export class Game {
  readonly screen = signal<Screen>({ name: "welcome" });
  readonly notices = new Notices();
  readonly #accounts: Accounts;
  /** Aborted when the present connection is over, so that its unfinished steps change nothing. */
  #visit = new AbortController();

  constructor(
    private readonly serverUrl: string,
    readonly keyring: Keyring,
  ) {
    this.#accounts = new Accounts(serverUrl);
  }

  start(): void {
    const active = this.keyring.get("active");
    if (active) this.enter(active);
  }

  /** Returns to this browser's guest, if it has one. */
  async playAsGuest(): Promise<void> {
    if (!this.keyring.get("guest")) {
      const { token } = await this.#accounts.guest();
      // Another tab may have become a guest meanwhile.
      if (!this.keyring.get("guest")) this.keyring.set("guest", { token });
    }
    if (!this.keyring.survivesReload("guest")) {
      this.notices.show("This browser will not store your guest's key. The hero is lost when you close the page.");
    }
    this.enter("guest");
  }

  async signIn(how: "login" | "register", name: string, password: string): Promise<void> {
    const { token } = await this.#accounts[how](name, password);
    this.keyring.set("account", { token, name });
    this.enter("account");
  }

  signOut(): void {
    const key = this.keyring.get("account");
    this.forget("account");
    if (!key) return;
    this.#accounts.logout(key.token).catch((error: unknown) => {
      this.notices.show(`Signed out in this browser, but the server has not confirmed it. ${explain(error)}`);
    });
  }

  /** For a guest this loses the hero, so it is called only when the person has asked for just that. */
  forget(kind: KeyKind): void {
    this.keyring.set(kind, undefined);
    this.leave();
  }

  /** Goes back to the front door, keeping the keys. */
  leave(): void {
    this.#visit.abort();
    this.keyring.set("active", undefined);
    this.screen.value = { name: "welcome" };
  }

  enter(kind: KeyKind): void {
    const key = this.keyring.get(kind);
    if (!key) {
      this.leave();
      return;
    }
    this.#visit.abort();
    this.#visit = new AbortController();
    const visit = this.#visit.signal;
    const stop = (error: unknown) => {
      if (visit.aborted) return;
      this.#visit.abort();
      this.screen.value = screenAfter(error, kind);
    };
    this.keyring.set("active", kind);
    this.#play(kind, key.token, visit, stop).catch(stop);
  }

  async #play(kind: KeyKind, token: string, visit: AbortSignal, stop: (error: unknown) => void): Promise<void> {
    const show = (screen: Screen) => {
      visit.throwIfAborted();
      this.screen.value = screen;
    };

    show({ name: "waiting", message: "Connecting…" });
    const client = await Client.connect(this.serverUrl);
    whenAborted(visit, () => client.close());
    client.on("disconnect", stop);
    const entered = await client.request(Connector.method.entry, { token });
    const content = await Content.load(client, this.serverUrl, tableStorage);
    const player = entered.player ?? (await chooseHero(client, content, show));
    if (kind === "guest") this.keyring.set(kind, { token, name: player?.name });

    show({ name: "waiting", message: "Entering the world…" });
    // The renderer is most of the download, and the front door does not need it.
    const { World } = await import("./world/world");
    const play = await Play.enter(client, content, this.notices);
    const world = await World.load(play);
    whenAborted(visit, () => world.destroy());
    show({ name: "playing", play, world, kind });
  }
}

/** Shows the hero screen until the server accepts a choice. A refusal goes back to the form. */
function chooseHero(client: Client, content: Content, show: (screen: Screen) => void): Promise<Player | undefined> {
  return new Promise((resolve) => {
    const create = async (name: string, roleId: number) => {
      resolve((await client.request(Connector.method.createPlayer, { name, roleId })).player);
    };
    show({ name: "heroes", content, create });
  });
}

function screenAfter(error: unknown, kind: KeyKind): Screen {
  const message = explain(error);
  if (error instanceof Refusal && error.rejectsToken) return { name: "keyRejected", message, kind };
  let title = "Could not enter the world";
  if (error instanceof Disconnected) title = error.kind === "kicked" ? "Your session was ended" : "No connection";
  return { name: "interrupted", title, message, kind };
}

function whenAborted(visit: AbortSignal, cleanUp: () => void): void {
  if (visit.aborted) cleanUp();
  else visit.addEventListener("abort", cleanUp);
}
