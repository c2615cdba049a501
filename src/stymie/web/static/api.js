// The page's only way to the server: the same HTTP API that a bot would use.

const RETRIES = 4;

export const place = () => new URLSearchParams(location.hash.slice(1));

/** A player's token stays in the link. The GM's leaves it, so that a shared screen cannot show it. */
export function adoptGmToken() {
  if (!place().has("token") || place().has("fight")) return;
  localStorage.setItem("gm-token", place().get("token"));
  history.replaceState(null, "", location.pathname);
}

const authorization = () => ({
  Authorization: `Bearer ${place().get("token") ?? localStorage.getItem("gm-token")}`,
});

/** It ends early if `signal` aborts. */
export const pause = (ms, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", resolve);
  });

export const uniqueKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** When `signal` aborts, the request is abandoned, and the server stops working on it. */
export async function call(method, path, body, signal) {
  const raw = body instanceof Blob;
  const type = body && { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const request = { method, signal, headers: { ...authorization(), ...type }, body: raw ? body : JSON.stringify(body) };
  // What carries a key is safe to send again, since it applies once.
  const tries = body?.key || method === "GET" ? RETRIES : 1;
  for (let attempt = 1; attempt <= tries; attempt++) {
    const response = await fetch(`api/${path}`, request).catch(() => null);
    if (response) return read(response);
    signal?.throwIfAborted();
    await pause(300 * attempt, signal);
  }
  throw new Error("The table cannot be reached.");
}

async function read(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const content = isJson && response.status !== 204 ? await response.json() : await response.text();
  if (response.ok) return content;
  throw Object.assign(new Error(content.error ?? response.statusText), { status: response.status, content });
}

/** A successful response's text, a piece at a time. */
export async function* pieces(path, signal) {
  const response = await fetch(`api/${path}`, { headers: authorization(), signal });
  if (!response.ok) await read(response);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let piece; !(piece = await reader.read()).done; ) yield piece.value;
}
