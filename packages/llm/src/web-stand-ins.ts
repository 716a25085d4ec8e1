/**
 * As much of three web classes as the openai client uses to post JSON. Touching Node's own loads undici, which every
 * worker would pay for at its start. The build puts these in their place inside this package's bundle alone, so no
 * global changes.
 */

type Pairs = Iterable<readonly [string, string]>;

export class Headers extends Map<string, string> {
  constructor(pairs: Pairs = []) {
    super();
    for (const [name, value] of pairs) this.append(name, value);
  }

  override get(name: string) {
    return super.get(name.toLowerCase());
  }

  override has(name: string) {
    return super.has(name.toLowerCase());
  }

  override set(name: string, value: string) {
    return super.set(name.toLowerCase(), value);
  }

  override delete(name: string) {
    return super.delete(name.toLowerCase());
  }

  append(name: string, value: string) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }
}

export class Response {
  readonly body: AsyncIterable<Uint8Array>;
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  readonly url = "";

  constructor(body: AsyncIterable<Uint8Array>, { status, headers }: { status: number; headers: Pairs }) {
    this.body = body;
    this.status = status;
    this.ok = status < 300;
    this.headers = new Headers(headers);
  }

  async text(): Promise<string> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.body) chunks.push(chunk);
    return new TextDecoder().decode(Buffer.concat(chunks));
  }
}

/** Only ever the right side of an `instanceof`. */
export class FormData extends Map<string, string> {}

/** The client also looks the classes up by name, among the global object's own properties. This one has none of them. */
const scope = { __proto__: global, Headers, ReadableStream: undefined };
export { scope as globalThis };
