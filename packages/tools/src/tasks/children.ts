import { isAmong, listSome, WORKING, type Child } from "@ancalagon/contracts";

/** Returns the children that their parent must wait for. */
export function findWorking(children: readonly Child[]): readonly Child[] {
  return children.filter((child) => child.awaited && isAmong(WORKING, child.status));
}

/** Returns the children that have settled and whose result has not been taken. */
export function findUncollected(children: readonly Child[]): readonly Child[] {
  return children.filter((child) => !child.collected && !isAmong(WORKING, child.status));
}

export function listChildNames(children: readonly Child[]): string {
  const names = children.map((child) => child.task);
  return listSome(names, 20);
}

/** Returns a child's state in a line. It leaves an answer out, because the parent must collect that. */
export function describeChild({ task, status, summary }: Child): string {
  if (isAmong(WORKING, status)) return `Task ${task} is still working.`;
  if (status === "completed") return `Task ${task} has completed.`;
  if (status === "exhausted") return `Task ${task} has answered, though its budget was exhausted.`;
  if (status === "needs_input") return `Task ${task} needs_input, and asks: ${JSON.stringify(summary)}`;
  if (status === "blocked") return `Task ${task} is blocked until a person acts: ${summary}`;
  return `Task ${task} ended as ${status}: ${summary}`;
}
