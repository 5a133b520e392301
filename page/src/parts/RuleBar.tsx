import { useId, useRef, useState } from "preact/hooks";
import { useReply } from "../engine/hooks";
import type { FeatureView, RuleChoice } from "../engine/protocol";
import { STANDARD_RULES, type TabProps } from "../place";
import { Choice, CopyLink, TextField } from "./controls";
import { Icon } from "./Icon";
import { Problem } from "./Message";

/** The rules by name, a panel to change them, and the link to this place. */
export function RuleBar({ place, move }: TabProps) {
  const { rules } = place;
  const { reply: view, error } = useReply("describe_rules", rules);
  // The switches stay in view while the count is being mistyped.
  const features = useReply("describe_rules", { ...rules, count: "" }).reply?.features;
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const close = () => {
    setOpen(false);
    opener.current?.focus();
  };
  const panel = useId();
  const change = (part: Partial<RuleChoice>) => move({ rules: { ...rules, ...part } });
  const toggle = ({ word, standard }: FeatureView, allowed: boolean) => {
    const set = (words: string[], member: boolean) =>
      words.filter((other) => other !== word).concat(member ? [word] : []);
    change({
      allow: set(rules.allow, allowed && !standard),
      forbid: set(rules.forbid, !allowed && standard),
    });
  };
  return (
    <div class="rule-bar">
      <div class="row spread">
        <button
          type="button"
          class="plain"
          ref={opener}
          aria-expanded={open}
          aria-controls={panel}
          onClick={() => setOpen(!open)}
        >
          Rules: <strong>{view?.name}</strong>
          <Icon name="down" />
        </button>
        <CopyLink place={place} />
      </div>
      <div class="card stack rules" id={panel} hidden={!open}>
        <div class="row spread end">
          <Choice<string>
            label="Rules to start from"
            options={[
              ["tchisla", "Tchisla"],
              ["four-fours", "Four fours"],
            ]}
            value={rules.preset}
            onChange={(preset) => change({ ...STANDARD_RULES, preset })}
          />
          <TextField
            label="Exact number of digits"
            hint={view?.count ? `${view.count}` : "as few as possible"}
            value={rules.count}
            onChange={(count) => change({ count })}
          />
        </div>
        <fieldset class="features">
          <legend>An answer may use</legend>
          {features?.map((feature) => (
            <label key={feature.word}>
              <input
                type="checkbox"
                checked={
                  rules.allow.includes(feature.word) ||
                  (feature.standard && !rules.forbid.includes(feature.word))
                }
                onChange={(event) => toggle(feature, event.currentTarget.checked)}
              />
              <span>{feature.name}</span>
              <span class="quiet" aria-hidden="true">
                {feature.sample}
              </span>
            </label>
          ))}
        </fieldset>
        <div class="row spread">
          <button type="button" onClick={() => change(STANDARD_RULES)}>
            Reset the rules
          </button>
          <button type="button" class="primary" onClick={close}>
            Done
          </button>
        </div>
      </div>
      {open && <Problem text={error} />}
    </div>
  );
}
