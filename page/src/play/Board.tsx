import type { BoardView, Tile } from "../engine/protocol";
import { Choice, DIGITS, Pager } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { counted } from "../parts/Message";

interface Props {
  board: BoardView;
  go(board: string, target?: number): void;
  /** A target was chosen, so the answer's field should come into view. */
  onPick(): void;
}

const BOARDS: [string, string][] = [
  ...DIGITS.map((digit): [string, string] => [digit, digit]),
  ["four-fours", "Four 4s"],
];

export function Board({ board, go, onPick }: Props) {
  const { tiles, name } = board;
  return (
    <div class="stack board">
      <Choice label="Board" options={BOARDS} value={name} onChange={(chosen) => go(chosen)} />
      <div class="row spread">
        <p class="quiet tally">
          {board.solved} solved
          {board.records !== undefined && ` · ${counted(board.records, "record")}`}
        </p>
        <Pager of="targets" span={board} onTurn={(first) => go(name, first)}>
          {tiles[0]?.target}–{tiles.at(-1)?.target}
        </Pager>
      </div>
      <div class="tiles" role="toolbar" aria-label="Targets" onKeyDown={moveFocus}>
        {tiles.map((tile) => (
          <button
            key={tile.target}
            type="button"
            class={tile.standing}
            aria-label={describe(tile)}
            aria-current={tile.target === board.current.target}
            tabIndex={tile.target === board.current.target ? 0 : -1}
            onClick={() => {
              go(name, tile.target);
              document.querySelector<HTMLElement>(".round input")?.focus({ preventScroll: true });
              onPick();
            }}
          >
            {tile.target}
            <small>
              {tile.standing === "best" && <Icon name={tile.record ? "star" : "tick"} />}
              {tile.standing === "right" && `+${(tile.count ?? 0) - (tile.record ?? 0)}`}
            </small>
          </button>
        ))}
      </div>
    </div>
  );
}

function describe({ target, count, record }: Tile): string {
  if (count === undefined) return `${target}`;
  return record ? `${target}: your best ${count}, record ${record}` : `${target}: solved`;
}

/** The board is one stop for Tab, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent) {
  const grid = event.currentTarget as HTMLElement;
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const tiles = [...grid.querySelectorAll("button")];
  tiles[tiles.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}
