// Shaddock's stock dialect: JSON bodies, and a package for each push.
import { joinAs } from './player.mjs';

const dialect = {
  encode: (route, body) => Buffer.from(JSON.stringify(body)),
  decode: (route, body) => JSON.parse(body),
  readPushes: (route, body, onPush) => onPush(route, JSON.parse(body)),
};

export const join = (port, bot) => joinAs(dialect, port, bot);
export { afterJoining } from './player.mjs';
