// Turns the lines of several runs into a Markdown table with a row of medians for each peer.
const BASELINES = ['pinus', 'colyseus'];

/** NaN if any run lacks the figure: leaving that run out would flatter the peer. */
function median(runs, read) {
  const sorted = Float64Array.from(runs, (run) => read(run) ?? NaN).sort(), middle = (sorted.length - 1) / 2;
  return sorted.some(Number.isNaN) ? NaN : (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const fixed = (value, digits) => (Number.isFinite(value) ? value.toFixed(digits) : '-');
const cpu = (runs) => median(runs, (run) => run.cpuUsPerPlayerSec);
const figure = (field, digits) => (runs) => fixed(median(runs, (run) => run[field]), digits);
const delays = (field) => (runs) => ['p50', 'p99'].map((part) => fixed(median(runs, (run) => run[field][part]), 1)).join(' / ');
const count = (field) => (runs) => `${runs.filter((run) => run[field]).length} of ${runs.length}`;

export function table(lines) {
  const byPeer = Map.groupBy(lines, (line) => line.peer);
  const ratios = BASELINES.filter((name) => byPeer.has(name))
    .map((name) => [`CPU ÷ ${name}`, (runs) => fixed(cpu(runs) / cpu(byPeer.get(name)), 2)]);
  const columns = [
    ['Peer', (runs) => `\`${runs[0].peer}\``],
    ['CPU µs per player-second', figure('cpuUsPerPlayerSec', 1)],
    ...ratios,
    ['Round trip p50 / p99, ms', delays('roundTripMs')],
    ['Move to watcher p50 / p99, ms', delays('moveToWatcherMs')],
    ['Bytes per player-second', figure('bytesPerPlayerSec', 0)],
    ['Delivered', figure('onMoveDelivered', 3)],
    ['RSS, MB', figure('rssMb', 0)],
    ['Holds', count('holds')],
    ['Bots saturated', count('botsSaturated')],
  ];
  return [
    columns.map(([title]) => title),
    columns.map((_, index) => (index ? '--:' : '---')),
    ...byPeer.values().map((runs) => columns.map(([, cell]) => cell(runs))),
  ].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
