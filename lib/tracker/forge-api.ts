// A forge's REST API: JSON and lists of it, with each refusal turned into a cause and a hint.
import { UserError } from '../domain/errors.js';
import { isObject, type JsonObject, parseJsonOrNull } from '../domain/json.js';
import { LIMITS } from '../domain/limits.js';
import { describeRefusal, type HttpReply, TransportError } from '../http/reply.js';
import { Transport } from '../http/transport.js';
import type { ApiPage } from './api-replies.js';
import { chooseForgeWaitMs, readLimitWaitMs } from './rate-limit.js';

export interface ForgeAccess {
  /** The API's base address. */
  url: URL;
  token: string | null;
  /** How a person provides a token for this address, as the start of a sentence. */
  tokenAdvice: string;
}

export type ApiQuery = Record<string, string | number | null>;

const TIMEOUT_MS = 60_000;
const RESUME_HINT = 'run `git decide tracker fetch` again. It goes on from where it stopped.';

export class ForgeApi {
  readonly #access: ForgeAccess;
  readonly #transport: Transport;
  #clock = Number.NaN;

  constructor(
    access: ForgeAccess,
    env: Record<string, string | undefined>,
    onWait: (waitMs: number) => void,
  ) {
    this.#access = access;
    this.#transport = new Transport({
      server: access.url,
      env,
      token: access.token,
      // A renamed repository answers with a redirect.
      followsRedirects: true,
      timeoutMs: TIMEOUT_MS,
      maxBytes: LIMITS.messageBytes,
      chooseWaitMs(attempt, reply) {
        const waitMs = chooseForgeWaitMs(attempt, reply);
        if (waitMs !== null) onWait(waitMs);
        return waitMs;
      },
    });
  }

  /** Returns the forge's time at its latest reply, because this machine's clock may be wrong. */
  readClock(): Date {
    if (Number.isNaN(this.#clock)) throw this.#notAnApiError('sent no Date header');
    return new Date(this.#clock);
  }

  /** Returns the address of a route under the API's base. A null in the query is left out. */
  buildUrl(route: string, query: ApiQuery = {}): string {
    const url = new URL(`${this.#access.url.href.replace(/\/$/, '')}/${route}`);
    for (const [name, value] of Object.entries(query))
      if (value !== null) url.searchParams.set(name, String(value));
    return url.href;
  }

  async getObject(url: string): Promise<JsonObject> {
    const json = this.#parse(await this.#get(url));
    if (isObject(json)) return json;
    throw this.#notAnApiError('did not send a JSON object');
  }

  async getPage(url: string): Promise<ApiPage> {
    return this.#parsePage(await this.#get(url));
  }

  /** Yields the page at `url`, and then the pages that the `Link` headers lead to. */
  async *getPages(url: string): AsyncGenerator<ApiPage> {
    try {
      for await (const reply of this.#transport.getPages(new URL(url)))
        yield this.#parsePage(reply);
    } catch (error) {
      this.#fail(error);
    }
  }

  #get(url: string): Promise<HttpReply> {
    return this.#transport.get(new URL(url)).catch((error) => this.#fail(error));
  }

  #parsePage(reply: HttpReply): ApiPage {
    const json = this.#parse(reply);
    if (!Array.isArray(json)) throw this.#notAnApiError('did not send a JSON list');
    const total = Number(reply.headers['x-total-count']);
    return { url: reply.url, items: json.filter(isObject), total };
  }

  #parse(reply: HttpReply): unknown {
    if (reply.status >= 300) throw this.#explainRefusal(reply);
    this.#clock = Date.parse(reply.headers.date ?? '');
    const json = parseJsonOrNull(reply.body);
    // Gitea writes some empty lists as null.
    return reply.body.trim() === 'null' ? [] : json;
  }

  #explainRefusal(reply: HttpReply): UserError {
    const { token, tokenAdvice } = this.#access;
    const { status } = reply;
    const waitMs = readLimitWaitMs(reply, 0);
    if (waitMs !== null) {
      const minutes = Math.max(1, Math.ceil(waitMs / 60_000));
      const advice = token ? '' : ` A token raises the limit. ${tokenAdvice}.`;
      return this.#error(
        'says that the rate limit has been reached',
        `In ${minutes} min, ${RESUME_HINT}${advice}`,
      );
    }
    const said = describeRefusal(reply, token);
    const refuse = (fault: string, hint: string): UserError => this.#error(fault, hint, { status });
    if (status === 401 && token)
      return refuse(`refused the token: it ${said}`, `The token may have expired. ${tokenAdvice}.`);
    if (status === 401) return refuse('needs a token for this', `${tokenAdvice}.`);
    if (status !== 403 && status !== 404) return refuse(said, `Later, ${RESUME_HINT}`);
    const access = token
      ? 'The token must be allowed to read its issues and pull requests'
      : `No token was sent, and a private repository needs one. ${tokenAdvice}`;
    return refuse(
      `${said}, for ${new URL(reply.url).pathname}`,
      `Check the repository's name (decide.forgeRepo). ${access}.`,
    );
  }

  #fail(error: unknown): never {
    if (!(error instanceof TransportError)) throw error;
    throw this.#error(
      error.message,
      `Check the connection and decide.forgeUrl, and ${RESUME_HINT}`,
    );
  }

  #notAnApiError(fault: string): UserError {
    return this.#error(fault, "Check decide.forge, and that decide.forgeUrl is the API's address.");
  }

  #error(fault: string, hint: string, cause?: { status: number }): UserError {
    const message = `The forge at ${this.#access.url.origin} ${fault}.`;
    return new UserError('forge', message, { hint, cause });
  }
}
