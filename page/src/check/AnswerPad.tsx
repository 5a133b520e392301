import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useReply } from "../engine/hooks";
import type { Checked, RuleChoice } from "../engine/protocol";
import { VERBATIM } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Maths } from "../parts/Maths";
import { counted, Message } from "../parts/Message";
import { Keypad } from "./Keypad";

interface Props {
  answer: string;
  onChange(answer: string): void;
  onEnter?(): void;
  rules: RuleChoice;
  digit: number;
  checked: Checked | undefined;
  error: string | undefined;
  /** Whether the verdict on show may still change. */
  busy: boolean;
  /** What to say while there is no answer. */
  prompt: string;
  /** The target, to show while there is no answer. */
  goal?: string;
}

/** An answer as typed and as typeset, with its verdict and a keypad. */
export function AnswerPad({ answer, checked, error, digit, ...props }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const backdrop = useRef<HTMLDivElement>(null);
  const [ownKeyboard, setOwnKeyboard] = useState(false);
  const rows = useReply("describe_rules", props.rules).reply?.keys ?? [];
  const align = () => backdrop.current?.scrollTo(field.current?.scrollLeft ?? 0, 0);
  useLayoutEffect(align);
  const fault = checked?.fault && answer.startsWith(checked.fault.before) && checked.fault;
  return (
    <form
      class="pad"
      data-tone={checked?.tone}
      onSubmit={(event) => {
        event.preventDefault();
        props.onEnter?.();
      }}
    >
      <label for={id}>
        <Display checked={checked} goal={answer ? undefined : props.goal} />
      </label>
      <div class="entry">
        <div class="backdrop" ref={backdrop} aria-hidden="true">
          {fault && (
            <>
              {fault.before}
              <mark>{fault.marked || " "}</mark>
              {answer.slice(fault.before.length + fault.marked.length)}
            </>
          )}
        </div>
        <input
          {...VERBATIM}
          ref={field}
          id={id}
          aria-label="Answer"
          aria-invalid={Boolean(fault)}
          placeholder="Your answer"
          inputMode={ownKeyboard ? "text" : "none"}
          value={answer}
          onInput={(event) => props.onChange(event.currentTarget.value)}
          onScroll={align}
        />
        <button
          type="button"
          class="plain"
          aria-label="Use the device's keyboard"
          aria-pressed={ownKeyboard}
          onClick={() => {
            setOwnKeyboard(!ownKeyboard);
            setTimeout(() => field.current?.focus());
          }}
        >
          <Icon name="keyboard" />
        </button>
      </div>
      <div
        class="verdict"
        role="status"
        aria-busy={props.busy}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: long notes scroll, by keyboard too
        tabIndex={0}
        data-verdict={checked?.verdict}
      >
        {error ? (
          <p class="problem">
            <Message text={error} />
          </p>
        ) : checked ? (
          <Verdict checked={checked} />
        ) : (
          <p class="quiet">{props.prompt}</p>
        )}
      </div>
      <Keypad rows={rows} digit={digit} field={field} />
    </form>
  );
}

/** The typeset answer, made smaller until it fits, so that the keys below never move. */
function Display({ checked, goal }: Pick<Props, "checked" | "goal">) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [inner, outer] = [line.current, line.current?.parentElement];
    if (!inner?.offsetWidth || !outer) return;
    const fit = Math.min(
      outer.clientWidth / inner.offsetWidth,
      outer.clientHeight / inner.offsetHeight,
    );
    inner.style.scale = `${Math.max(Math.min(fit, 1), 0.3)}`;
  }, [checked, goal]);
  const value = checked?.value;
  return (
    <div class="display">
      <div ref={line}>
        {checked?.formula && <Maths formula={checked.formula} />}
        {goal !== undefined && !checked && (
          <span class="value" aria-hidden="true">
            <span class="blank">?</span>
            {goal && ` = ${goal}`}
          </span>
        )}
        {value && <span class="value">{value}</span>}
      </div>
    </div>
  );
}

function Verdict({ checked }: { checked: Checked }) {
  const icon = ({ best: "star", right: "tick", wrong: "cross", open: undefined } as const)[
    checked.tone
  ];
  return (
    <>
      <p class="headline">
        {icon && <Icon name={icon} />}
        <strong>{checked.headline}</strong>
        {checked.count !== undefined && (
          <span class="count">{counted(checked.count, "digit")}</span>
        )}
      </p>
      <p class="quiet">
        <Message text={checked.notes.join(" ")} />
      </p>
    </>
  );
}
