// Keeps a player's progress. The page holds it as the text of a saved file, which only the engine
// reads and writes; a worker that fails takes none of it along.

import { useLayoutEffect, useState } from "preact/hooks";
import { ask, Refusal } from "../engine/client";
import type { Attempt, Merged } from "../engine/protocol";

const KEY = "tchisla.progress";

interface Progress {
  /** Absent until what the browser kept has been read. */
  saved?: string;
  /** The browser refuses storage, or it is full. */
  unkept?: boolean;
  /** Why what the browser kept can't be read. It is then never written over unasked. */
  unreadable?: string;
}

let progress: Progress = {};
let show: (progress: Progress) => void = () => {};
/** The stored text that `progress.saved` is known to include. */
let included: string | null = null;
let queue: Promise<unknown> = Promise.resolve();

function set(part: Progress) {
  progress = { ...progress, ...part };
  show(progress);
}

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    set({ unkept: true });
    return null;
  }
}

function store(saved: string) {
  try {
    localStorage.setItem(KEY, saved);
    included = saved;
    set({ saved, unkept: false, unreadable: undefined });
  } catch {
    set({ saved, unkept: true });
  }
}

/** Takes in what an earlier visit or another tab has stored, then runs `step`, one at a time. */
function afterCatchingUp<T>(step: (saved: string) => Promise<T>): Promise<T> {
  const done = queue.then(async () => {
    const text = stored();
    let saved = progress.saved ?? "";
    try {
      if (text && text !== included) {
        ({ saved } = await ask("merge_progress", { saved, other: new TextEncoder().encode(text) }));
      }
      included = text;
      set({ saved, unreadable: undefined });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      set({ saved, unreadable: error.message });
    }
    return step(saved);
  });
  queue = done.catch(() => undefined);
  return done;
}

function keep(saved: string) {
  if (progress.unreadable) set({ saved });
  else store(saved);
}

/** Remembers an answer, if it is right and the player's shortest. */
export const record = (attempt: Attempt) =>
  afterCatchingUp(async (saved) => keep(await ask("record", { saved, attempt })));

/** Adds the answers of a saved file to the player's own. */
export const load = (other: Uint8Array): Promise<Merged> =>
  afterCatchingUp(async (saved) => {
    const merged = await ask("merge_progress", { saved, other });
    keep(merged.saved);
    return merged;
  });

export const replaceUnreadable = () => store(progress.saved ?? "");

export function useProgress(): Progress {
  const [state, setState] = useState(progress);
  useLayoutEffect(() => {
    show = setState;
    // If the engine fails here the board opens as it is, and the next change catches up again.
    const catchUp = () =>
      afterCatchingUp(async () => {}).catch(() => set({ saved: progress.saved ?? "" }));
    catchUp();
    addEventListener("storage", catchUp);
    return () => removeEventListener("storage", catchUp);
  }, []);
  return state;
}
