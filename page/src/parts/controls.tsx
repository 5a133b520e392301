// Small controls that several parts share.

import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { linkTo, type Place, type PuzzleText } from "../place";
import { Icon } from "./Icon";

export const DIGITS = [..."123456789"];

/** Keeps a phone from mending what is typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  spellcheck: false,
} as const;

interface Bound<T> {
  value: T;
  onChange(value: T): void;
}

/** One of a few, as a row of buttons. */
export function Choice<T extends string>(
  props: Bound<NoInfer<T>> & { label: string; options: [value: T, label: string][] },
) {
  const group = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, label]) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}

export function TextField(props: Bound<string> & { label: string; hint?: string }) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        {...VERBATIM}
        value={props.value}
        placeholder={props.hint}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** `none` is what to call the choice of no digit. */
export function DigitSelect({ value, onChange, none }: Bound<string> & { none: string }) {
  return (
    <select
      aria-label="Digit"
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">{none}</option>
      {DIGITS.map((digit) => (
        <option key={digit} value={digit}>
          {digit}s
        </option>
      ))}
    </select>
  );
}

/** "Make … from …", to fill in. */
export function PuzzleFields(props: Bound<PuzzleText> & { noDigit: string }) {
  const { value, onChange } = props;
  return (
    <div class="sentence">
      <span aria-hidden="true">Make</span>
      <input
        {...VERBATIM}
        aria-label="Target"
        placeholder="target"
        value={value.target}
        onInput={(event) => onChange({ ...value, target: event.currentTarget.value })}
      />
      <div class="row">
        <span aria-hidden="true">from</span>
        <DigitSelect
          none={props.noDigit}
          value={value.digit}
          onChange={(digit) => onChange({ ...value, digit })}
        />
      </div>
    </div>
  );
}

interface PagerProps {
  /** What is paged through, for the buttons' names. */
  of: string;
  span: { earlier: number | undefined; later: number | undefined };
  onTurn(first: number): void;
  children: ComponentChildren;
}

export function Pager({ of, span, onTurn, children }: PagerProps) {
  const turn = (label: string, icon: "left" | "right", first: number | undefined) => (
    <button
      type="button"
      class="plain"
      aria-label={`${label} ${of}`}
      aria-disabled={first === undefined}
      onClick={() => first !== undefined && onTurn(first)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="row pager">
      {turn("Earlier", "left", span.earlier)}
      <span aria-live="polite">{children}</span>
      {turn("Later", "right", span.later)}
    </div>
  );
}

/** Says that work goes on, and offers to stop it. */
export function Working({ stop, children }: { stop(): void; children: ComponentChildren }) {
  return (
    <div class="working">
      <span class="spinner" />
      <span role="status">{children}</span>
      <button type="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

export function CopyLink({ place }: { place: Place }) {
  const link = new URL(linkTo(place), location.href).href;
  const [copied, setCopied] = useState(false);
  useEffect(() => setCopied(false), [link]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      prompt("Copy this link:", link);
    }
  };
  return (
    <button type="button" class="plain" onClick={copy} aria-live="polite">
      <Icon name={copied ? "tick" : "link"} />
      {copied ? "Copied" : "Copy link"}
    </button>
  );
}

/** A button that opens the browser's choice of files. */
export function FileButton(props: { label: string; many?: boolean; onPick(files: File[]): void }) {
  return (
    <label class="button">
      <input
        type="file"
        multiple={props.many}
        onChange={({ currentTarget: input }) => {
          const files = [...(input.files ?? [])];
          // Otherwise choosing the same file again would be no change.
          input.value = "";
          if (files.length > 0) props.onPick(files);
        }}
      />
      {props.label}
    </label>
  );
}
