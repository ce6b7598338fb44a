/** Serves the host page, the built plugin and one folder, to this computer alone. */

import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { WebSocketServer, type WebSocket } from "ws";
import { Folder } from "./folder";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
};
const FILES: Record<string, string> = {
  "index.html": here("page/index.html"),
  "theme.css": here("page/theme.css"),
  "main.js": here("../../dist/main.js"),
  "styles.css": here("../../dist/styles.css"),
  "manifest.json": here("../../dist/manifest.json"),
};
/** The page can reach nothing but this server, so the plugin is always tried offline. */
const OFFLINE = "default-src 'self' blob: data: 'unsafe-eval' 'unsafe-inline'";

export interface Host {
  address: string;
  folder: Folder;
  close(): void;
}

let script: Promise<string> | undefined;

async function pageScript(): Promise<string> {
  const built = await build({ entryPoints: [here("page/start.ts")], bundle: true, write: false });
  return built.outputFiles[0]?.text ?? "";
}

/** Each message is a line of JSON, then any bytes. A request for each would be far slower than Obsidian. */
function send(socket: WebSocket, head: object, body: Buffer = Buffer.alloc(0)): void {
  socket.send(Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), body]));
}

async function perform(folder: Folder, socket: WebSocket, message: Buffer): Promise<void> {
  const end = message.indexOf("\n");
  const head = message.toString("utf8", 0, end);
  const { id, operation, path } = JSON.parse(head) as { id: number; operation: string; path: string };
  try {
    const result = await folder.perform(operation, path, message.subarray(end + 1));
    if (Buffer.isBuffer(result)) send(socket, { id }, result);
    else send(socket, { id, result: result ?? null });
  } catch (error) {
    send(socket, { id, error: (error as Error).message });
  }
}

export async function serve(root: string): Promise<Host> {
  const folder = new Folder(root, (changed) => {
    for (const socket of sockets.clients) send(socket, { changed });
  });
  // Other pages in the same browser can't guess this, so can't reach the folder.
  const prefix = `/${randomUUID()}/`;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "", "http://127.0.0.1");
    if (!url.pathname.startsWith(prefix)) return void response.writeHead(404).end();
    const name = url.pathname.slice(prefix.length) || "index.html";
    if (name === "name") {
      response.end(basename(folder.root));
    } else {
      const body = await (name === "host.js" ? (script ??= pageScript()) : readFile(FILES[name] ?? ""));
      const type = `${TYPES[extname(name)] ?? "application/json"}; charset=utf-8`;
      response.writeHead(200, { "Content-Type": type, "Content-Security-Policy": OFFLINE }).end(body);
    }
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: Error) => response.writeHead(500).end(error.message));
  });
  const sockets = new WebSocketServer({ server, path: `${prefix}files`, maxPayload: 0 });
  sockets.on("connection", (socket) => socket.on("message", (message: Buffer) => void perform(folder, socket, message)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}`,
    folder,
    close() {
      folder.close();
      for (const socket of sockets.clients) socket.terminate();
      server.close();
      server.closeAllConnections();
    },
  };
}
