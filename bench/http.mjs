// HTTP to loopback. Unlike `fetch`, it leaves the caller in charge of which connections stay open.
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Resolves to the body of a 200. Without an `agent`, the connection closes after it. */
export async function httpText(method, port, path, agent = false) {
  const [response] = await once(request({ method, host: '127.0.0.1', port, path, agent }).end(), 'response');
  const body = await text(response);
  if (response.statusCode !== 200) throw new Error(`${method} ${path} got ${response.statusCode}: ${body}`);
  return body;
}
