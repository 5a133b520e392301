import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { AnswerPad } from "../check/AnswerPad";
import { useJob, useReply } from "../engine/hooks";
import type { BoardView } from "../engine/protocol";
import { Icon } from "../parts/Icon";
import { counted, Problem } from "../parts/Message";
import { Reveal } from "../solve/Reveal";
import { record } from "./progress";

/** The target being played. */
export function Round({ board, onNext }: { board: BoardView; onNext(): void }) {
  const { current, rules, digit } = board;
  const [typed, setTyped] = useState({ target: "", answer: "" });
  const [helped, setHelped] = useState("");
  const [failure, setFailure] = useState<string | undefined>(undefined);
  const id = `${board.name} ${current.target}`;
  const answer = typed.target === id ? typed.answer : (current.answer ?? "");
  const puzzle = { target: `${current.target}`, digit: `${digit}`, rules };
  const check = useReply("check", answer.trim() ? { ...puzzle, answer } : undefined);
  const right = check.fresh && (check.reply?.tone === "best" || check.reply?.tone === "right");
  useLayoutEffect(() => {
    setFailure(undefined);
    if (!right || typed.target !== id) return;
    record({ board: board.name, target: current.target, answer }).catch((error: Error) =>
      setFailure(error.message),
    );
  }, [right, answer]);
  const search = useMemo(() => (helped === id ? { ...puzzle, from: 0 } : undefined), [helped, id]);
  const help = useJob("solve", search);
  const solution = help.update?.solutions[0];
  return (
    <div class="card stack round">
      <div class="goal">
        <h2 aria-live="polite">
          Make <strong>{current.target}</strong> from {board.ingredients}
        </h2>
        <p class="quiet">
          {current.record === undefined
            ? "Use exactly four"
            : `Record: ${counted(current.record, "digit")}`}
          {current.record !== undefined && current.count && ` · Your best: ${current.count}`}
        </p>
      </div>
      <AnswerPad
        answer={answer}
        onChange={(changed) => setTyped({ target: id, answer: changed })}
        onEnter={() => right && onNext()}
        rules={rules}
        digit={digit}
        checked={check.reply}
        busy={!check.fresh}
        error={check.error ?? failure}
        prompt={board.prompt}
        goal={`${current.target}`}
      />
      <div class="row spread">
        <button type="button" aria-expanded={!!search} onClick={() => setHelped(search ? "" : id)}>
          {search ? "Hide hints" : "Hint"}
        </button>
        <button type="button" class={current.count ? "primary" : undefined} onClick={onNext}>
          {current.count ? "Next" : "Skip"}
          <Icon name="right" />
        </button>
      </div>
      {help.running && <span class="spinner" />}
      <Problem text={help.error} />
      {!help.running && solution?.answer && (
        <Reveal solution={solution} answer={solution.answer} rules={rules} hintsAtFirst={1} />
      )}
    </div>
  );
}
