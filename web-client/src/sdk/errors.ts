/** The outcome codes that a client acts on. Any other refusal is simply shown. */
export const Code = {
  ok: 200,
  tooManyRequests: 429,
  busy: 503,
  badToken: 1001,
  expiredToken: 1002,
  accountGone: 1003,
} as const;

/** The server said no. `message` is written for people. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message || `The server refused with code ${code}.`);
  }

  /** Whether trying again with the same token is pointless. */
  get rejectsToken(): boolean {
    return this.code === Code.badToken || this.code === Code.expiredToken || this.code === Code.accountGone;
  }
}

/** The connection has ended, or never began: the server `kicked` it, it was `lost`, or this side `closed` it. */
export class Disconnected extends Error {
  override readonly name = "Disconnected";

  constructor(
    readonly kind: "kicked" | "lost" | "closed",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Hands back an answer that says 200, and throws any other as a `Refusal`. */
export function accepted<Answer extends { code: number; message?: string }>(answer: Answer): Answer {
  if (answer.code !== Code.ok) throw new Refusal(answer.code, answer.message ?? "");
  return answer;
}
