import { useLayoutEffect, useRef } from "preact/hooks";
import type { Formula } from "../engine/protocol";

const SMALLEST = 0.5;

/** A typeset formula, or its plain text if it is too large to set. */
export function Maths({ formula, shrinks }: { formula: Formula; shrinks?: boolean }) {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const math = box.current?.firstElementChild as MathMLElement | null | undefined;
    if (!shrinks || !box.current || !math?.scrollWidth) return;
    const fit = (0.98 * box.current.clientWidth) / math.scrollWidth;
    math.style.fontSize = `${Math.max(Math.min(fit, 1), SMALLEST)}em`;
  }, [formula.mathml]);
  if (!formula.mathml) return <code>{formula.text}</code>;
  // The engine writes the markup from a parsed tree, so it holds none of the user's text.
  return <span class="maths" ref={box} dangerouslySetInnerHTML={{ __html: formula.mathml }} />;
}
