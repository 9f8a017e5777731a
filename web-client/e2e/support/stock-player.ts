import { expect } from "@playwright/test";
import Pomelo from "pomelo-client-websocket";
import { Accounts, CollisionGrid, type Position } from "../../src/sdk";
import { test as base } from "./server";

const WARDEN = 210;

export interface StockEntity extends Position {
  entityId: number;
  name: string;
}

export interface StockBag {
  type: string;
  items: { itemId: unknown; kindId: number; count: number; slot: number }[];
}

interface StockScene {
  curPlayer: StockEntity;
  entities: { player?: StockEntity[] };
  map: ConstructorParameters<typeof CollisionGrid>[0];
}

/** Promises around the unmodified npm client, which speaks the stock dialect. */
export class StockPlayer {
  readonly #pomelo = new Pomelo();

  constructor(private readonly serverUrl: string) {}

  /** Connects, and enters as the token's owner. */
  async logIn(token: string): Promise<{ player?: StockEntity }> {
    const { hostname: host, port } = new URL(this.serverUrl);
    await new Promise<void>((resolve) => this.#pomelo.init({ host, port }, resolve));
    return this.request("connector.entryHandler.entry", { token });
  }

  /** The whole way in for a new guest. */
  async join(name: string): Promise<StockScene & { token: string; grid: CollisionGrid }> {
    const { token } = await new Accounts(this.serverUrl).guest();
    await this.logIn(token);
    await this.request("connector.roleHandler.createPlayer", { name, roleId: WARDEN });
    const scene = await this.request<StockScene>("area.playerHandler.enterScene", {});
    return { ...scene, token, grid: new CollisionGrid(scene.map) };
  }

  /** Fails the test on a refusal. */
  async request<Answer>(route: string, body: object): Promise<Answer> {
    const answer = await new Promise((resolve) => this.#pomelo.request(route, body, resolve));
    expect(answer, route).toMatchObject({ code: 200 });
    return answer as Answer;
  }

  /** The bodies of this push or event from now on, in a list that grows. */
  record(event: string): unknown[] {
    const bodies: unknown[] = [];
    this.#pomelo.on(event, (body) => bodies.push(body));
    return bodies;
  }

  disconnect(): void {
    this.#pomelo.disconnect();
  }
}

export const test = base.extend<{ stockPlayer: () => StockPlayer }>({
  stockPlayer: async ({ server }, use) => {
    const players: StockPlayer[] = [];
    await use(() => {
      const player = new StockPlayer(server.url);
      players.push(player);
      return player;
    });
    for (const player of players) player.disconnect();
  },
});
