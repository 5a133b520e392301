import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useJob, useReply } from "../engine/hooks";
import type { Formula, RuleChoice, Solution } from "../engine/protocol";
import { Working } from "../parts/controls";
import { Maths } from "../parts/Maths";
import { Problem } from "../parts/Message";

interface Props {
  solution: Solution;
  answer: Formula;
  rules: RuleChoice;
  hintsAtFirst?: number;
}

/** Gives an answer away only as far as it is asked to: hints, the answer, its steps, the others. */
export function Reveal({ solution, answer, rules, hintsAtFirst = 0 }: Props) {
  const [hintCount, setHintCount] = useState(hintsAtFirst);
  const [shown, setShown] = useState({ answer: false, steps: false, others: false });
  const wanted = hintCount > 0 || shown.steps;
  const { reply, error } = useReply("explain", wanted ? { answer: answer.text, rules } : undefined);
  const hints = reply?.hints.slice(0, hintCount) ?? [];
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollIntoView({ block: "nearest" });
  }, [hints.length]);
  const toggle = (part: keyof typeof shown, label: string) => (
    <button
      type="button"
      aria-expanded={shown[part]}
      onClick={() => setShown({ ...shown, [part]: !shown[part] })}
    >
      {label}
    </button>
  );
  const spent = reply !== undefined && hintCount >= reply.hints.length;
  return (
    <div class="stack reveal">
      <div class="offers">
        <button type="button" aria-disabled={spent} onClick={() => setHintCount(hintCount + 1)}>
          {spent ? "No more hints" : hintCount > 0 ? "Next hint" : "Hint"}
        </button>
        {toggle("answer", "Answer")}
        {toggle("steps", "Steps")}
        {solution.status === "solved" && toggle("others", "Other answers")}
      </div>
      <Problem text={error} />
      <div class="stack" aria-live="polite">
        {hints.length > 0 && (
          <ol ref={list} class="hints" aria-label="Hints">
            {hints.map((hint) => (
              <li key={hint}>{hint}</li>
            ))}
          </ol>
        )}
        {shown.answer && (
          <Wide label="The answer" style="answer">
            <Maths formula={answer} shrinks />
            {answer.mathml && <code class="quiet">{answer.text}</code>}
          </Wide>
        )}
      </div>
      {shown.steps && reply && (
        <Wide label="Steps">
          <ol class="steps">
            {reply.steps.map(({ part, value }) => (
              <li key={part.text}>
                <Maths formula={part} /> <span class="value">{value}</span>
              </li>
            ))}
          </ol>
          {reply.steps.length === 0 && <p class="quiet">The answer takes no steps.</p>}
        </Wide>
      )}
      {shown.others && <Others solution={solution} rules={rules} />}
    </div>
  );
}

function Others({ solution: { target, digit }, rules }: Pick<Props, "solution" | "rules">) {
  // On the board the rules are a new object after every move, but the same rules.
  const request = useMemo(
    () => ({ target, digit: `${digit}`, rules }),
    [target, digit, JSON.stringify(rules)],
  );
  const { reply, error, running, stop } = useJob("other_answers", request);
  if (running) return <Working stop={stop}>Looking for other answers…</Working>;
  if (!reply) return <Problem text={error} />;
  return (
    <Wide label="Other answers">
      <ul class="others">
        {reply.answers.map((other) => (
          <li key={other.text}>
            <Maths formula={other} />
          </li>
        ))}
      </ul>
      <p class="quiet">{reply.note}</p>
    </Wide>
  );
}

/** Formulas can be wider than a phone, and then scroll. */
function Wide(props: { label: string; style?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
    <figure class={`wide ${props.style ?? ""}`} aria-label={props.label} tabIndex={0}>
      {props.children}
    </figure>
  );
}
