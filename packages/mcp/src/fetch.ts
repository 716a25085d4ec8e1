import type { FetchLike } from "@modelcontextprotocol/client";
import { fetch, getGlobalDispatcher } from "undici";

/** Fetches with no time limit of its own. The built-in fetch gives up after 300 s of silence, whatever `timeout_s` allows. */
export const fetchPatiently: FetchLike = async (url, init = {}) => {
  const dispatcher = getGlobalDispatcher().compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  const { method, signal, redirect } = init;
  const [headers, body] = [[...new Headers(init.headers)], typeof init.body === "string" ? init.body : undefined];
  const response = await fetch(url, { method, headers, body, signal, redirect, dispatcher });
  // The client expects the built-in classes.
  return new Response(response.body, {
    status: response.status,
    statusText: response.statusText,
    headers: [...response.headers],
  });
};
