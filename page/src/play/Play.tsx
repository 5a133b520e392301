import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useReply } from "../engine/hooks";
import { readFiles, save } from "../files";
import { CopyLink, FileButton } from "../parts/controls";
import { counted, Message, Problem } from "../parts/Message";
import type { Place, TabProps } from "../place";
import { Board } from "./Board";
import { load, replaceUnreadable, useProgress } from "./progress";
import { Round } from "./Round";

export function Play({ place, move }: TabProps) {
  const { saved, unkept, unreadable } = useProgress();
  const request = saved === undefined ? undefined : { saved, ...place.play };
  const { reply: board, error, fresh } = useReply("board", request);
  const top = useRef<HTMLDivElement>(null);
  const go = (name: string, target?: number) =>
    move({ play: { board: name, target: `${target ?? ""}` } });
  // Where the link names no target the engine picks one, which must stay once it is solved.
  useLayoutEffect(() => {
    if (fresh && board && !place.play.target) go(board.name, board.current.target);
  }, [fresh, board]);
  return (
    <div class="stack" ref={top}>
      {unkept && (
        <p class="notice" role="alert">
          This browser won't store your progress: storage is full or turned off. You can still play.
          Use Save progress before you leave.
        </p>
      )}
      {unreadable && (
        <div class="notice row" role="alert">
          <p>
            The progress stored in this browser can't be read, and is left as it is.{" "}
            <Message text={unreadable} /> Use Save progress to keep what you solve now.
          </p>
          <button type="button" onClick={replaceUnreadable}>
            Replace the stored progress
          </button>
        </div>
      )}
      {error && (
        <>
          <Problem text={error} />
          <button type="button" onClick={() => go(place.play.target ? "" : "4")}>
            Back to the board
          </button>
        </>
      )}
      {board && (
        <div class="columns">
          <Round board={board} onNext={() => go(board.name, board.next)} />
          <div class="stack">
            <Board
              board={board}
              go={go}
              onPick={() => top.current?.scrollIntoView({ block: "start" })}
            />
            <Keeping saved={saved} place={place} />
          </div>
        </div>
      )}
    </div>
  );
}

function Keeping({ saved, place }: { saved: string | undefined; place: Place }) {
  const [result, setResult] = useState<{ said?: string; error?: string }>({});
  const open = async (files: File[]) => {
    try {
      for (const { bytes } of await readFiles(files)) {
        const { better, wrong } = await load(bytes);
        const leftOut = wrong > 0 ? ` Left out ${counted(wrong, "wrong answer")}.` : "";
        setResult({ said: `Loaded ${counted(better, "new or shorter answer")}.${leftOut}` });
      }
    } catch (error) {
      setResult({ error: (error as Error).message });
    }
  };
  return (
    <>
      <div class="row keeping">
        <button
          type="button"
          disabled={!saved}
          onClick={() => save({ name: "tchisla-progress.json", text: saved ?? "" })}
        >
          Save progress
        </button>
        <FileButton label="Load progress" onPick={open} />
        <CopyLink place={place} />
      </div>
      <p class="quiet" role="status">
        {result.said}
      </p>
      <Problem text={result.error} />
    </>
  );
}
