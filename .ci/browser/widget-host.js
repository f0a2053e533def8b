// A small MCP Apps host, made of the official client and bridge. It runs in the browser.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, getToolUiResourceUri, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

const identity = { name: "test-host", version: "1" };

/** Calls a tool and shows its widget, sandboxed and under the policy that the resource declares. */
window.showTool = async (name, args, hostContext) => {
  const capabilities = { extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } };
  const client = new Client(identity, { capabilities });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href)));
  const { tools } = await client.listTools();
  const { contents: [resource] } = await client.readResource({ uri: getToolUiResourceUri(tools.find((tool) => tool.name === name)) });

  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.style = `margin: 0; color-scheme: ${hostContext.theme}`;
  document.body.append(frame);

  const bridge = new AppBridge(client, identity, { serverTools: {}, openLinks: {}, updateModelContext: { text: {} } }, { hostContext });
  const asked = { links: [], modes: [], context: [] };
  Object.assign(window, { bridge, asked });
  const record = (list, item, reply = {}) => {
    list.push(item);
    return reply;
  };
  bridge.onopenlink = async ({ url }) => record(asked.links, url);
  bridge.onrequestdisplaymode = async ({ mode }) => record(asked.modes, mode, { mode });
  bridge.onupdatemodelcontext = async ({ content }) => record(asked.context, content[0].text);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${hostContext.containerDimensions?.height ?? height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));

  const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src ${resource._meta.ui.csp.resourceDomains.join(" ")}`;
  frame.srcdoc = resource.text.replace("<head>", `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await initialized;
  await bridge.sendToolInput({ arguments: args });
  window.toolResult = await client.callTool({ name, arguments: args });
  await bridge.sendToolResult(toolResult);
};
