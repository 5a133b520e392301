import { useMemo, useState } from "preact/hooks";
import { useJob, useSettled } from "../engine/hooks";
import type { Document, RuleChoice, Upload } from "../engine/protocol";
import { droppedFiles, readFiles } from "../files";
import { DigitSelect, FileButton, TextField, Working } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Problem } from "../parts/Message";
import { Paper } from "./Paper";

interface Props {
  rules: RuleChoice;
  /** The key of the worksheet just made, if there is one. */
  worksheetKey: Document | undefined;
}

export function Grading({ rules, worksheetKey }: Props) {
  const [sheets, setSheets] = useState<Upload[]>([]);
  const [key, setKey] = useState<Upload | undefined>(undefined);
  const [options, setOptions] = useState({ title: "", digit: "", names: "" });
  const [problem, setProblem] = useState<string | undefined>(undefined);
  const [hovered, setHovered] = useState(false);
  const settled = useSettled(options);
  const request = useMemo(
    () => (settled && sheets.length > 0 ? { ...settled, sheets, key, rules } : undefined),
    [settled, sheets, key, rules],
  );
  const job = useJob("grade", request);
  const open = async (files: File[] | Promise<File[]>, take: (read: Upload[]) => void) => {
    try {
      take(await readFiles(await files));
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  // Two pupils may both call their file `answers.txt`, so only an exact copy is left out.
  const add = (read: Upload[]) =>
    setSheets((old) => [...old, ...read.filter((file) => !old.some((had) => same(had, file)))]);
  const bound = (name: keyof typeof options) => ({
    value: options[name],
    onChange: (value: string) => setOptions({ ...options, [name]: value }),
  });
  return (
    <div class="stack">
      <div class="card stack narrow">
        <fieldset
          class={hovered ? "drop hovered" : "drop"}
          aria-label="Sheets"
          onDragOver={() => setHovered(true)}
          onDragLeave={() => setHovered(false)}
          onDrop={({ dataTransfer }) => {
            setHovered(false);
            if (dataTransfer) open(droppedFiles(dataTransfer), add);
          }}
        >
          <Icon name="upload" />
          <strong>Drop answer sheets here</strong>
          <span class="quiet">A form's export, spreadsheets, Word documents or text</span>
          <FileButton label="Choose sheets" many onPick={(files) => open(files, add)} />
        </fieldset>
        {sheets.length > 0 && (
          <div class="row files">
            {sheets.map((sheet, at) => (
              <Chip
                key={at}
                name={sheet.name}
                onRemove={() => setSheets(sheets.filter((other) => other !== sheet))}
              />
            ))}
            {sheets.length > 1 && (
              <button type="button" class="plain" onClick={() => setSheets([])}>
                Remove all
              </button>
            )}
          </div>
        )}
        <div class="row">
          <span class="quiet">Answer key{key ? "" : " (optional)"}</span>
          {key ? (
            <Chip name={key.name} onRemove={() => setKey(undefined)} />
          ) : (
            <FileButton
              label="Choose a key"
              onPick={(files) => open(files, ([file]) => setKey(file))}
            />
          )}
          {!key && worksheetKey && (
            <button type="button" onClick={() => setKey(uploadOf(worksheetKey))}>
              Use the worksheet's
            </button>
          )}
        </div>
        <details class="options">
          <summary>
            Options
            <Icon name="down" />
          </summary>
          <div class="fields">
            <TextField label="Report title" hint="optional" {...bound("title")} />
            <TextField label="Names from" hint="a column, file or worksheet" {...bound("names")} />
            <div class="field">
              <span aria-hidden="true">Digit</span>
              <DigitSelect none="as the sheets say" {...bound("digit")} />
            </div>
          </div>
        </details>
      </div>
      <Problem text={problem ?? job.error ?? job.reply?.unread.join(" ")} />
      {job.running && <Working stop={job.stop}>Grading…</Working>}
      {request && !job.running && !job.reply && !job.error && (
        <button type="button" class="narrow" onClick={() => setSheets([...sheets])}>
          Grade again
        </button>
      )}
      {job.reply && (
        <Paper label="Report" paper={job.reply.report} also={[["Save as CSV", job.reply.table]]}>
          <p class="summary" role="status">
            {job.reply.summary}
          </p>
        </Paper>
      )}
    </div>
  );
}

const uploadOf = ({ name, text }: Document) => ({ name, bytes: new TextEncoder().encode(text) });

const same = (one: Upload, other: Upload) =>
  one.name === other.name &&
  one.bytes.length === other.bytes.length &&
  one.bytes.every((byte, at) => byte === other.bytes[at]);

function Chip({ name, onRemove }: { name: string; onRemove(): void }) {
  return (
    <button type="button" class="chip" aria-label={`Remove ${name}`} onClick={onRemove}>
      <span>{name}</span>
      <Icon name="cross" />
    </button>
  );
}
