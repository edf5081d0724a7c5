import { createServer } from 'node:http';

export function completion(content, more = {}) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  const choice = { message: { content: text }, finish_reason: 'stop', ...more };
  return { body: JSON.stringify({ choices: [choice] }) };
}

/** An OpenAI-compatible server on the loopback. `respond` returns null to leave a request hanging. */
export async function modelServer(respond) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    requests.push({ url: request.url, headers: request.headers, body });
    const reply = respond(body, requests.length);
    if (reply?.hangUp) request.socket.destroy();
    else if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
}
