import { expect } from "@playwright/test";
import { test } from "./support/visitor";

const PASSWORD = "correct horse";

test("two players see each other arrive, walk and leave", async ({ visit }) => {
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest("Ann");
  await bob.playAsGuest("Bob");
  await expect(ann.standing("Bob")).toHaveText(await bob.standing().innerText());
  await expect(bob.standing("Ann")).toHaveText(await ann.standing().innerText());

  await expect(bob.standing("Ann")).toHaveText(await ann.walk(110, 40));
  await expect(ann.standing("Bob")).toHaveText(await bob.walk(-90, 70));

  await bob.page.close();
  await expect(ann.nearby).toHaveCount(0);
});

test("a reload returns to the same hero in the same place", async ({ visit }) => {
  const ann = await visit();
  await ann.playAsGuest("Ann");
  const place = await ann.walk(110, 40);
  await ann.page.reload();
  await expect(ann.hero).toContainText("Ann");
  await expect(ann.standing()).toHaveText(place);
});

test("an account signs out and in again, and the browser's guest outlives it", async ({ visit }) => {
  const ann = await visit();
  await ann.playAsGuest("Wanderer");
  await ann.press("Leave");
  await ann.register("ann", PASSWORD);
  await ann.createHero("Ann");
  await ann.press("Sign out");

  await ann.page.reload();
  await ann.signIn("ann", "not the password");
  await expect(ann.alert).toContainText(/password/i);
  await ann.signIn("ann", PASSWORD);
  await expect(ann.hero).toContainText("Ann");

  await ann.press("Sign out");
  await ann.press("Continue as Wanderer");
  await expect(ann.hero).toContainText("Wanderer");
});

test("a second login kicks the first, which is told why and comes back only when asked", async ({ visit }) => {
  const [first, second] = [await visit(), await visit()];
  let sockets = 0;
  first.page.on("websocket", () => sockets++);
  await first.register("ann", PASSWORD);
  await first.createHero("Ann");
  await second.signIn("ann", PASSWORD);

  await expect(first.page.getByRole("heading", { name: "Your session was ended" })).toBeVisible();
  await expect(first.alert).toHaveText(/\w+ \w+/);
  const place = await second.walk(110, 40);
  expect(sockets).toBe(1);

  await first.press("Reconnect");
  await expect(first.standing()).toHaveText(place);
  await expect(second.page.getByRole("heading", { name: "Your session was ended" })).toBeVisible();
});

test("a restart of the server is explained, and the hero is still there after it", async ({ visit, server }) => {
  const ann = await visit();
  await ann.playAsGuest("Ann");
  const place = await ann.walk(110, 40);
  await server.stop();
  await expect(ann.alert).toHaveText(/\w+ \w+/);
  await server.start();
  await ann.press("Reconnect");
  await expect(ann.standing()).toHaveText(place);
});

test("a guest's key that the server rejects is kept until its owner gives it up", async ({ visit }) => {
  const ann = await visit();
  await ann.page.evaluate(() => localStorage.setItem("shaddock.guest", '{"token":"unknown","name":"Ghost"}'));
  await ann.page.reload();
  await ann.press("Continue as Ghost");
  await ann.press("Keep the key and go back");
  await ann.press("Continue as Ghost");
  await ann.press("Forget this guest and start again");
  await ann.playAsGuest("Ann");
});

test("markup in a name stays text, and a taken name is refused in words", async ({ visit }) => {
  const name = "<b>Ann</b>";
  const [ann, bob] = [await visit(), await visit()];
  await ann.playAsGuest(name);

  await bob.press("Play as guest");
  await bob.page.getByLabel("Hero name").fill(name);
  await bob.press("Enter the world");
  await expect(bob.alert).toContainText(/name/i);
  await bob.createHero("Bob");

  await expect(bob.nearby).toContainText(name);
  for (const { page } of [ann, bob]) await expect(page.locator("b")).toHaveCount(0);
});
