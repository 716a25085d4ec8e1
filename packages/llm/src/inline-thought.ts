// A server with no reasoning parser leaves the model's thoughts at the start of its prose, between tags.

const OPENING_TAGS = ["<think>", "<thought>"];
const WHOLE_THOUGHT = /^\s*<(think|thought)>[^]*?(<\/\1>\s*|$)/;

/** Some chat templates write the opening tag themselves. A closing tag in quotation marks is only being spoken of. */
const CLOSING_TAG = /(?<![`"'])<\/(think|thought)>\s*/;

/** Returns the thought that `text` starts with, with its tags, or "" if it starts with none. `isParsed` says that the server has set reasoning apart itself. */
export function findInlineThought(text: string, isParsed: boolean): string {
  const whole = WHOLE_THOUGHT.exec(text);
  if (whole) return whole[0];
  const closing = isParsed ? null : CLOSING_TAG.exec(text);
  const thought = closing ? text.slice(0, closing.index + closing[0].length) : "";
  const isInCodeBlock = thought.split("```").length % 2 === 0;
  return isInCodeBlock || OPENING_TAGS.some((tag) => thought.includes(tag)) ? "" : thought;
}

/** Passes streamed text on without a thought that it opens with. One with no opening tag cannot be told from prose in time. */
export function skipInlineThought(onText: (text: string) => void): (text: string) => void {
  let held = "";
  /** This is the tag that is awaited, or "" once the prose has begun. */
  let closing: string | undefined;
  let hasBegun = false;
  return (text) => {
    held = hasBegun ? text : (held + text).trimStart();
    if (closing === undefined) {
      const opening = OPENING_TAGS.find((tag) => held.startsWith(tag));
      if (!opening && OPENING_TAGS.some((tag) => tag.startsWith(held))) return;
      closing = opening?.replace("<", "</") ?? "";
    }
    if (closing !== "") {
      const at = held.indexOf(closing);
      held = at < 0 ? held.slice(-closing.length) : held.slice(at + closing.length).trimStart();
      if (at < 0) return;
      closing = "";
    }
    if (held === "") return;
    hasBegun = true;
    onText(held);
  };
}
