// What the bots do and what they count, whatever the protocol.
import { REACH, TOWER, VIEW, onMap, positionAfter, towerOf, viewStart } from '../workload.mjs';

const SAMPLED = 40;
const JOINING_AT_ONCE = 200;

/** Xorshift with a hashed seed, so that every run and every peer gets the same dice. */
function seededRandom(seed) {
  let s = Math.imul(seed + 1, 0x9e3779b1);
  s = Math.imul(s ^ (s >>> 15), 0x85ebca6b) || 1;
  return () => ((s ^= s << 13), (s ^= s >>> 17), (s ^= s << 5), (s >>> 0) / 2 ** 32);
}

const newTally = () => ({
  bytes: 0, sent: 0, refused: 0, expectedMoves: 0, moves: 0, added: 0, removed: 0, roundTrip: [], toWatcher: [], sendLag: [],
});

class Bot {
  moves = []; // Move n has request id n + 1.

  constructor(swarm, index, sampled) {
    const random = seededRandom(index);
    const spawn = { x: Math.floor(random() * swarm.side), y: Math.floor(random() * swarm.side) };
    Object.assign(this, { swarm, index, random, spawn, phase: random() * 1000, sampled, link: null });
  }

  position(now) {
    const last = this.moves.at(-1);
    return last ? positionAfter(last.path, now - last.sentAt) : this.spawn;
  }

  sees(point, now) {
    const towers = this.swarm.side / TOWER, here = this.position(now);
    const dx = towerOf(point.x) - viewStart(towerOf(here.x), towers);
    const dy = towerOf(point.y) - viewStart(towerOf(here.y), towers);
    return dx >= 0 && dx < VIEW && dy >= 0 && dy < VIEW;
  }

  move(due) {
    const { tally, side, sample } = this.swarm, now = performance.now(), from = this.position(now);
    let to;
    do {
      const distance = REACH * Math.sqrt(this.random()), angle = 2 * Math.PI * this.random();
      to = { x: Math.round(from.x + distance * Math.cos(angle)), y: Math.round(from.y + distance * Math.sin(angle)) };
    } while (!onMap(to, side));
    const path = [from, to];
    this.link.move(this.moves.push({ path, sentAt: now }), path);
    tally.sent++;
    tally.sendLag.push(now - due);
    for (const bot of sample) if (bot !== this && bot.sees(from, now)) tally.expectedMoves++;
  }

  received(bytes) { this.swarm.tally.bytes += bytes; }
  dropped() { this.swarm.dropped++; }

  answered(requestId, ok) {
    this.swarm.tally.roundTrip.push(performance.now() - this.moves[requestId - 1].sentAt);
    if (!ok) this.swarm.tally.refused++;
  }

  sawMove(entityId, x, y) {
    const move = this.swarm.byEntity.get(entityId)?.moves.findLast(({ path }) => path[1].x === x && path[1].y === y);
    if (!move) return;
    this.swarm.tally.moves++;
    this.swarm.tally.toWatcher.push(performance.now() - move.sentAt);
  }

  sawEntities(added, removed) {
    this.swarm.tally.added += added;
    this.swarm.tally.removed += removed;
  }
}

export class Swarm {
  tally = newTally();
  byEntity = new Map();
  dropped = 0;

  constructor(players, side) {
    this.side = side;
    // Spread over the join order: a server that flushes in that order serves the first bots soonest.
    const stride = Math.ceil(players / SAMPLED);
    this.bots = Array.from({ length: players }, (_, index) => new Bot(this, index, index % stride === 0));
    this.sample = this.bots.filter((bot) => bot.sampled);
  }

  async join(protocol, port) {
    const waiting = this.bots.values();
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, async () => {
      for (const bot of waiting) {
        bot.link = await protocol.join(port, bot);
        bot.spawn = bot.link.spawn ?? bot.spawn; // An authoritative server chooses for itself.
        this.byEntity.set(bot.link.entityId, bot);
      }
    }));
    protocol.afterJoining?.();
  }

  /** Open loop: every bot moves once a second at its own phase, answered or not. */
  start() {
    const order = this.bots.toSorted((a, b) => a.phase - b.phase);
    let second = performance.now(), next = 0;
    setInterval(() => {
      for (const now = performance.now(); second + order[next].phase <= now; ) {
        order[next].move(second + order[next].phase);
        if (++next === order.length) { next = 0; second += 1000; }
      }
    }, 1);
  }

  /** Returns the counts since the last call. */
  takeTally() {
    const { tally } = this;
    this.tally = newTally();
    return tally;
  }
}
