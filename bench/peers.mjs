// How each peer is started: its bot protocol, extra environment and command lines, in start order.
import { join } from 'node:path';
import { Protobuf } from 'pinus';
import { client, server } from './protos.mjs';
import { shaddock } from './shaddock/peer.mjs';

const file = (name) => join(import.meta.dirname, 'servers', name);
// A large young generation and no extra GC threads: the best setting found for a server confined to one core.
const FLAGS = ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc', '--import', file('lifetime.mjs')];
const script = (node, name, ...args) => [node, ...FLAGS, file(name), ...args];
// Parsed here, so that the lean server need not load Pinus for its handshake.
const PROTOS = JSON.stringify({ client: Protobuf.parse(client), server: Protobuf.parse(server) });

function pinus({ node, ports, flush }, servers) {
  const app = (settings) => script(node, 'pinus/app.js', ...Object.entries(settings).map((pair) => pair.join('=')));
  const roles = Object.entries(servers).map(([serverType, settings]) => app({ serverType, ...settings }));
  return {
    protocol: 'pomelo',
    env: { MASTER_PORT: ports[1], FLUSH_MS: flush, POMELO_LOGGER: 'off' },
    commands: [app({ mode: 'stand-alone' }), ...roles],
  };
}
const backend = (id, port) => ({ id, host: '127.0.0.1', port });
const frontend = (id, ports) => ({ ...backend(id, ports[2]), frontend: true, clientPort: ports[0] });

/** `ports` are four free ports; clients connect to the first. A peer's `counters` are reported as their rise. */
export const peers = {
  pinus: (run) => pinus(run, { area: frontend('area-1', run.ports) }),
  'pinus-split': (run) => pinus(run, { area: backend('area-1', run.ports[3]), connector: frontend('connector-1', run.ports) }),
  colyseus: ({ node }) => ({ protocol: 'colyseus', commands: [script(node, 'colyseus.mjs')] }),
  'colyseus-unfiltered': (run) => ({ ...peers.colyseus(run), env: { UNFILTERED: '1' } }),
  lean: ({ node }) => ({ protocol: 'pomelo', env: { PROTOS }, commands: [script(node, 'lean.mjs')] }),
  shaddock: (run) => shaddock(run, 'native'),
  'shaddock-stock': (run) => shaddock(run, 'stock'),
  custom: ({ command }) => ({ protocol: 'pomelo', commands: [command] }),
};
