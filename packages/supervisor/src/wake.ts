import { taskFiles, type Brood, type Bus, type TaskState, type Wake } from "@ancalagon/contracts";
import type { FileSystem, PurePath } from "@ancalagon/fs";

/** Whether its children give an idle task reason to run. One that asks or is blocked cannot wait for the others. */
export function hasNews(until: Wake["until"], { news, urgent, working }: Brood): boolean {
  return urgent || (news && (until === "any" || !working));
}

/** Why an idle task should run again, if it should. Both reasons are read from stored state, so neither can be missed. */
export async function reasonToWake(
  bus: Bus,
  fs: FileSystem,
  dir: PurePath,
  task: TaskState,
): Promise<string | undefined> {
  const { until = "any", news_through = 0, notes = 0 } = task.wake ?? {};
  if (fs.stat(taskFiles(dir).note(notes + 1)).kind === "file") return "a note arrived";
  return hasNews(until, await bus.brood(task.name, news_through)) ? "there is news of its tasks" : undefined;
}
