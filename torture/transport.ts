import { connect, type Socket } from 'node:net';

/** As much of a `Response` as the client reads, once all of one has come. */
function parseResponse(received: string) {
  const headEnd = received.indexOf('\r\n\r\n');
  if (headEnd < 0) return undefined;
  const head = received.slice(0, headEnd + 2);
  const get = (name: string) => {
    const start = head.indexOf(`\r\n${name}: `);
    return start < 0 ? null : head.slice(start + name.length + 4, head.indexOf('\r', start + 1));
  };
  const body = received.slice(headEnd + 4);
  if (body.length < Number(get('content-length'))) return undefined;
  const status = Number(head.slice(9, 12));
  const headers = { get, has: (name: string) => get(name) !== null };
  return { status, ok: status < 300, headers, text: async () => body } as Response;
}

function formatRequest(url: string, { method, headers = {}, body }: RequestInit) {
  let head = `${method} ${url.slice(url.indexOf('/', 'http://'.length))} HTTP/1.1\r\nhost: torture`;
  for (const [name, value] of Object.entries(headers)) head += `\r\n${name}: ${value}`;
  const text = body instanceof ArrayBuffer ? Buffer.from(body).toString() : String(body ?? '');
  return `${head}\r\ncontent-length: ${text.length}\r\n\r\n${text}`;
}

/**
 * A `fetch` for the client on bare sockets, for ASCII. Node's own would take more of the processor
 * than the servers do. It counts the tries by status, with 0 for no answer.
 */
export function countingTransport(port: number) {
  const idle: Socket[] = [];
  const tries: Record<number, number> = {};

  function takeSocket(): Socket {
    let socket = idle.pop();
    while (socket && !socket.writable) socket = idle.pop();
    socket ??= connect({ host: '127.0.0.1', port, noDelay: true }).on('error', () => {});
    return socket;
  }

  const fetch = (url: string, init: RequestInit) =>
    new Promise<Response>((resolve, reject) => {
      const socket = takeSocket();
      let received = '';
      const abandon = () => socket.destroy();
      const end = (status: number) => {
        tries[status] = (tries[status] ?? 0) + 1;
        socket.off('data', read).off('close', fail);
        init.signal?.removeEventListener('abort', abandon);
      };
      function fail() {
        end(0);
        reject(new Error('The connection closed.'));
      }
      function read(chunk: Buffer) {
        received += chunk.toString('latin1');
        const response = parseResponse(received);
        if (!response) return;
        end(response.status);
        idle.push(socket);
        resolve(response);
      }
      init.signal?.addEventListener('abort', abandon);
      socket.on('data', read).on('close', fail).write(formatRequest(url, init));
    });

  return { tries, fetch };
}
