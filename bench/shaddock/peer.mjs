// Shaddock as a peer: the shipped binary, on a database and content that last for one run.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { httpText } from '../http.mjs';
import { fail } from '../options.mjs';
import { writeContent } from './content.mjs';

const REPO = join(import.meta.dirname, '../..');

function build() {
  const { status, error } = spawnSync('cargo', ['build', '--release'], { cwd: REPO, stdio: ['ignore', 2, 2] });
  if (status !== 0) fail(`cargo build --release failed (${error?.code ?? status}); SHADDOCK_BIN can name a built binary instead`);
  return resolve(REPO, process.env.CARGO_TARGET_DIR || 'target', 'release/shaddock');
}

export async function counters(adminPort) {
  const match = (await httpText('GET', adminPort, '/metrics')).match(/^shaddock_late_ticks_total (\d+)/m);
  if (!match) throw new Error('/metrics has no shaddock_late_ticks_total');
  return { lateTicks: Number(match[1]) };
}

/** The binary, and the command that serves a map of this side with it. */
export function prepare({ ports, side, databaseUrl }) {
  const binary = process.env.SHADDOCK_BIN ? resolve(process.env.SHADDOCK_BIN) : build();
  if (!existsSync(binary)) fail(`there is no Shaddock binary at ${binary}`);
  const folder = mkdtempSync(join(tmpdir(), 'shaddock-bench-'));
  // Retries, because the server may still be dying and writing its journal.
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  writeContent(join(REPO, 'config/game'), join(folder, 'game'), side);
  return {
    binary,
    command: [
      'setpriv', '--pdeathsig', 'KILL', // The server never outlives the harness, however that ends.
      binary, '--config', join(REPO, 'config/load-test.toml'),
      '--listen', `127.0.0.1:${ports[0]}`, '--admin-listen', `127.0.0.1:${ports[1]}`,
      '--database-url', databaseUrl ?? `sqlite://${join(folder, 'bench.db')}`, '--content', join(folder, 'game'),
    ],
  };
}

export const shaddock = (run, dialect) => ({
  protocol: `shaddock/${dialect}`,
  commands: [prepare(run).command],
  counters: () => counters(run.ports[1]),
});
