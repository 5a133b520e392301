import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useJob, useReply } from "../engine/hooks";
import type { RuleChoice, Solution, SolveRequest } from "../engine/protocol";
import { Pager, PuzzleFields, Working } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Maths } from "../parts/Maths";
import { counted, Message, Problem } from "../parts/Message";
import { RuleBar } from "../parts/RuleBar";
import type { PuzzleText, TabProps } from "../place";
import { Reveal } from "./Reveal";

const EXAMPLES: [string, PuzzleText][] = [
  ["100 from 2s", { target: "100", digit: "2" }],
  ["2027 from each digit", { target: "2027", digit: "" }],
  ["1 to 50 from 7s", { target: "1-50", digit: "7" }],
  ["22/7 from 3s", { target: "22/7", digit: "3" }],
];

export function Solve({ place, move, arrivals }: TabProps & { arrivals: number }) {
  const { puzzle, rules } = place;
  const [asked, setAsked] = useState<SolveRequest | undefined>(undefined);
  const [showAnswers, setShowAnswers] = useState(false);
  const start = (text: PuzzleText) => {
    setAsked({ ...text, rules, from: 0 });
    setShowAnswers(false);
  };
  // A link to a puzzle solves it, and so do new rules, unless that is what is on show.
  useLayoutEffect(() => {
    const shown =
      asked?.target === puzzle.target && asked.digit === puzzle.digit && asked.rules === rules;
    if (place.tab === "solve" && puzzle.target && !shown) start(puzzle);
  }, [arrivals, rules]);
  const job = useJob("solve", asked);
  const { span, solutions = [] } = job.update ?? {};
  const usual = useReply("describe_rules", rules).reply?.digit;
  const [only] = span?.total === 1 ? solutions : [];
  return (
    <div class="stack narrow">
      <RuleBar place={place} move={move} />
      <form
        class="card ask"
        onSubmit={(event) => {
          event.preventDefault();
          start(puzzle);
        }}
      >
        <PuzzleFields
          noDigit={usual ? `${usual}s` : "each digit"}
          value={puzzle}
          onChange={(changed) => move({ puzzle: changed })}
        />
        <button type="submit" class="primary">
          Solve
        </button>
      </form>
      {!asked && (
        <div class="row examples">
          {EXAMPLES.map(([label, example]) => (
            <button
              key={label}
              type="button"
              onClick={() => {
                move({ puzzle: example });
                start(example);
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <Problem text={job.error} />
      {job.running && <Working stop={job.stop}>Searching…</Working>}
      {asked && only && (
        <div class="card stack solution" data-status={only.status}>
          <div class="goal" role="status">
            <h2 class={only.target.length > 8 ? "long" : undefined}>
              <strong>{only.target}</strong> from {only.digit}s
            </h2>
            <p class="count">{standing(only, job.running)}</p>
          </div>
          <Details solution={only} rules={asked.rules} running={job.running} />
        </div>
      )}
      {asked && span && !only && (
        <div class="card solutions">
          <div class="row spread">
            <label class="row">
              <input
                type="checkbox"
                checked={showAnswers}
                onChange={(event) => setShowAnswers(event.currentTarget.checked)}
              />
              Show answers
            </label>
            {span.total > solutions.length ? (
              <Pager of="puzzles" span={span} onTurn={(from) => setAsked({ ...asked, from })}>
                {span.from + 1}–{span.from + solutions.length} of {span.total.toLocaleString("en")}
              </Pager>
            ) : (
              <p class="quiet" role="status">
                {counted(span.total, "puzzle")}
              </p>
            )}
          </div>
          {solutions.map((solution, at) => (
            <Line
              key={`${at} ${solution.target} ${solution.digit}`}
              solution={solution}
              rules={asked.rules}
              running={job.running}
              showAnswer={showAnswers}
            />
          ))}
        </div>
      )}
    </div>
  );
}

interface Props {
  solution: Solution;
  rules: RuleChoice;
  running: boolean;
}

function standing({ status, count }: Solution, running: boolean): string {
  if (count !== undefined) {
    return `${counted(count, "digit")}${status === "solved" ? "" : ", the best so far"}`;
  }
  if (status === "searching") return running ? "…" : "Stopped";
  return status === "none" ? "No answer" : "None found";
}

function Line({ showAnswer, ...props }: Props & { showAnswer: boolean }) {
  const { solution } = props;
  const [open, setOpen] = useState(false);
  return (
    <details
      class="solution"
      data-status={solution.status}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <span class="puzzle">
          <strong>{solution.target}</strong> from {solution.digit}s
        </span>
        <span class="count">{standing(solution, props.running)}</span>
        <Icon name="down" />
        {showAnswer && solution.answer && <Maths formula={solution.answer} />}
      </summary>
      <div class="stack">{open && <Details {...props} />}</div>
    </details>
  );
}

function Details({ solution, rules, running }: Props) {
  const stopped = solution.status === "searching" && !running;
  const notes = [...(stopped ? ["The search was stopped."] : []), ...solution.notes];
  return (
    <>
      {notes.length > 0 && (
        <p class="quiet">
          <Message text={notes.join(" ")} />
        </p>
      )}
      {solution.answer && <Reveal solution={solution} answer={solution.answer} rules={rules} />}
      {solution.status === "none" && <Advice solution={solution} rules={rules} />}
    </>
  );
}

/** Which wider rules would give an answer. */
function Advice({ solution: { target, digit }, rules }: Omit<Props, "running">) {
  const request = useMemo(() => ({ target, digit: `${digit}`, rules }), [target, digit, rules]);
  const { reply, error } = useJob("advise", request);
  return <p class="quiet">{reply ?? error}</p>;
}
