import { Wake, type ChildSummary } from "@ancalagon/contracts";
import type { WakeCondition } from "./condition.ts";

/** Returns whether its children give an idle task reason to run. One that asks or is blocked cannot wait for the others. */
function hasNews(until: Wake["until"], { news, urgent, working }: ChildSummary): boolean {
  return urgent || (news && (until === "any" || !working));
}

/** Wakes a task whose children have settled since it was last told of them. */
export const CHILDREN: WakeCondition = {
  async check({ bus, task, wake }) {
    const isMet = hasNews(wake.until, await bus.summariseChildren(task.name, wake.news_through));
    return isMet ? { kind: "met", reason: "there is news of its tasks" } : { kind: "unmet" };
  },
};
