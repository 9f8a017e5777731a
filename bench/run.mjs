// Starts one peer, loads it with bots, and prints one JSON line.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Swarm } from './bots/swarm.mjs';
import { RUN_DEFAULTS, fail, readOptions } from './options.mjs';
import { peers } from './peers.mjs';
import * as proc from './proc.mjs';
import { report } from './report.mjs';
import { mapSide } from './workload.mjs';

const SETUP_LIMIT_S = 90;
const { args, command, integer, choice } = readOptions({ peer: '', ...RUN_DEFAULTS }, { takesCommand: true });

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

const players = integer('players', 2, 16000), seconds = integer('seconds', 1, 300), warmup = integer('warmup', 0, 300);
const side = choice('workload', mapSide)(players), ports = await freePorts(4);
if ((args.peer === 'custom') !== command.length > 0) fail('--peer custom, and no other peer, takes a command after --');

// Registered first, so that the servers are stopped before a peer removes its files.
const children = [];
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail(`stopped by ${signal}`));

const peer = choice('peer', peers)({ node: args.node, ports, side, command, flush: integer('flush', 0, 1000) });
const node = peer.commands[0][0] === args.node ? execFileSync(args.node, ['--version'], { encoding: 'utf8' }).trim() : undefined;
const setupLimit = setTimeout(fail, SETUP_LIMIT_S * 1000, `the players had not all joined after ${SETUP_LIMIT_S} s`);
execFileSync('taskset', ['-acp', args['bot-core'], String(process.pid)]);

// Only PATH is inherited, so the caller's settings (DEBUG, COLYSEUS_CLOUD, NODE_OPTIONS) cannot change a peer.
const env = { PATH: process.env.PATH, NODE_ENV: 'production', PORT: ports[0], MAP_SIDE: side, ...peer.env };
for (const line of peer.commands) {
  const child = spawn('taskset', ['-c', args['server-core'], ...line], { env, stdio: ['pipe', 2, 2] });
  children.push(child.on('exit', (code, signal) => fail(`the server exited early (${signal ?? code})`)));
  while (!proc.listeners([child.pid]).length) await sleep(100);
}
const pids = children.map((child) => child.pid);
while (!proc.listeners(pids).some(({ port }) => port === ports[0])) await sleep(100);
await sleep(500); // Lets the Colyseus room open and the Pinus processes find each other.
if (!proc.listeners(pids).every(({ loopback }) => loopback)) fail('the server must listen on 127.0.0.1 only');

const swarm = new Swarm(players, side);
await swarm.join(await import(`./bots/${peer.protocol}.mjs`), ports[0]).catch((error) => fail(`a bot could not join: ${error.message}`));
clearTimeout(setupLimit);
swarm.start();
await sleep(warmup * 1000);

const snapshot = () => ({ time: performance.now(), server: proc.cpu(pids), bots: proc.cpu([process.pid]), threads: pids.map(proc.threads) });
const countersBefore = await peer.counters?.();
swarm.takeTally();
const before = snapshot();
await sleep(seconds * 1000);
const figures = report({ before, after: snapshot(), tally: swarm.takeTally(), swarm, rssMb: proc.rssMb(pids) });
for (const [name, value] of Object.entries((await peer.counters?.()) ?? {})) figures[name] = value - countersBefore[name];
const run = { peer: args.peer, workload: args.workload, players, mapSide: side, flushMs: peer.env?.FLUSH_MS, node };
process.stdout.write(`${JSON.stringify({ ...run, ...figures })}\n`, () => process.exit());
