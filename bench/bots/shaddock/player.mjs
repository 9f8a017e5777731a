// The bot side of Shaddock in either dialect: a guest who logs in, makes a character and enters the scene.
import { Agent } from 'node:http';
import protocol from 'pomelo-protocol';
import { httpText } from '../../http.mjs';
import { MOVE } from '../../protos.mjs';
import { newEntity } from '../../workload.mjs';
import { connect } from '../socket.mjs';

const { Message, Package } = protocol;
const LOGIN = ['connector.entryHandler.entry', 'connector.roleHandler.createPlayer', 'area.playerHandler.enterScene'];
const agent = new Agent({ keepAlive: true, maxSockets: 8 });

/** Closes the sign-up connections, so that the measured server holds one socket for each player. */
export const afterJoining = () => agent.destroy();

function observe(bot, route, body) {
  // The server walks from the true position, so only the end point identifies a move.
  if (route === 'onMove') bot.sawMove(body.entityId, body.path.at(-1).x, body.path.at(-1).y);
  if (route === 'onAddEntities') bot.sawEntities(body.player?.length ?? 0, 0);
  if (route === 'onRemoveEntities') bot.sawEntities(0, body.entities.length);
}

/** Resolves after the handshake. Login step n has request id n + 1, and the moves take the ids after those. */
function open(dialect, port, bot) {
  const opened = Promise.withResolvers();
  let sys, waiting = opened;

  function request(id, route, body) {
    send(Package.encode(Package.TYPE_DATA, Message.encode(id, Message.TYPE_REQUEST, 1, sys.dict[route], dialect.encode(route, body))));
  }

  async function logIn(step, body) {
    waiting = Promise.withResolvers();
    request(step + 1, LOGIN[step], body);
    const answer = dialect.decode(LOGIN[step], await waiting.promise);
    if (answer.code !== 200) throw new Error(`${LOGIN[step]} got ${answer.code}: ${answer.message}`);
    return answer;
  }

  function onData({ id, route, body }) {
    if (id > LOGIN.length) bot.answered(id - LOGIN.length, dialect.decode(MOVE, body).code === 200);
    else if (id) waiting.resolve(Buffer.from(body));
    else dialect.readPushes(route, body, (name, push) => observe(bot, name, push));
  }

  function onHandshake(welcome) {
    if (welcome.code !== 200) return opened.reject(new Error(`the handshake got ${welcome.code}`));
    sys = welcome.sys;
    send(Package.encode(Package.TYPE_HANDSHAKE_ACK));
    opened.resolve({ logIn, move: (id, path) => request(LOGIN.length + id, MOVE, { path }) });
  }

  const hello = { sys: { type: 'bot', version: '1.0.0', codec: dialect.codec } };
  const send = connect(port, '/', bot, {
    onOpen: () => send(Package.encode(Package.TYPE_HANDSHAKE, Buffer.from(JSON.stringify(hello)))),
    onClose: () => waiting.reject(new Error('the server closed a connection during login')),
    onMessage(data, at, end) {
      for (let next; at < end; at = next) {
        next = at + 4 + data.readUIntBE(at + 1, 3);
        if (data[at] === Package.TYPE_DATA) {
          const isResponse = ((data[at + 4] >> 1) & 7) === Message.TYPE_RESPONSE;
          if (isResponse || bot.sampled) onData(Message.decode(data.subarray(at + 4, next)));
        } else if (data[at] === Package.TYPE_HEARTBEAT) {
          setTimeout(send, sys.heartbeat * 1000, Package.encode(Package.TYPE_HEARTBEAT));
        } else if (data[at] === Package.TYPE_HANDSHAKE) {
          onHandshake(JSON.parse(data.subarray(at + 4, next)));
        } else if (data[at] === Package.TYPE_KICK) {
          console.error(`bot ${bot.index} was kicked: ${data.subarray(at + 4, next)}`);
        }
      }
    },
  });
  return opened.promise;
}

/** Enters the area and resolves to `{ entityId, spawn, move(requestId, path) }`. */
export async function joinAs(dialect, port, bot) {
  const ticket = JSON.parse(await httpText('POST', port, '/guest', agent));
  if (ticket.code !== 200) throw new Error(`POST /guest got ${ticket.code}: ${ticket.message}`);
  const { logIn, move } = await open(dialect, port, bot);
  const { name, kindId } = newEntity(bot.index + 1, bot.spawn);
  await logIn(0, { token: ticket.token });
  await logIn(1, { name, roleId: kindId });
  const { entityId, x, y } = (await logIn(2, {})).curPlayer;
  return { entityId, spawn: { x, y }, move };
}
