// Where the user is, and the link that says so. A link carries a puzzle and its rules, no answer.

import { useEffect, useState } from "preact/hooks";
import type { RuleChoice } from "./engine/protocol";

export const TABS = { play: "Play", check: "Check", solve: "Solve", teach: "Teach" };
export type Tab = keyof typeof TABS;

/** A target and a digit as typed; either may be empty. */
export interface PuzzleText {
  target: string;
  digit: string;
}

export interface Place {
  tab: Tab;
  /** The puzzle of Check and Solve, which share it, and the rules, which Teach shares too. */
  puzzle: PuzzleText;
  rules: RuleChoice;
  play: { board: string; target: string };
}

export const STANDARD_RULES: RuleChoice = { preset: "tchisla", count: "", allow: [], forbid: [] };

const START: Place = {
  tab: "play",
  puzzle: { target: "", digit: "" },
  rules: STANDARD_RULES,
  play: { board: "", target: "" },
};

export function linkTo({ tab, puzzle, rules, play }: Place): string {
  const ruleFields = {
    rules: rules.preset === STANDARD_RULES.preset ? "" : rules.preset,
    count: rules.count,
    allow: rules.allow.join(),
    forbid: rules.forbid.join(),
  };
  const fields = tab === "play" ? play : { ...(tab === "teach" ? {} : puzzle), ...ruleFields };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""));
  return `#${tab}${query.size > 0 ? "?" : ""}${query}`;
}

/** The place that a link names. What it can't speak of stays as it was. */
function follow(link: string, from: Place): Place {
  const [, name = "", query] = /^#?([^?]*)\??(.*)$/s.exec(link) ?? [];
  const tab = Object.hasOwn(TABS, name) ? (name as Tab) : START.tab;
  const fields = new URLSearchParams(query);
  const field = (key: string) => fields.get(key) ?? "";
  const list = (key: string) => field(key).split(",").filter(Boolean);
  const target = field("target");
  if (tab === "play") return { ...from, tab, play: { board: field("board"), target } };
  const preset = field("rules") || STANDARD_RULES.preset;
  const rules = { preset, count: field("count"), allow: list("allow"), forbid: list("forbid") };
  return {
    ...from,
    tab,
    puzzle: tab === "teach" ? from.puzzle : { target, digit: field("digit") },
    // Long work starts again when its rules are another object.
    rules: JSON.stringify(rules) === JSON.stringify(from.rules) ? from.rules : rules,
  };
}

/** The place, a way to change it, and how many links have been followed. */
export function usePlace() {
  const [place, setPlace] = useState(() => follow(location.hash, START));
  const [arrivals, setArrivals] = useState(0);
  useEffect(() => {
    const arrive = () => {
      setPlace((from) => follow(location.hash, from));
      setArrivals((count) => count + 1);
    };
    addEventListener("hashchange", arrive);
    return () => removeEventListener("hashchange", arrive);
  }, []);
  useEffect(() => {
    document.title = `${TABS[place.tab]} · Tchisla`;
    // Browsers refuse an address that changes on every key press.
    const before = location.hash;
    const show = () => location.hash === before && history.replaceState(null, "", linkTo(place));
    const timer = setTimeout(show, 300);
    return () => clearTimeout(timer);
  }, [place]);
  const move = (change: Partial<Place>) => setPlace((from) => ({ ...from, ...change }));
  return { place, move, arrivals };
}

export interface TabProps {
  place: Place;
  move(change: Partial<Place>): void;
}
