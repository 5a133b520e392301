// Runs the engine in workers, so that nothing it does can freeze or break the page.

import type { Call, Message, Method, Reply, Request, Update } from "./protocol";

declare const WORKER_SCRIPT: string;

const FAILED =
  "The engine failed on that, perhaps for lack of memory. Nothing is lost, and you can carry on.";
const UNSUPPORTED =
  "The engine can't start in this browser. It needs a recent one, with WebAssembly allowed.";

/** The engine turned the input down. Any other error is a failure of the engine itself. */
export class Refusal extends Error {}

async function compile(): Promise<WebAssembly.Module> {
  const packed = atob(document.getElementById("engine")?.textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile().catch(() => undefined);
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

async function call<M extends Method>(
  worker: Worker,
  method: M,
  request: Request<M>,
  onUpdate?: (update: Update) => void,
): Promise<Reply<M>> {
  const module = await compiled;
  if (!module) throw new Error(UNSUPPORTED);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === "update") onUpdate?.(data.update);
      else if (data.kind === "reply") resolve(data.reply as Reply<M>);
      else reject(data.kind === "refusal" ? new Refusal(data.reason) : new Error(FAILED));
    };
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      reject(new Error(FAILED));
    };
    worker.postMessage({ module, method, request } satisfies Call);
  });
}

let standing = new Worker(script);
let queue: Promise<unknown> = Promise.resolve();

/** Asks something quick of the standing worker. A call aborted before its turn is skipped. */
export function ask<M extends Method>(
  method: M,
  request: Request<M>,
  signal?: AbortSignal,
): Promise<Reply<M>> {
  const reply = queue.then(() => {
    signal?.throwIfAborted();
    return call(standing, method, request).catch((error) => {
      if (!(error instanceof Refusal)) {
        standing.terminate();
        standing = new Worker(script);
      }
      throw error;
    });
  });
  queue = reply.catch(() => undefined);
  return reply;
}

/** A worker for the next long job, started ahead of it. */
let spare: Worker | undefined;

export function prepareForWork() {
  spare ??= new Worker(script);
}

/**
 * Runs something that may take long in a worker of its own. A page opened from a disk shares no
 * memory with its workers, so to stop a search is to end its worker; that also frees its memory.
 */
export function work<M extends Method>(
  method: M,
  request: Request<M>,
  signal: AbortSignal,
  onUpdate?: (update: Update) => void,
): Promise<Reply<M>> {
  const worker = spare ?? new Worker(script);
  spare = undefined;
  signal.addEventListener("abort", () => worker.terminate());
  return call(worker, method, request, onUpdate).finally(() => {
    worker.terminate();
    prepareForWork();
  });
}
