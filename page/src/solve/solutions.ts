import type { Job } from "../engine/hooks";
import type { Solution } from "../engine/protocol";

/** The latest news of each puzzle that a search was given. */
export function solutionsOf({ updates }: Job<"solve">): Solution[] {
  const solutions: Solution[] = [];
  for (const update of updates) {
    solutions.splice(update.at, update.solutions.length, ...update.solutions);
  }
  return solutions;
}
