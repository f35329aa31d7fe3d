import type { Connection } from "./connection.js";
import { CairnError } from "./error.js";
import type {
  Archived,
  ErasureReceipt,
  Filter,
  Memory,
  Options,
  Recall,
  Remembered,
  Schemas,
  SessionSummary,
  Turn,
} from "./types.js";

/** The server's default limit on a query. */
const QUERY_CHARS = 8000;

/** The memories and conversations of one scope. */
export class ScopedMemory {
  readonly #connection: Connection;

  constructor(
    connection: Connection,
    readonly scope: string,
  ) {
    this.#connection = connection;
  }

  /** Saves a memory. One that the gate refuses has the outcome `rejected`, and a `reason`. */
  remember(content: string, options: Options<"MemoryRequest", "content"> = {}): Promise<Remembered> {
    return this.#connection.job("/memories", { ...options, content, scope: this.scope });
  }

  /** Archives a conversation, and waits until it is distilled. Sent again under its `session_id`, it adds what is new. */
  addConversation(turns: readonly Turn[], options: Options<"ConversationRequest", "turns"> = {}): Promise<Archived> {
    return this.#connection.job("/conversations", { ...options, turns, scope: this.scope });
  }

  /**
   * Adds one exchange to a conversation, by default today's, and leaves out a side that is blank. It returns once the
   * words are searchable, without waiting for the server's LLM.
   */
  async record(user: string, assistant: string, options: Options<"ConversationRequest", "turns"> = {}): Promise<void> {
    const turns = Object.entries({ user, assistant })
      .filter(([, content]) => content.trim())
      .map(([role, content]) => ({ role, content, id: crypto.randomUUID() }));
    if (turns.length > 0) {
      const session_id = options.session_id ?? `chat-${new Date().toISOString().slice(0, 10)}`;
      const request = { ...options, session_id, turns, scope: this.scope };
      await this.#connection.job("/conversations", request, (job) => job.stage !== "indexing");
    }
  }

  search(query: string, options: Options<"SearchRequest", "query"> = {}): Promise<Recall> {
    return this.#connection.json("POST", "/search", { ...options, query, scope: this.scope });
  }

  /** The block to put in a prompt: the profile, and what bears on a message, fenced as reference. It may be empty. */
  async context(message = "", options: Options<"ContextRequest", "query"> = {}): Promise<string> {
    const request = { ...options, query: shortened(message), scope: this.scope };
    return (await this.#connection.json<Schemas["ContextReply"]>("POST", "/context", request)).block;
  }

  /** The active memories, newest first. */
  memories(filter?: Filter): Promise<Memory[]> {
    return this.#connection.every("/memories", { scope: this.scope, filter: filter && JSON.stringify(filter) });
  }

  /** The conversations, newest first. */
  sessions(filter?: Filter): Promise<SessionSummary[]> {
    return this.#connection.every("/sessions", { scope: this.scope, filter: filter && JSON.stringify(filter) });
  }

  async get(idOrKey: number | string): Promise<Memory> {
    return this.#connection.json("GET", path(idOrKey));
  }

  /** Makes a new version. With `expected_version`, it fails if someone else has changed the memory. */
  async update(idOrKey: number | string, changes: Options<"MemoryRequest", never>): Promise<Memory> {
    return this.#connection.json("PATCH", path(idOrKey), changes);
  }

  /** Deletes a memory softly: it can be restored. */
  async forget(idOrKey: number | string): Promise<Memory> {
    return this.#connection.json("DELETE", path(idOrKey));
  }

  /** All that the scope holds, as JSON Lines. */
  export(): Promise<string> {
    return this.#connection.text("GET", "/export", undefined, { scope: this.scope });
  }

  /** Erases all that the scope holds, for good. */
  erase(): Promise<ErasureReceipt> {
    return this.#connection.job("/erasures", { scope: this.scope, everything: true });
  }
}

/** A long message usually asks its question at the start or at the end. */
function shortened(message: string): string {
  const characters = Array.from(message);
  return characters.length <= QUERY_CHARS
    ? message
    : [...characters.slice(0, QUERY_CHARS / 2 - 1), " ", ...characters.slice(-QUERY_CHARS / 2)].join("");
}

function path(idOrKey: number | string): string {
  if (/^[.\s]*$/.test(String(idOrKey))) {
    throw new CairnError("invalid_memory", "Name a memory by its id or its key.");
  }
  return `/memories/${encodeURIComponent(idOrKey)}`;
}
