import { runInNewContext } from "node:vm";
import { Forbidden, Refusal, toOneLine } from "@ancalagon/contracts";
import { errorCode, errorMessage } from "@ancalagon/fs";
import * as v from "valibot";
import { defineTool } from "../core/define-tool.ts";
import type { Tool } from "../core/tool.ts";

const MOST_MIB = 5;
const MOST_REDIRECTS = 10;
const TIMEOUT_S = 60;
const EXTRACT_S = 10;
const TEXT = /^(text\/|application\/(.*\+)?(json|xml|javascript|yaml|toml)\b|$)/;

/** A domain is "example.com" or "*.example.com", and admits any port unless it ends in one. */
function admits(domain: string, url: URL): boolean {
  const listed = new URL(`http://${domain.replace(/^\*\./, "")}`).hostname;
  const port = /:(\d+)$/.exec(domain)?.[1];
  const isHost = domain.startsWith("*.") ? url.hostname.endsWith(`.${listed}`) : url.hostname === listed;
  return isHost && (port === undefined || port === (url.port || (url.protocol === "https:" ? "443" : "80")));
}

function requireAllowed(address: string, from: URL | undefined, domains: readonly string[]): URL {
  const url = URL.parse(address, from?.href);
  const subject = from ? `${from.href} redirects to ${toOneLine(address)}, which` : toOneLine(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username !== "" || url.password !== "") {
    throw new Refusal(`${subject} is not an http or https address without a user or password.`);
  }
  if (domains.some((domain) => admits(domain, url))) return url;
  throw new Forbidden(`${subject} is not on a domain that you may fetch: ${domains.join(", ")}.`);
}

async function followRedirects(address: string, domains: readonly string[], signal: AbortSignal): Promise<Response> {
  let url = requireAllowed(address, undefined, domains);
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const response = await fetch(url, { redirect: "manual", signal });
    const next = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
    if (next === null) return response;
    await response.body?.cancel();
    url = requireAllowed(next, url, domains);
  }
  throw new Refusal(`${address} redirects more than ${MOST_REDIRECTS} times.`);
}

/** Reads a body as far as the limit, which counts bytes after decompression. */
async function readBody(response: Response): Promise<{ bytes: Buffer; isCut: boolean }> {
  const most = MOST_MIB * 2 ** 20;
  const body: AsyncIterable<Uint8Array> | Uint8Array[] = response.body ?? [];
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > most) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, most)), isCut: size > most };
}

async function extractText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  const extract = () =>
    convert(html, {
      wordwrap: false,
      limits: { maxDepth: 200 },
      selectors: [
        { selector: "img", format: "skip" },
        { selector: "table", format: "dataTable", options: { uppercaseHeaderCells: false } },
        ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } })),
      ],
    });
  // Nothing else can interrupt a parser that a page has sent into a long loop.
  return String(runInNewContext("extract()", { extract }, { timeout: EXTRACT_S * 1000 }));
}

async function readPage(response: Response): Promise<string> {
  const type = response.headers.get("content-type")?.toLowerCase() ?? "";
  if (!TEXT.test(type)) {
    await response.body?.cancel();
    throw new Refusal(`${response.url} is ${type}, not text (status ${response.status}).`);
  }
  const { bytes, isCut } = await readBody(response);
  const text = new TextDecoder(/charset="?([\w-]+)/.exec(type)?.[1]).decode(bytes);
  const heading = `[${response.url}, status ${response.status}${isCut ? `; only its first ${MOST_MIB} MiB were fetched` : ""}]`;
  const page = `${heading}\n${type.includes("html") ? await extractText(text) : text}`;
  if (!response.ok) throw new Refusal(page);
  return page;
}

/** Makes `fetch_url` for these domains and no others. */
export function fetchUrl(domains: readonly string[]): Tool<{ url: string }> {
  return defineTool({
    name: "fetch_url",
    description: `Fetch a page and give its text. Only from these domains: ${domains.join(", ")}.`,
    effect: "repeatable",
    input: v.object({ url: v.string() }),
    async run({ url }, { signal }) {
      const deadline = AbortSignal.timeout(TIMEOUT_S * 1000);
      try {
        return await readPage(await followRedirects(url, domains, AbortSignal.any([signal, deadline])));
      } catch (error) {
        if (deadline.aborted) throw new Refusal(`${url} did not arrive within ${TIMEOUT_S} s.`, { cause: error });
        // fetch says only "fetch failed"; the reason is its cause.
        if (!(error instanceof TypeError) || !error.cause) throw error;
        const reason = errorMessage(error.cause) || errorCode(error.cause);
        throw new Refusal(`${url} could not be fetched: ${reason}.`, { cause: error });
      }
    },
  });
}
