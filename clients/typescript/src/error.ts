/** A refusal or failure. `code` is stable, and the message says how to mend the call. */
export class CairnError extends Error {
  override readonly name = "CairnError";

  constructor(
    readonly code: string,
    detail: string,
    /** The HTTP status, if the server answered. */
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(`${detail} (${code})`, options);
  }
}
