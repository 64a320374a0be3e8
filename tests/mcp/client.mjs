// Drives the server with the TypeScript SDK's client.
// Arguments: the directory that contains node_modules, then the server's command line.
import { createRequire } from "node:module";

const [packageDirectory, command, ...args] = process.argv.slice(2);
const require = createRequire(`${packageDirectory}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "test", version: "0" });
await client.connect(new StdioClientTransport({ command, args }));
const { tools } = await client.listTools();
const tapResult = await client.callTool({ name: "tap", arguments: { target: "Remember me" } });
const screenshotResult = await client.callTool({ name: "screenshot" });
const toolNames = tools.map((tool) => tool.name);
console.log(JSON.stringify({ toolNames, tapResult, imageType: screenshotResult.content[1].mimeType }));
await client.close();
