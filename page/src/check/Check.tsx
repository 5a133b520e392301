import { useMemo, useState } from "preact/hooks";
import { useJob, useReply, useSettled } from "../engine/hooks";
import { PuzzleFields } from "../parts/controls";
import { RuleBar } from "../parts/RuleBar";
import type { TabProps } from "../place";
import { AnswerPad } from "./AnswerPad";

export function Check({ place, move }: TabProps) {
  const { puzzle, rules } = place;
  const [answer, setAnswer] = useState("");
  const request = useMemo(() => ({ ...puzzle, rules, answer }), [puzzle, rules, answer]);
  const quick = useReply("check", answer.trim() ? request : undefined);
  // Whether a right answer is also the best may take a search, which must not hold up typing.
  const unsettled = quick.fresh && quick.reply?.needs_search;
  const thorough = useJob("check_with_search", useSettled(unsettled ? request : undefined));
  const checked = thorough.reply ?? quick.reply;
  const usual = useReply("describe_rules", rules).reply?.digit;
  const named = useReply("named_digit", { ...puzzle, rules }).reply;
  return (
    <div class="stack narrow">
      <RuleBar place={place} move={move} />
      <div class="card stack">
        <PuzzleFields
          noDigit={usual ? `${usual}s` : "any digit"}
          value={puzzle}
          onChange={(changed) => move({ puzzle: changed })}
        />
        <AnswerPad
          answer={answer}
          onChange={setAnswer}
          rules={rules}
          digit={named ?? checked?.digit ?? 4}
          checked={checked}
          goal={puzzle.target.split("#")[0]}
          busy={!quick.fresh || Boolean(unsettled && !thorough.reply && !thorough.error)}
          error={quick.error ?? thorough.error}
          prompt="Type or paste an answer, in any spelling: √4, sqrt(4) or LaTeX."
        />
      </div>
    </div>
  );
}
