// Runs the peers in turn, round after round, so that a slow spell of the machine falls on all of them alike.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { RUN_DEFAULTS, fail, readOptions } from './options.mjs';
import { peers } from './peers.mjs';
import { table } from './table.mjs';

const { args, integer, choice } = readOptions({ peers: 'pinus,colyseus,lean,shaddock,shaddock-stock', rounds: '3', ...RUN_DEFAULTS });
const rounds = integer('rounds', 1, 99), names = [...new Set(args.peers.split(','))];
const builtIn = Object.fromEntries(Object.entries(peers).filter(([name]) => name !== 'custom'));
for (const name of names) choice('peers', builtIn, name);
const shared = Object.keys(RUN_DEFAULTS).map((name) => `--${name}=${args[name]}`);

let child;
process.on('exit', () => child?.kill());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail(`stopped by ${signal}`));

async function run(peer) {
  child = spawn(process.execPath, [join(import.meta.dirname, 'run.mjs'), '--peer', peer, ...shared], { stdio: ['ignore', 'pipe', 2] });
  const [line, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  if (code !== 0) fail(`the run of ${peer} failed`);
  process.stderr.write(line);
  return JSON.parse(line);
}

const runs = [];
for (let round = 0; round < rounds; round++) for (const name of names) runs.push(await run(name));
console.log(table(runs));
