// Turns two snapshots and the bots' tally into the figures of one run.
const round = (value, digits = 1) => Number(value.toFixed(digits));

function percentiles(values) {
  const sorted = Float64Array.from(values).sort();
  const at = (part) => (sorted.length ? round(sorted[Math.floor(part * (sorted.length - 1))]) : null);
  return { p50: at(0.5), p99: at(0.99) };
}

/** The busiest thread is the event loop: Node's main thread, but a worker in Shaddock. */
function busiestThreadWait(before, after) {
  const rise = (id, field) => after.get(id)[field] - (before.get(id)?.[field] ?? 0);
  return rise(after.keys().reduce((a, b) => (rise(b, 'ran') > rise(a, 'ran') ? b : a)), 'waited');
}

export function report({ before, after, tally, swarm, rssMb }) {
  const seconds = (after.time - before.time) / 1000, players = swarm.bots.length;
  const rate = (read) => (read(after) - read(before)) / seconds;
  const perSampledBot = (count) => count / swarm.sample.length / seconds;
  const cpu = rate(({ server }) => server.user + server.system), botCpu = rate(({ bots }) => bots.user + bots.system);
  const toWatcher = percentiles(tally.toWatcher), sendLag = percentiles(tally.sendLag);
  const wait = after.threads.reduce((sum, threads, i) => sum + busiestThreadWait(before.threads[i], threads), 0);
  const delivered = tally.moves / tally.expectedMoves;
  return {
    holds: cpu < 900 && toWatcher.p99 < 200 && delivered > 0.9 && !swarm.dropped && !tally.refused,
    cpuMsPerSec: round(cpu),
    systemMsPerSec: round(rate(({ server }) => server.system)),
    cpuUsPerPlayerSec: round((cpu * 1000) / players),
    rssMb: round(rssMb, 0),
    bytesPerPlayerSec: round(tally.bytes / players / seconds, 0),
    roundTripMs: percentiles(tally.roundTrip),
    moveToWatcherMs: toWatcher,
    onMovePerSec: round(perSampledBot(tally.moves) * players, 0),
    onMoveDelivered: round(delivered, 3),
    addedPerPlayerSec: round(perSampledBot(tally.added)),
    removedPerPlayerSec: round(perSampledBot(tally.removed)),
    answered: round(tally.roundTrip.length / tally.sent, 3),
    refused: tally.refused,
    dropped: swarm.dropped,
    serverWaitMsPerSec: round(wait / seconds),
    botCpuMsPerSec: round(botCpu),
    botSendLagP99Ms: sendLag.p99,
    botsSaturated: botCpu > 900 || sendLag.p99 > 50,
  };
}
