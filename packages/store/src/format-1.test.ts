import { DISK } from "@ancalagon/fs";
import { expect, it } from "vitest";
import { newFolder } from "../test/folder.ts";

// The texts here are those that format 1 wrote, so they never change.

function readOldMessage(message) {
  const { transcript } = newFolder();
  DISK.write(transcript.path, `${JSON.stringify({ ...message, seq: 1, agent: 1, ts: "" })}\n`);
  return transcript.read()[0];
}

function readOldResult(result, origin = "data") {
  const blocks = [{ kind: "tool_result", call: "c", name: "send", is_error: true, ...result }];
  return readOldMessage({ role: "tool", origin, blocks }).blocks[0];
}

it.each([
  ["failed", "send failed: no route"],
  ["failed", "send ran, but its result was refused: too long"],
  ["failed", "The review failed: there was no valid verdict, so the answer is not approved."],
  ["refused", "Refused: not on Fridays"],
  ["refused", "Refused: the hook tidy rewrote this call into an invalid one:\nto: required, but missing"],
  ["not_run", "Refused: send was not offered this turn, only submit_answer."],
  ["not_run", 'Unknown tool "sned". Your tools: send.'],
  ["not_run", "Invalid arguments, so send did not run. Mend these and call again:\nto: required, but missing"],
  ["not_run", "Not run: your answer had already been accepted."],
  ["not_run", "Not run: an earlier call in this reply had already ended your turn."],
  ["not_run", "Not run: you have no tool calls left."],
  ["not_run", "Not run: the operator denied this call."],
  ["interrupted", "interrupted: the attempt ended before this call ran. Call it again if you still need it."],
  ["interrupted", "interrupted: the attempt ended before this call returned. It is safe to call again."],
  [
    "interrupted",
    "interrupted: the attempt ended while this call ran, so it may or may not have taken effect. Find out before you repeat it.",
  ],
  [
    "interrupted",
    "interrupted: the conversation was cut before this call returned. Find out whether it took effect before you repeat it.",
  ],
  ["rejected", 'The reviewer rejected this answer: "Wrong."\nMend it and submit again.'],
])("gives the status %s to the error %j", (status, text) => {
  expect(readOldResult({ text }, "harness").status).toBe(status);
});

it.each([
  "sent",
  "Refused: is how this file starts",
  "interrupted: this call's output was lost, but the operator confirms that it took effect. Do not repeat it.",
])("gives the status ok to the success %j", (text) => {
  expect(readOldResult({ text, is_error: false })).toEqual({
    kind: "tool_result",
    call: "c",
    name: "send",
    text,
    status: "ok",
  });
});

it("takes no tool's own error for a reviewer's rejection", () => {
  expect(readOldResult({ text: "The reviewer rejected this answer: no" }).status).toBe("failed");
});

it.each([
  ["a\n[Output cut: it has 30,000 characters. It is saved as .task/tools/0003-send.txt.]", true],
  [
    "a\n[Output cut: it has 30,000 characters. For the rest, read_file .task/tools/0003-send.txt with start_line 2.]",
    true,
  ],
  ["a\n[Output cut: it has 30,000 characters.]\nand the file goes on", undefined],
])("finds whether %j was cut", (text, cut) => {
  expect(readOldResult({ text, is_error: false }).cut).toBe(cut);
});

it.each([
  [{ name: "read_file", text: "7\ta\n8\tb\n9\tc", is_error: false }, [7, 9]],
  [{ name: "read_file", text: "1\ta\n[Output cut: it has 30,000 characters.]", is_error: false }, [1, 1]],
  [{ name: "read_file", text: "The file is empty.", is_error: false }, undefined],
  [{ name: "read_file", text: "7\ta", is_error: true }, undefined],
  [{ name: "shell", text: "7\ta", is_error: false }, undefined],
])("finds the lines that %j showed", (result, lines) => {
  expect(readOldResult(result).lines).toEqual(lines);
});

it.each([
  ["harness", "timer"],
  ["operator", undefined],
])("takes the timer's words from the %s for the wake %s", (origin, wake) => {
  const blocks = [{ kind: "text", text: "Your timer has woken you." }];
  expect(readOldMessage({ role: "user", origin, blocks }).wake).toBe(wake);
});

it.each([
  [
    "The run has made 5 model calls, and limits.max_model_calls is 5. To go on, raise it and continue the run with --config.",
    "limit",
  ],
  ["The run was paused.", undefined],
])("gives the pause %j the cause %s", (summary, cause) => {
  const file = newFolder().outcome(1);
  DISK.write(file.path, JSON.stringify({ kind: "paused", summary }));
  expect(file.read().cause).toBe(cause);
});
