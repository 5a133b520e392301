// The engine's replies as the state of a component.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, prepareForWork, work } from "./client";
import type { Method, Reply, Request, Update } from "./protocol";

interface Result<M extends Method> {
  reply?: Reply<M>;
  error?: string;
}

/** The reply to a quick request. The last one stays, with `fresh` false, until the next comes. */
export function useReply<M extends Method>(method: M, request: Request<M> | undefined) {
  const key = JSON.stringify(request);
  const [state, setState] = useState<Result<M> & { key?: string }>({});
  useLayoutEffect(() => {
    if (!request) return setState({});
    const controller = new AbortController();
    const show = (result: Result<M>) => controller.signal.aborted || setState({ ...result, key });
    ask(method, request, controller.signal).then(
      (reply) => show({ reply }),
      (error: Error) => show({ error: error.message }),
    );
    return () => controller.abort();
  }, [method, key]);
  return { reply: state.reply, error: state.error, fresh: state.key === key };
}

interface Job<M extends Method> extends Result<M> {
  update?: Update;
  running: boolean;
  stop(): void;
}

/** Long work that can be stopped. It starts again whenever `request` is another object. */
export function useJob<M extends Method>(method: M, request: Request<M> | undefined): Job<M> {
  type State = Omit<Job<M>, "stop"> & { request?: Request<M> };
  const initial: State = { request, running: request !== undefined };
  const [state, setState] = useState(initial);
  const current = useRef<AbortController | undefined>(undefined);
  useLayoutEffect(() => {
    setState(initial);
    if (!request) return;
    const controller = new AbortController();
    current.current = controller;
    const change = (part: Partial<State>) =>
      controller.signal.aborted || setState((old) => ({ ...old, ...part }));
    work(method, request, controller.signal, (update) => change({ update })).then(
      (reply) => change({ reply, running: false }),
      (error: Error) => change({ error: error.message, running: false }),
    );
    return () => controller.abort();
  }, [method, request]);
  useEffect(prepareForWork, []);
  const stop = () => {
    current.current?.abort();
    setState((old) => ({ ...old, running: false }));
  };
  return { ...(state.request === request ? state : initial), stop };
}

/** The value, once it has stayed the same for a moment; until then, nothing. */
export function useSettled<T>(value: T): T | undefined {
  const [settled, setSettled] = useState<T | undefined>(undefined);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled === value ? settled : undefined;
}
