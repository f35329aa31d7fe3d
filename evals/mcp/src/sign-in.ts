// Signs in with the official client, knowing nothing but the MCP address in the first argument. Prints two lines of
// JSON: the page that the user must open, and then the access token with memory_status's result or the error.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { type OAuthClientProvider, UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";

const address = new URL(process.argv[2]);
const callback = createServer((_, response) => response.end("Signed in.")).listen(0, "127.0.0.1");
await once(callback, "listening");
const redirectUrl = `http://127.0.0.1:${(callback.address() as AddressInfo).port}/callback`;

const kept: { client?: OAuthClientInformationMixed; tokens?: OAuthTokens; verifier: string } = { verifier: "" };
const authProvider: OAuthClientProvider = {
  redirectUrl,
  clientMetadata: {
    client_name: "A connector",
    redirect_uris: [redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: "none",
  },
  state: () => crypto.randomUUID(),
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void Object.assign(kept, { client }),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void Object.assign(kept, { tokens }),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
  redirectToAuthorization: (page) => console.log(JSON.stringify({ page })),
};

function transport(): SSEClientTransport | StreamableHTTPClientTransport {
  return address.pathname.endsWith("/sse")
    ? new SSEClientTransport(address, { authProvider })
    : new StreamableHTTPClientTransport(address, { authProvider });
}

async function status(through: ReturnType<typeof transport>): Promise<unknown> {
  const client = new Client({ name: "a-connector", version: "1" });
  await client.connect(through);
  const { content } = await client.callTool({ name: "memory_status" });
  return JSON.parse((content as { text: string }[])[0].text);
}

const first = transport();
const returned = once(callback, "request") as Promise<IncomingMessage[]>;
await status(first).catch((error: unknown) => {
  if (!(error instanceof UnauthorizedError)) throw error;
});
const [request] = await returned;
await first.finishAuth(new URL(request.url ?? "", redirectUrl).searchParams.get("code") ?? "");
const outcome = await status(transport()).then(
  (result) => ({ status: result }),
  (error: unknown) => ({ error: String(error) }),
);
console.log(JSON.stringify({ access_token: kept.tokens?.access_token, ...outcome }));
process.exit();
