// Runs `shaddock bots --items` against a fresh server on the `roam` map, and adds the count of late ticks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { fail } from './options.mjs';
import { counters, prepare } from './shaddock/peer.mjs';
import { mapSide } from './workload.mjs';

const { values: args } = parseArgs({
  options: {
    players: { type: 'string', default: '2000' },
    seconds: { type: 'string', default: '30' },
    'database-url': { type: 'string' },
  },
});
const players = Number(args.players);
if (!(Number.isInteger(players) && players >= 2 && players <= 16000)) fail('--players must be an integer from 2 to 16000');

const { binary, command } = prepare({ ports: [0, 0], side: mapSide.roam(players), databaseUrl: args['database-url'] });
const server = spawn(command[0], command.slice(1), { stdio: ['ignore', 'pipe', 2] });
const ports = [];
for await (const line of createInterface(server.stdout)) {
  if (ports.push(Number(line.match(/127\.0\.0\.1:(\d+)/)[1])) === 2) break;
}
if (ports.length < 2) fail('the server did not start');

const flags = ['--url', `127.0.0.1:${ports[0]}`, '--count', args.players, '--seconds', args.seconds];
const [status] = await once(spawn(binary, ['bots', '--items', ...flags], { stdio: ['ignore', 1, 'ignore'] }), 'exit');
console.log(`${(await counters(ports[1])).lateTicks} late ticks, from the start to the last bot leaving`);
server.kill();
await once(server, 'exit');
process.exit(status ?? 1);
