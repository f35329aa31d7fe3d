import { Connection } from "./connection.js";
import { CairnError } from "./error.js";
import { ScopedMemory } from "./memory.js";
import type { ScopeSummary } from "./types.js";

const USER = "user:";

export interface CairnOptions {
  /** By default `CAIRN_URL`, else the local server. */
  url?: string | undefined;
  /** By default `CAIRN_TOKEN`. */
  token?: string | undefined;
  /** A team space to use in place of the token's default one. */
  space?: string | undefined;
  /** For each request; 30 seconds by default. */
  timeoutMs?: number;
  /** How often to try an unreachable or busy server again; 3 by default. */
  retries?: number;
  fetch?: typeof fetch;
}

/** A Cairn server. Reading and writing go through `user` or `scope`, so no call has a default scope. */
export class Cairn {
  readonly #connection: Connection;

  constructor(options: CairnOptions = {}) {
    const environment = globalThis.process?.env ?? {};
    this.#connection = new Connection({
      url: checkedUrl(options.url || environment.CAIRN_URL || "http://127.0.0.1:8720"),
      token: checkedToken(options.token ?? environment.CAIRN_TOKEN),
      space: options.space,
      timeoutMs: options.timeoutMs ?? 30_000,
      retries: options.retries ?? 3,
      fetch: options.fetch ?? fetch,
    });
  }

  /** The memory of one of your application's end users. It reads and writes nothing else. */
  user(id: string): ScopedMemory {
    if (typeof id !== "string" || !id.trim()) {
      throw new CairnError("invalid_scope", "An end user's id must be a string that is not blank.");
    }
    return this.scope(USER + id);
  }

  /** The memory of a scope, such as `global` or `repo:shop`. */
  scope(name: string): ScopedMemory {
    if (!name?.trim()) {
      throw new CairnError("invalid_scope", "Name a scope, such as global or repo:shop.");
    }
    return new ScopedMemory(name.startsWith(USER) ? this.#connection.boundTo(name) : this.#connection, name);
  }

  /** The end users of whom something is kept, with counts. */
  async users(): Promise<(ScopeSummary & { id: string })[]> {
    const scopes = await this.#connection.every<ScopeSummary>("/scopes", { prefix: USER });
    return scopes.map((summary) => ({ ...summary, id: summary.scope.slice(USER.length) }));
  }
}

function checkedUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new CairnError(
      "invalid_setting",
      "The URL must be an http or https address, such as https://cairn.example.com.",
    );
  }
  return url.href.replace(/\/+$/, "");
}

function checkedToken(text: string | undefined): string {
  const token = text?.trim();
  if (!token) {
    throw new CairnError("missing_token", "Give a token, or set CAIRN_TOKEN. `cairn token create NAME` makes one.");
  }
  if (!/^[!-~]+$/.test(token)) {
    throw new CairnError("invalid_token", "The token holds a space or another character that no token has.");
  }
  return token;
}
