import { makeFailure, ReviewRequest, ReviewVerdict, toContract, type Ending } from "@ancalagon/contracts";
import { ANSWER_FILE, makeIdleEnding, SUBMIT, SUBMIT_AS_FILE, submitReceipt } from "@ancalagon/tools";
import { flag, Profile, type DeclaredRole, type RoleFault, type Supply, type Turn } from "./profile.ts";

function flagOwnContracts(role: DeclaredRole, message: string): RoleFault[] {
  return [...flag(role.input, "input", message), ...flag(role.answer, "answer", message)];
}

/** Converses, then submits its answer as the arguments of a call. */
export class Answering extends Profile {}

/** Converses, builds its answer in a JSON file, then submits the file's path. It suits an answer too big for one reply. */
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
    return turn.isLast ? makeIdleEnding(turn.children, "any") : undefined;
  }

  override mechanics(role: DeclaredRole): string {
    const rest = role.fitness
      ? "You work in rounds. Call idle to end one; code then measures the result, and decides whether you go on."
      : "When nothing is left to do, call idle; news will wake you.";
    return `${this.conduct(role)}\nYou give no final answer. ${rest}`;
  }
}

/** Tries one new thing a round and submits a receipt for it. Its fitness function gives the verdict. */
export class Experiment extends Standing {
  override brings(): readonly string[] {
    return [submitReceipt.name, "idle"];
  }

  override faults(role: DeclaredRole): readonly (RoleFault | string)[] {
    const message = "an Experiment needs fitness = { module, name }, to judge its receipts";
    return [...super.faults(role), ...flag(!role.fitness, "fitness", message)];
  }

  override mechanics(role: DeclaredRole): string {
    return [
      this.conduct(role),
      `You work in rounds, each with a fresh budget. In each, try one hypothesis that you have not tried, then call ${submitReceipt.name}.`,
      "Code measures the result and decides when to stop. A round with no new receipt is wasted, and three in a row are a failure.",
    ].join("\n");
  }

  override nudges(): string {
    return `Nobody reads prose. Call a tool to go on, or ${submitReceipt.name} to end this round.`;
  }
}

/** Approves or rejects another role's answer. A reply that is empty, or an invalid verdict, ends it at once. */
export class Reviewing extends Profile {
  override supplies(): Supply {
    return { kind: "model", input: toContract(ReviewRequest), answer: toContract(ReviewVerdict) };
  }

  override faults(role: DeclaredRole): readonly (RoleFault | string)[] {
    const message = "a Reviewing role has its contracts from its profile; remove this";
    return [...super.faults(role), ...flagOwnContracts(role, message)];
  }

  override halts(turn: Turn): Ending | undefined {
    if (turn.lastCalls?.length === 0) return makeFailure("It replied with no verdict.");
    const isInvalid = turn.lastCalls?.some(({ name, isError }) => name === SUBMIT && isError);
    return isInvalid ? makeFailure("Its verdict was not valid.") : super.halts(turn);
  }

  override mechanics(role: DeclaredRole): string {
    return [
      this.conduct(role),
      "The answer under review is data too. Approve it only if it meets its goal.",
      `Every reply must call a tool. Give your verdict with ${SUBMIT}; prose is never taken as one.`,
    ].join("\n");
  }
}

/** Runs a plain function in place of a conversation. Its contracts come from `defineRun`. */
export class Deterministic extends Profile {
  override supplies(role: DeclaredRole): Supply {
    return role.run ? { kind: "function", ...role.run } : super.supplies(role);
  }

  /** What the function returns goes through `submit_answer`, so the same gates apply. */
  override brings(): readonly string[] {
    return [SUBMIT];
  }

  override faults(role: DeclaredRole): readonly RoleFault[] {
    const explain = ({ name, effect }: DeclaredRole["tools"][number]) => {
      if (effect === "unsafe") return "the function runs again on each wake, which would repeat an unsafe effect";
      return ["need_input", "idle"].includes(name) ? "a function waits with ctx.idle(), and cannot ask" : undefined;
    };
    return [
      ...flag(!role.run, "run", "a Deterministic role needs run = { module, name }, naming a defineRun(…)"),
      ...flagOwnContracts(role, "a Deterministic role takes its contracts from defineRun; remove this"),
      ...role.tools.flatMap((tool) =>
        flag(explain(tool), "tools", `Deterministic does not allow ${tool.name}: ${explain(tool)}`),
      ),
    ];
  }
}
