import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';

/** A proxy on loopback whose every tunnel leads to `target`, so that no name is ever looked up. */
export async function serveProxy(target: string) {
  const tunnels: unknown[] = [];
  const server = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 Connected\r\n\r\n');
    pipeline(socket, connect(Number(new URL(target).port), '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tunnels,
    [Symbol.dispose]: () => void server.close(),
  };
}
