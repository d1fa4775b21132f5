// Calls the server that the arguments start with the official TypeScript SDK, and prints a line for each answer.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));
await client.listTools(); // which teaches the client each outputSchema

for (const [name, input] of [
  ["explain_code", { code: "revision_mismatch" }],
  ["explain_response", { response: '{"error": "not_found"}' }],
  ["list_codes", {}],
  ["explain_code", { code: "not_fuond" }],
  ["explain_response", { response: "{}" }],
  ["list_codes", { tool: "zzz" }],
  ["list_codes", { operation: "zzz" }],
  ["explain_code", { cod: 1 }],
  ["zzz", {}],
]) {
  try {
    const { isError, structuredContent: body } = await client.callTool({ name, arguments: input });
    console.log(isError ? [body.error, ...(body.suggestions ?? [])].join(" ") : (body.matches?.[0].code ?? "listed"));
  } catch (error) {
    console.log(error.message.includes("unknown tool") ? error.code : error.message);
  }
}
await client.close();
