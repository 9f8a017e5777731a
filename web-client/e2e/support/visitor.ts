import { expect, type BrowserContext, type Locator, type Page } from "@playwright/test";
import type { Position } from "../../src/sdk";
import { BagWindow } from "./bag-window";
import { test as base } from "./server";

/** Reads the coordinates that the HUD shows. */
export function placeIn(text: string): Position {
  const [x = NaN, y = NaN] = text.split(",").map(Number);
  return { x, y };
}

/** A person at a browser of their own. */
export class Visitor {
  readonly hero: Locator;
  readonly nearby: Locator;
  readonly alert: Locator;
  readonly notice: Locator;
  readonly coins: Locator;
  readonly ground: Locator;
  readonly character: Locator;
  readonly trade: Locator;
  readonly target: Locator;
  readonly bag: BagWindow;

  constructor(readonly page: Page) {
    this.hero = page.getByRole("region", { name: "Your hero" });
    this.nearby = page.getByRole("region", { name: "Nearby" }).getByRole("listitem");
    this.alert = page.getByRole("alert");
    this.notice = page.getByRole("status");
    this.coins = this.hero.getByRole("group", { name: "Coin" });
    this.ground = page.getByRole("region", { name: "On the ground" }).getByRole("button");
    this.character = page.getByRole("region", { name: "Character" });
    this.trade = page.getByRole("region", { name: "Trade with" });
    this.target = page.getByRole("region", { name: "Target" });
    this.bag = new BagWindow(page);
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async playAsGuest(heroName: string): Promise<void> {
    await this.press("Play as guest");
    await this.createHero(heroName);
  }

  async register(name: string, password: string): Promise<void> {
    await this.press("New here? Register");
    await this.#fillAccount(name, password);
    await this.press("Create account");
  }

  async signIn(name: string, password: string): Promise<void> {
    await this.#fillAccount(name, password);
    await this.press("Sign in");
  }

  async createHero(name: string): Promise<void> {
    await this.page.getByRole("radio").last().check();
    await this.page.getByLabel("Hero name").fill(name);
    await this.press("Enter the world");
    await expect(this.hero).toContainText(name);
  }

  /** The coordinates at which this browser draws a character at rest: its own hero, or the one named. */
  standing(name?: string): Locator {
    const owner = name === undefined ? this.hero : this.nearby.filter({ hasText: name });
    return owner.locator('[data-walking="false"]');
  }

  /** Clicks the ground this far from the middle of the screen, and returns where the hero comes to rest. */
  async walk(right: number, down: number): Promise<string> {
    const start = await this.standing().innerText();
    const { width = 0, height = 0 } = this.page.viewportSize() ?? {};
    // Players start at random places, and a click on one would invite it to trade.
    const others = (await this.nearby.locator("[data-walking]").allInnerTexts()).map(placeIn);
    const isTaken = others.some(({ x }) => Math.abs(x - placeIn(start).x - right) < 20);
    await this.page.mouse.click(width / 2 + right + (isTaken ? 40 : 0), height / 2 + down);
    // A correction glides on for a moment after the legs have stopped, so wait for two readings that agree.
    let latest = start;
    const hasSettled = async () => {
      const previous = latest;
      latest = await this.standing().innerText();
      return latest !== start && latest === previous;
    };
    await expect.poll(hasSettled, { intervals: [500] }).toBe(true);
    return latest;
  }

  /** Presses the map at these coordinates, even where a button of the HUD happens to lie over them. */
  async pressMap({ x, y }: Position): Promise<void> {
    const hero = placeIn(await this.standing().innerText());
    const { width = 0, height = 0 } = this.page.viewportSize() ?? {};
    const onScreen = { clientX: width / 2 + x - hero.x, clientY: height / 2 + y - hero.y };
    await this.page.locator(".viewport").dispatchEvent("pointerdown", onScreen);
  }

  /** A number in the character window. */
  stat(name: string): Locator {
    return this.character.locator("dl > div", { has: this.page.getByText(name, { exact: true }) }).locator("strong");
  }

  skill(name: string): Locator {
    return this.page.getByRole("group", { name: "Skill bar" }).getByRole("button", { name });
  }

  /** The text of each number of this tone that rises from now on, in a list that grows. They are too brief to poll. */
  async recordFloaters(tone: string): Promise<string[]> {
    const texts: string[] = [];
    await this.page.exposeFunction("noteFloater", (text: string) => texts.push(text));
    await this.page.locator(".floaters").evaluate((layer, wanted) => {
      const { noteFloater } = window as unknown as { noteFloater: (text: string) => void };
      new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
          if (node instanceof HTMLElement && node.dataset.tone === wanted) noteFloater(node.textContent);
        }
      }).observe(layer, { childList: true });
    }, tone);
    return texts;
  }

  async #fillAccount(name: string, password: string): Promise<void> {
    await this.page.getByLabel("Account name").fill(name);
    await this.page.getByLabel("Password").fill(password);
  }
}

/** `visit` opens the game in a fresh browser profile. Any error, policy violation or foreign request fails the test. */
export const test = base.extend<{ visit: () => Promise<Visitor> }>({
  visit: async ({ browser, server }, use) => {
    const faults: string[] = [];
    const profiles: BrowserContext[] = [];
    await use(async () => {
      const profile = await browser.newContext();
      profiles.push(profile);
      const page = await profile.newPage();
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      // Chromium reports violations of the content security policy here.
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => {
        const url = request.url();
        if (url.startsWith("http") && !url.startsWith(server.url)) faults.push(`request to ${url}`);
      });
      const response = await page.goto(server.url);
      expect(response?.headers()["content-security-policy"]).toContain("default-src 'self'");
      return new Visitor(page);
    });
    await Promise.all(profiles.map((profile) => profile.close()));
    expect(faults).toEqual([]);
  },
});
