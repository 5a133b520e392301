// The script of a worker: it runs one call of the engine at a time.

import * as engine from "../../generated/engine";
import type { Call, Message } from "./protocol";

const send = (message: Message) => postMessage(message);

// The engine calls this while it searches.
Object.assign(globalThis, {
  sendUpdate: (update: engine.Update) => send({ kind: "update", update }),
});

addEventListener("message", async ({ data }: MessageEvent<Call>) => {
  try {
    await engine.default({ module_or_path: data.module });
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every export is wanted
    const method = engine[data.method] as (request: unknown) => unknown;
    send({ kind: "reply", reply: method(data.request) });
  } catch (thrown) {
    // The engine throws a string to refuse its input. Anything else is a fault in it.
    send(typeof thrown === "string" ? { kind: "refusal", reason: thrown } : { kind: "failure" });
  }
});
