// What the page and its workers say to each other. The types come from the Rust crate.

import type * as engine from "../../generated/engine";

export type * from "../../generated/engine";

type Api = Omit<typeof engine, "default" | "initSync">;
export type Method = keyof Api;
export type Request<M extends Method> = Parameters<Api[M]>[0];
export type Reply<M extends Method> = ReturnType<Api[M]>;

export interface Call {
  module: WebAssembly.Module;
  method: Method;
  request: unknown;
}

export type Message =
  | { kind: "update"; update: engine.Update }
  | { kind: "reply"; reply: unknown }
  | { kind: "refusal"; reason: string }
  | { kind: "failure" };
