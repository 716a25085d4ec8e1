import type { Message } from "@ancalagon/contracts";

function startsWith(messages: readonly Message[], start: readonly Message[]): boolean {
  let at = start.length;
  while (at > 0 && messages[at - 1] === start[at - 1]) at--;
  return at === 0;
}

/**
 * Returns a function that gives the state after all of a transcript's messages. It keeps that state for each transcript, so when
 * it is given the same messages and some more, it adds only those. The state holds until the function is next called.
 */
export function tally<State>(start: () => State, add: (state: State, message: Message) => void) {
  const tallies = new WeakMap<Message, { readonly added: Message[]; readonly state: State }>();
  return (messages: readonly Message[]): State => {
    const [first] = messages;
    if (!first) return start();
    const known = tallies.get(first);
    const own = known && startsWith(messages, known.added) ? known : { added: [], state: start() };
    tallies.set(first, own);
    for (const message of messages.slice(own.added.length)) {
      add(own.state, message);
      own.added.push(message);
    }
    return own.state;
  };
}
