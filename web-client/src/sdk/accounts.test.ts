import { afterEach, expect, test, vi } from "vitest";
import { Accounts } from "./accounts";

const accounts = new Accounts("http://127.0.0.1");

afterEach(() => void vi.unstubAllGlobals());

test("a refusal is read from the body, whatever the HTTP status", async () => {
  vi.stubGlobal("fetch", () => Promise.resolve(Response.json({ code: 429, message: "Slow down." }, { status: 429 })));
  await expect(accounts.guest()).rejects.toMatchObject({ name: "Refusal", code: 429, message: "Slow down." });
});

test("a proxy's error page becomes a refusal with its status", async () => {
  vi.stubGlobal("fetch", () => Promise.resolve(new Response("<h1>Bad gateway</h1>", { status: 502 })));
  await expect(accounts.guest()).rejects.toMatchObject({ name: "Refusal", code: 502 });
});

test("an unreachable server is not a refusal", async () => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("fetch failed")));
  await expect(accounts.guest()).rejects.toMatchObject({ name: "Disconnected", kind: "lost" });
});
