import { expect, type Locator, type Page } from "@playwright/test";

/** The bag, as a person works it. */
export class BagWindow {
  readonly region: Locator;

  constructor(private readonly page: Page) {
    this.region = page.getByRole("region", { name: "Bag" });
  }

  async open(tab?: string): Promise<void> {
    await this.page.getByRole("button", { name: "Bag", exact: true }).click();
    if (tab) await this.press(tab);
  }

  press(name: string): Promise<void> {
    return this.region.getByRole("button", { name, exact: true }).click();
  }

  slot(number: number): Locator {
    return this.region.getByRole("button", { name: `Slot ${number}:` });
  }

  item(name: string): Locator {
    return this.region.getByRole("button", { name: `: ${name}` });
  }

  /** Selects an item and presses one of its buttons. Give `count` if that asks for one. */
  async act(name: string, verb: string, count?: number): Promise<void> {
    await this.item(name).click();
    await this.press(verb);
    if (count === undefined) return;
    await this.region.getByLabel("How many").fill(String(count));
    await this.page.keyboard.press("Enter");
  }

  /** Waits until the open tab holds just these, each written as "3: Pomelo ×2". */
  async holds(...stacks: string[]): Promise<void> {
    const filled = this.region.getByRole("button", { name: /^Slot \d+: (?!empty)/ });
    const labels = () => filled.evaluateAll((slots) => slots.map((slot) => slot.ariaLabel));
    await expect.poll(labels).toEqual(stacks.map((stack) => `Slot ${stack}`));
  }
}
