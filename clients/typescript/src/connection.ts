import { CairnError } from "./error.js";
import type { Schemas } from "./types.js";

type Job = Schemas["JobView"];
type Query = Record<string, string | undefined>;

const BUSY = [429, 502, 503, 504];
const LONGEST_PAUSE_MS = 10_000;
const JOB_LIMIT_MS = 60_000;

export interface Settings {
  url: string;
  token: string;
  space: string | undefined;
  timeoutMs: number;
  retries: number;
  fetch: typeof fetch;
  /** The server treats each request as if the token were bound to this scope. */
  boundTo?: string;
}

/** Sends requests, tries them again, and follows jobs and pages. */
export class Connection {
  // Private at run time too, so that logging a client does not print the token.
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  boundTo(scope: string): Connection {
    return new Connection({ ...this.#settings, boundTo: scope });
  }

  async json<Reply>(method: string, path: string, body?: object, query: Query = {}): Promise<Reply> {
    const reply = parse(await this.text(method, path, body, query));
    if (!reply) {
      throw this.#foreign(200);
    }
    return reply as Reply;
  }

  async every<Item>(path: string, query: Query): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const page: { items: Item[]; next_cursor?: string | null } = await this.json("GET", path, undefined, {
        ...query,
        cursor,
        limit: "1000",
      });
      items.push(...page.items);
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    return items;
  }

  /** Starts a job and gives its result. With `farEnough` it may return earlier, with the result so far. */
  async job<Result>(path: string, body: object, farEnough?: (job: Job) => boolean): Promise<Result> {
    const deadline = Date.now() + JOB_LIMIT_MS;
    const query = { wait: farEnough ? "0.25" : "10" };
    let job = await this.json<Job>("POST", path, body, query);
    while (job.status !== "succeeded") {
      if (job.status === "failed") {
        throw new CairnError(job.error?.code ?? "job_failed", job.error?.detail ?? `Job ${job.job_id} failed.`);
      }
      if (farEnough?.(job)) {
        break;
      }
      if (Date.now() > deadline) {
        throw new CairnError("job_pending", `The write is stored, and its job ${job.job_id} has not ended yet.`);
      }
      job = await this.json<Job>("GET", `/jobs/${job.job_id}`, undefined, query);
    }
    return job.result as Result;
  }

  async text(method: string, path: string, body: object | undefined, query: Query): Promise<string> {
    const { url, space, timeoutMs, retries, fetch } = this.#settings;
    const given = Object.entries({ ...query, space }).filter((pair): pair is [string, string] => pair[1] !== undefined);
    const address = `${url}/api/v1${path}?${new URLSearchParams(given)}`;
    const request = { method, headers: this.#headers(body), body: body && JSON.stringify(body) };
    for (let attempt = 0; ; attempt++) {
      let pause = 250 * 2 ** attempt;
      try {
        const signal = AbortSignal.timeout(timeoutMs + 1000 * Number(query.wait ?? 0));
        const reply = await fetch(address, { ...request, signal, redirect: "manual" });
        const text = await reply.text();
        if (reply.ok) {
          return text;
        }
        if (!BUSY.includes(reply.status) || attempt >= retries) {
          throw this.#refusal(reply.status, text);
        }
        pause = 1000 * Number(reply.headers.get("Retry-After")) || pause;
      } catch (cause) {
        if (cause instanceof CairnError) {
          throw cause;
        }
        const late = cause instanceof Error && cause.name === "TimeoutError";
        if (late || attempt >= retries) {
          const detail = `Cannot reach Cairn at ${url}${late ? ": no answer in time" : ""}.`;
          throw new CairnError("server_unreachable", detail, undefined, { cause });
        }
      }
      await new Promise((resume) => setTimeout(resume, Math.min(pause, LONGEST_PAUSE_MS)));
    }
  }

  #headers(body: object | undefined): Record<string, string> {
    const { token, boundTo } = this.#settings;
    return {
      Authorization: `Bearer ${token}`,
      // Every attempt carries the same key, so a write that is sent twice takes effect once.
      "Idempotency-Key": crypto.randomUUID(),
      ...(body && { "Content-Type": "application/json" }),
      ...(boundTo && { "Cairn-Scope": encodeURIComponent(boundTo) }),
    };
  }

  #refusal(status: number, text: string): CairnError {
    const { code, detail }: Partial<Schemas["Problem"]> = parse(text) ?? {};
    return code && detail ? new CairnError(code, detail, status) : this.#foreign(status);
  }

  #foreign(status: number): CairnError {
    const detail = `${this.#settings.url} answered HTTP ${status}, and not as Cairn does. Check the URL.`;
    return new CairnError("unexpected_reply", detail, status);
  }
}

function parse(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value ? value : undefined;
  } catch {
    return undefined;
  }
}
