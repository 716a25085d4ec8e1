import { Profile, type DeclaredRole, type Turn } from "@ancalagon/profiles";

const hasRead = (turn: Turn) => turn.called.includes("read_file");

/** Cannot answer from memory: until a file has been read, `submit_answer` is not on offer. */
export class ReadsFirst extends Profile {
  override faults(role: DeclaredRole) {
    const canRead = role.tools.some((tool) => tool.name === "read_file");
    return [...super.faults(role), ...(canRead ? [] : [{ key: "tools", message: 'ReadsFirst needs "read_file"' }])];
  }

  override halts(turn: Turn) {
    const isTooLate = turn.isLast && !hasRead(turn);
    return isTooLate
      ? { kind: "failed" as const, summary: "It spent its budget and read nothing." }
      : super.halts(turn);
  }

  override offers(turn: Turn) {
    return turn.tools.filter((name) => name !== "submit_answer" || hasRead(turn));
  }

  override mechanics(role: DeclaredRole) {
    return `${super.mechanics(role)}\nYou can submit only after you have read a file.`;
  }
}
