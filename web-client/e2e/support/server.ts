import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base } from "@playwright/test";

const binary = process.env.SHADDOCK_BIN ?? fileURLToPath(new URL("../../../target/debug/shaddock", import.meta.url));
const bundledContent = fileURLToPath(new URL("../../../config/game", import.meta.url));

/** The real binary, with default settings, on a free port and a database of its own. */
export class Server {
  url = "http://127.0.0.1:0";
  #stop?: () => Promise<unknown>;

  #options: string[] = [];

  constructor(private readonly folder: string) {}

  /** After a `stop`, comes back on the same port. */
  async start(): Promise<void> {
    const listen = ["--listen", new URL(this.url).host, "--admin-listen", "127.0.0.1:0"];
    const child = spawn(binary, [
      ...listen,
      "--database-url",
      `sqlite://${join(this.folder, "game.db")}`,
      ...this.#options,
    ]);
    let log = "";
    child.stderr.on("data", (chunk) => (log += String(chunk)));
    await once(child, "spawn").catch((cause: unknown) => {
      throw new Error(`Cannot run ${binary}. Run \`cargo build\`, or set SHADDOCK_BIN.`, { cause });
    });
    const closed = once(child, "close");
    this.#stop = () => {
      child.kill("SIGTERM");
      return closed;
    };

    this.url = await new Promise((resolve, reject) => {
      createInterface(child.stdout).on("line", (line) => {
        const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
        if (url) resolve(url[0]);
      });
      child.on("close", () => reject(new Error(`The server ended before it listened:\n${log}`)));
    });
  }

  /** Restarts on a copy of the bundled content, with each named file rewritten or made. */
  async changeContent(edits: Record<string, (text: string) => string>): Promise<void> {
    await this.stop();
    const content = await mkdtemp(join(this.folder, "content-"));
    await cp(bundledContent, content, { recursive: true });
    for (const [file, edit] of Object.entries(edits)) {
      const path = join(content, file);
      await writeFile(path, edit(await readFile(path, { encoding: "utf8", flag: "a+" })));
    }
    this.#options = ["--content", content];
    await this.start();
  }

  async stop(): Promise<void> {
    await this.#stop?.();
  }
}

/** Gives each test a server of its own. */
export const test = base.extend<{ server: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "shaddock-"));
    const server = new Server(folder);
    try {
      await server.start();
      await use(server);
    } finally {
      await server.stop();
      await rm(folder, { recursive: true });
    }
  },
});
