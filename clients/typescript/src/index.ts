export { Cairn, type CairnOptions } from "./client.js";
export { CairnError } from "./error.js";
export type { ScopedMemory } from "./memory.js";
export type * from "./types.js";
