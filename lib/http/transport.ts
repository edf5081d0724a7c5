// The only module that makes HTTP requests. Its packages are slow to load, so load it with
// `import()`.
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import got, {
  type Agents,
  type CancelableRequest,
  CancelError,
  type Got,
  RequestError,
  type Response,
  TimeoutError,
} from 'got';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { UserError } from '../domain/errors.js';
import { sizeText } from '../domain/limits.js';
import { chooseProxy } from './proxy.js';
import { type HttpReply, TransportError } from './reply.js';

export interface TransportOptions {
  /** No request leaves this address's origin, whatever a redirect or a `Link` says. */
  server: URL;
  /** The environment, which names any proxies. */
  env: Record<string, string | undefined>;
  token: string | null;
  followsRedirects: boolean;
  timeoutMs: number;
  maxBytes: number;
  /**
   * Returns the wait before another try, or null to give up. `reply` is null for a lost connection.
   */
  chooseWaitMs(attempt: number, reply: HttpReply | null): number | null;
}

/** Each method returns a reply of any status, and throws a `TransportError` if no reply came. */
export class Transport {
  readonly #options: TransportOptions;
  readonly #got: Got;

  constructor(options: TransportOptions) {
    const { server, token, maxBytes, chooseWaitMs } = options;
    this.#options = options;
    this.#got = got.extend({
      agent: createAgents(options),
      headers: { 'user-agent': 'git-decide', ...(token && { authorization: `Bearer ${token}` }) },
      followRedirect: options.followsRedirects,
      throwHttpErrors: false,
      timeout: { request: options.timeoutMs },
      hooks: { beforeRequest: [({ url }) => requireOrigin(new URL(String(url)), server)] },
      handlers: [(request, next) => limitSize(next(request), maxBytes)],
      retry: {
        calculateDelay({ attemptCount, error, retryOptions }) {
          const reply = error.name === 'HTTPError' ? toReply(error.response as Response) : null;
          if (!reply && !retryOptions.errorCodes.includes(error.code)) return 0;
          const wait = chooseWaitMs(attemptCount - 1, reply);
          // To got, a delay of 0 means no retry.
          return wait === null ? 0 : Math.max(1, wait);
        },
      },
    });
  }

  async get(url: URL): Promise<HttpReply> {
    return this.#got.get(url).then(toReply, (error) => this.#fail(error));
  }

  async post(url: URL, json: object): Promise<HttpReply> {
    return this.#got.post(url, { json }).then(toReply, (error) => this.#fail(error));
  }

  /** Yields the reply from `url`, and then each page that `Link: rel="next"` leads to. */
  async *getPages(url: URL): AsyncGenerator<HttpReply> {
    const pagination = {
      transform: (response: Response) => [toReply(response)],
      requestLimit: Number.POSITIVE_INFINITY,
    };
    try {
      yield* this.#got.paginate<HttpReply>(url, { pagination });
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): never {
    const { timeoutMs, maxBytes } = this.#options;
    if (!(error instanceof RequestError)) throw error;
    if (error.cause instanceof TransportError) throw error.cause;
    // got's error is not kept as a cause, since it holds the request's headers.
    if (error instanceof CancelError) throw new TransportError(`sent over ${sizeText(maxBytes)}`);
    if (error instanceof TimeoutError)
      throw new TransportError(`did not answer within ${timeoutMs / 1000} s`);
    throw new TransportError(`could not be reached: ${error.message || error.code}`);
  }
}

function createAgents({ server, env }: TransportOptions): Agents {
  const proxy = chooseProxy(server, env);
  const reuse = { keepAlive: true };
  if (proxy === null) return { http: new HttpAgent(reuse), https: new HttpsAgent(reuse) };
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    throw new UserError('bad-settings', 'The proxy is not an http or https address.', {
      hint: 'Check HTTPS_PROXY and HTTP_PROXY, or list the server in NO_PROXY.',
    });
  }
  // Plain HTTP is tunnelled too. With got, http-proxy-agent sends the headers of a POST twice.
  const tunnel = new HttpsProxyAgent(proxy, reuse);
  return { http: tunnel, https: tunnel };
}

function requireOrigin(url: URL, server: URL): void {
  if (url.origin !== server.origin)
    throw new TransportError(`pointed to another server, ${url.origin}, which was not followed`);
}

function limitSize<Request>(request: Request, maxBytes: number): Request {
  const promise = request as CancelableRequest;
  promise.on('downloadProgress', ({ transferred }) => {
    if (transferred > maxBytes) promise.cancel();
  });
  return request;
}

function toReply({ url, statusCode, headers, body }: Response): HttpReply {
  return { url, status: statusCode, headers: headers as HttpReply['headers'], body: String(body) };
}
