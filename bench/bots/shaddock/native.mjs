// Shaddock's native dialect: standard protobuf, read from the server's own .proto files.
import { createRequire } from 'node:module';
import path from 'node:path';
import protobuf from 'protobufjs';
import { joinAs } from './player.mjs';

const PROTOS = path.join(import.meta.dirname, '../../../protocol/proto');
const FRAME_ROUTE = 1;

const root = new protobuf.Root();
root.resolvePath = (origin, file) =>
  file.startsWith('google/') ? createRequire(import.meta.url).resolve(`protobufjs/${file}`) : path.join(PROTOS, file);
root.loadSync('shaddock/routes.proto').resolveAll();

const Frame = root.lookupType('shaddock.Frame');
const methods = Object.fromEntries(root.lookup('shaddock').nestedArray
  .flatMap((service) => service.methodsArray ?? [])
  .map((method) => [method.getOption('(route).name'), method]));

const dialect = {
  codec: 'proto3',
  encode: (route, body) => methods[route].resolvedRequestType.encode(body).finish(),
  decode: (route, body) => methods[route].resolvedResponseType.decode(body),
  readPushes(route, body, onPush) {
    if (route !== FRAME_ROUTE) throw new Error(`a native push came on route ${route}`);
    for (const push of Frame.decode(body).pushes) onPush(push.kind, push[push.kind]);
  },
};

export const join = (port, bot) => joinAs(dialect, port, bot);
export { afterJoining } from './player.mjs';
