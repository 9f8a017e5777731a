// Readings from Linux's /proc. Times are in milliseconds.
import { readFileSync, readdirSync, readlinkSync } from 'node:fs';

const MS_PER_JIFFY = 10;
const read = (path) => readFileSync(`/proc/${path}`, 'utf8');
const sum = (values) => values.reduce((a, b) => a + Number(b), 0);

export function cpu(pids) {
  const stats = pids.map((pid) => read(`${pid}/stat`).split(') ').at(-1).split(' '));
  return { user: sum(stats.map((s) => s[11])) * MS_PER_JIFFY, system: sum(stats.map((s) => s[12])) * MS_PER_JIFFY };
}

/** By thread id: time spent running, and time spent ready to run while something else had the core. */
export function threads(pid) {
  const times = (id) => { try { return read(`${pid}/task/${id}/schedstat`); } catch { return '0 0'; } }; // It may have just ended.
  return new Map(readdirSync(`/proc/${pid}/task`).map((id) => {
    const [ran, waited] = times(id).split(' ');
    return [id, { ran: ran / 1e6, waited: waited / 1e6 }];
  }));
}

export const rssMb = (pids) => sum(pids.map((pid) => read(`${pid}/status`).match(/VmRSS:\s+(\d+)/)[1])) / 1024;

/** The TCP ports that these processes listen on. */
export function listeners(pids) {
  const link = (path) => { try { return readlinkSync(path); } catch { return ''; } }; // It may have just closed.
  const owned = new Set(pids.flatMap((pid) => readdirSync(`/proc/${pid}/fd`).map((fd) => link(`/proc/${pid}/fd/${fd}`))));
  return readdirSync('/proc/net').filter((name) => /^tcp6?$/.test(name))
    .flatMap((name) => read(`net/${name}`).split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((row) => row[3] === '0A' && owned.has(`socket:[${row[9]}]`))
    .map((row) => ({ port: parseInt(row[1].slice(-4), 16), loopback: row[1].startsWith('0100007F:') }));
}
