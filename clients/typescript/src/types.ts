import type { components } from "./openapi.js";

/** The server's requests and replies, generated from its OpenAPI document. Their fields are in snake_case. */
export type Schemas = components["schemas"];

export type Archived = Schemas["Archived"];
export type ErasureReceipt = Schemas["ErasureReceipt"];
export type Filter = Schemas["FilterRequest"];
export type Hit = Schemas["Hit"];
export type Memory = Schemas["MemoryView"];
export type Recall = Schemas["SearchReply"];
export type Remembered = Schemas["Remembered"];
export type ScopeSummary = Schemas["ScopeSummary"];
export type SessionSummary = Schemas["SessionSummary"];

/** A turn, or a message as OpenAI, Anthropic, the AI SDK or LangChain serialises it. */
export type Turn = Schemas["SentTurn"] | object;

/** A request's fields, without those that the client or another argument gives. */
export type Options<Request extends keyof Schemas, Given extends string> = Omit<
  Schemas[Request],
  "scope" | "space" | Given
>;
