// Plays a service with the official TypeScript SDK. Given a file, it plays that one on stdio.
// Otherwise it listens on loopback until stdin ends, and plays the file that ?service= names.
import { readFileSync } from "node:fs";
import { InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));

function play(service, transport) {
  const server = new Server({ name: "notes", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: service.tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const { result, error } = service.calls[params.name];
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  });
  return server.connect(transport);
}

function guard(request, response, next) {
  const { auth } = read(request.query.service);
  if (!auth) return next();
  const verifyAccessToken = async (token) => {
    if (auth.accepts !== "any" && token !== auth.accepts) throw new InvalidTokenError("Unknown token");
    return { token, clientId: "test", scopes: [], expiresAt: Date.now() / 1000 + 3600 };
  };
  requireBearerAuth({ verifier: { verifyAccessToken }, resourceMetadataUrl: auth.metadata })(request, response, next);
}

if (process.argv[2]) {
  await play(read(process.argv[2]), new StdioServerTransport());
} else {
  const app = createMcpExpressApp();
  app.post("/mcp", guard, async (request, response) => {
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await play(read(request.query.service), transport);
    await transport.handleRequest(request, response, request.body);
  });
  const listener = app.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/mcp`));
  process.stdin.on("end", () => process.exit()).resume();
}
