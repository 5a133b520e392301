import { useState } from "preact/hooks";
import type { Document } from "../engine/protocol";
import { Choice } from "../parts/controls";
import { RuleBar } from "../parts/RuleBar";
import type { TabProps } from "../place";
import { Grading } from "./Grading";
import { Worksheet } from "./Worksheet";

export function Teach({ place, move }: TabProps) {
  const [task, setTask] = useState<"make" | "grade">("make");
  const [key, setKey] = useState<Document | undefined>(undefined);
  return (
    <div class="stack">
      <div class="stack narrow">
        <Choice
          label="Task"
          options={[
            ["make", "Make a worksheet"],
            ["grade", "Grade answers"],
          ]}
          value={task}
          onChange={setTask}
        />
        <RuleBar place={place} move={move} />
      </div>
      <div hidden={task !== "make"}>
        <Worksheet rules={place.rules} onKey={setKey} />
      </div>
      <div hidden={task !== "grade"}>
        <Grading rules={place.rules} worksheetKey={key} />
      </div>
    </div>
  );
}
