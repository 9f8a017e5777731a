import { Disconnected, Refusal } from "./errors";

const TIMEOUT_MS = 30_000;

/** Reads a JSON body whatever the HTTP status, because refusals explain themselves in theirs. */
export async function fetchJson(url: URL, init?: RequestInit): Promise<{ status: number; body: unknown }> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init }).catch((cause: unknown) => {
    throw new Disconnected("lost", "The server could not be reached.", { cause });
  });
  const body: unknown = await response.json().catch(() => {
    throw new Refusal(response.status, `The server's answer for ${url.pathname} is unreadable (${response.status}).`);
  });
  return { status: response.status, body };
}
