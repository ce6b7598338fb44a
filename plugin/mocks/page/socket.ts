/** The page's end of the line to the server's folder. Each message is a line of JSON, then any bytes. */

export type Body = string | ArrayBuffer;

interface Head {
  id?: number;
  result?: unknown;
  error?: string;
  /** The path of a file that changed, in a message that answers nothing. */
  changed?: string;
}

const socket = new WebSocket(new URL("files", location.href.replace("http", "ws")));
const opened = new Promise((resolve) => (socket.onopen = resolve));
const waiting = new Map<number, (head: Head, body: ArrayBuffer) => void>();
const encoder = new TextEncoder();
let lastId = 0;
let hear: (path: string) => void = () => {};

socket.binaryType = "arraybuffer";
socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
  const end = new Uint8Array(data).indexOf(10);
  const head = JSON.parse(new TextDecoder().decode(data.slice(0, end))) as Head;
  if (head.changed) hear(head.changed);
  else waiting.get(head.id ?? 0)?.(head, data.slice(end + 1));
};
socket.onclose = () => waiting.forEach((answer) => answer({ error: "The server has stopped" }, new ArrayBuffer(0)));

export function onChange(listener: (path: string) => void): void {
  hear = listener;
}

/** Gives the operation's result, or for a read, the file's bytes. */
export async function call<T>(operation: string, path: string, body: Body = ""): Promise<T> {
  await opened;
  if (socket.readyState !== WebSocket.OPEN) throw new Error("The server has stopped");
  const id = ++lastId;
  const head = encoder.encode(`${JSON.stringify({ id, operation, path })}\n`);
  const bytes = typeof body === "string" ? encoder.encode(body) : new Uint8Array(body);
  const message = new Uint8Array(head.length + bytes.length);
  message.set(head);
  message.set(bytes, head.length);
  socket.send(message);
  return new Promise((resolve, reject) => {
    waiting.set(id, (answer, content) => {
      waiting.delete(id);
      if (answer.error) reject(new Error(answer.error));
      else resolve(("result" in answer ? answer.result : content) as T);
    });
  });
}
