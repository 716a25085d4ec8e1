import type { Ending } from "@ancalagon/contracts";
import { ANSWER_FILE, idling, SUBMIT, SUBMIT_AS_FILE } from "@ancalagon/tools";
import { Profile, type DeclaredRole, type RoleFault, type Supply, type Turn } from "./profile.ts";

/** Converses, then submits its answer as the arguments of a call. */
export class Answering extends Profile {}

/** Converses, builds its answer in a JSON file, then submits the file's path. For answers too big for one reply. */
export class AnsweringAsFile extends Profile {
  override brings(): readonly string[] {
    return [SUBMIT_AS_FILE, "idle"];
  }

  override mechanics(role: DeclaredRole): string {
    return [
      this.conduct(role),
      `Write your answer as JSON to a file, such as ${ANSWER_FILE} (always yours to write), while you still have budget.`,
      `Finish by calling ${SUBMIT_AS_FILE}. Prose is never taken as an answer. The file must fit this JSON Schema:`,
      JSON.stringify(this.supplies(role).answer.jsonSchema),
    ].join("\n");
  }
}

/** Never answers. It works, idles, and works again when woken. */
export class Standing extends Profile {
  override brings(): readonly string[] {
    return ["idle"];
  }

  override halts(turn: Turn): Ending | undefined {
    return turn.isLast ? idling(turn.children, "any") : undefined;
  }

  override mechanics(role: DeclaredRole): string {
    return `${this.conduct(role)}\nYou give no final answer. When nothing is left to do, call idle; news will wake you.`;
  }
}

/** A plain function in place of a conversation. Its contracts come from `defineRun`. */
export class Deterministic extends Profile {
  override supplies(role: DeclaredRole): Supply {
    return role.run ? { kind: "function", ...role.run } : super.supplies(role);
  }

  /** What the function returns goes through `submit_answer`, so the same gates apply. */
  override brings(): readonly string[] {
    return [SUBMIT];
  }

  override faults(role: DeclaredRole): readonly RoleFault[] {
    const restated = (["input", "answer"] as const).filter((key) => role[key]);
    const forbidden = role.tools.filter(
      (tool) => tool.effect === "unsafe" || ["need_input", "idle"].includes(tool.name),
    );
    return [
      ...(role.run
        ? []
        : [{ key: "run", message: "a Deterministic role needs run = { module, name }, naming a defineRun(…)" }]),
      ...restated.map((key) => ({
        key,
        message: "a Deterministic role takes its contracts from defineRun; remove this",
      })),
      ...forbidden.map(({ name, effect }) => ({
        key: "tools",
        message: `Deterministic does not allow ${name}: ${effect === "unsafe" ? "the function runs again on each wake, which would repeat an unsafe effect" : "a function waits with ctx.idle(), and cannot ask"}`,
      })),
    ];
  }
}
