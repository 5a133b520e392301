import { useLayoutEffect, useState } from "preact/hooks";
import { useJob, useReply } from "../engine/hooks";
import type { Document, QuizRequest, RuleChoice } from "../engine/protocol";
import { Choice, DigitSelect, TextField, Working } from "../parts/controls";
import { Problem } from "../parts/Message";
import { Paper } from "./Paper";

interface Props {
  rules: RuleChoice;
  onKey(key: Document | undefined): void;
}

export function Worksheet({ rules, onKey }: Props) {
  const [form, setForm] = useState({
    title: "",
    target: "1-100",
    digit: "4",
    questions: "12",
    difficulty: "",
    seed: "",
  });
  const [asked, setAsked] = useState<QuizRequest | undefined>(undefined);
  const [side, setSide] = useState<"sheet" | "key">("sheet");
  const view = useReply("describe_rules", rules).reply;
  const job = useJob("make_quiz", asked);
  const quiz = job.reply;
  useLayoutEffect(() => onKey(quiz?.key_table), [quiz]);
  const bound = (name: keyof typeof form) => ({
    value: form[name],
    onChange: (value: string) => setForm({ ...form, [name]: value }),
  });
  return (
    <div class="stack">
      <form
        class="card stack narrow"
        onSubmit={(event) => {
          event.preventDefault();
          const difficulty = view?.count ? "" : form.difficulty;
          const seed = form.seed.trim() || `${Math.floor(Math.random() * 1e6)}`;
          setAsked({ ...form, rules, difficulty, seed });
        }}
      >
        <div class="fields">
          <TextField label="Title" hint="optional" {...bound("title")} />
          <TextField label="Seed" hint="random" {...bound("seed")} />
        </div>
        <div class="fields">
          <TextField label="Targets" hint="1-100" {...bound("target")} />
          <div class="field">
            <span aria-hidden="true">Digit</span>
            <DigitSelect none={view?.digit ? `${view.digit}s` : "mixed"} {...bound("digit")} />
          </div>
          <TextField label="Questions" hint="all" {...bound("questions")} />
          {!view?.count && (
            <TextField label="Digits needed" hint="any, or 3-5" {...bound("difficulty")} />
          )}
        </div>
        <button type="submit" class="primary">
          {quiz ? "Make another" : "Make the worksheet"}
        </button>
      </form>
      <Problem text={job.error} />
      {job.running && <Working stop={job.stop}>Choosing the questions…</Working>}
      {quiz && (
        <Paper
          label={side === "sheet" ? "Worksheet" : "Answer key"}
          paper={quiz[side]}
          also={[
            side === "sheet"
              ? ["Save as text", quiz.sheet_text]
              : ["Save for grading", quiz.key_table],
          ]}
        >
          <Choice
            label="Paper"
            options={[
              ["sheet", "Worksheet"],
              ["key", "Answer key"],
            ]}
            value={side}
            onChange={setSide}
          />
        </Paper>
      )}
    </div>
  );
}
