import type { ComponentChildren, RefObject } from "preact";
import type { Key } from "../engine/protocol";
import { Icon } from "../parts/Icon";

interface Props {
  /** The rows of operators that the rules allow. */
  rows: Key[][];
  digit: number;
  field: RefObject<HTMLInputElement | null>;
}

/** Keys that edit the answer's field at its caret. */
export function Keypad({ rows, digit, field }: Props) {
  type Edit = (input: HTMLInputElement, start: number, end: number) => void;
  const key = (name: string, face: ComponentChildren, edit: Edit, style?: string) => {
    const press = (event: MouseEvent) => {
      const input = field.current;
      if (!input) return;
      edit(input, input.selectionStart ?? 0, input.selectionEnd ?? 0);
      input.dispatchEvent(new Event("input"));
      // Someone who works the keys from a keyboard keeps their place among them. For the others,
      // taking the focus anew scrolls a long answer to its caret.
      if (event.detail === 0) return;
      input.blur();
      input.focus({ preventScroll: true });
    };
    return (
      <button
        key={name}
        type="button"
        class={style}
        aria-label={name}
        onMouseDown={(event) => event.preventDefault()}
        onClick={press}
      >
        {face}
      </button>
    );
  };
  const type =
    (text: string): Edit =>
    (input, start, end) =>
      input.setRangeText(text, start, end, "end");
  const erase: Edit = (input, start, end) =>
    input.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  const clear: Edit = (input) => input.setRangeText("", 0, input.value.length);
  const caret = (input: HTMLInputElement, at: number) => input.setSelectionRange(at, at);
  const left: Edit = (input, start) => caret(input, Math.max(start - 1, 0));
  const right: Edit = (input, _, end) => caret(input, end + 1);
  const operator = ({ name, face, text }: Key) => {
    const shown = face.replace("d", `${digit}`);
    // Voice control goes by what is written on a key, so its name must hold that.
    return key(shown.length > 1 ? `${name}, ${shown}` : name, shown, type(text));
  };
  return (
    <fieldset class="keypad" aria-label="Keypad">
      {rows.map((row, at) => (
        <div key={at}>{row.map(operator)}</div>
      ))}
      <div>
        {key("Move left", <Icon name="left" />, left, "edit")}
        {key("Move right", <Icon name="right" />, right, "edit")}
        {key(`${digit}`, digit, type(`${digit}`), "digit")}
        {key("Clear", "C", clear, "edit")}
        {key("Delete", <Icon name="erase" />, erase, "edit")}
      </div>
    </fieldset>
  );
}
