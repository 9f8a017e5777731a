export const TICK_MS = 100;

/** When an area's tick is due, on the server's clock. */
export type TickTime = (tick: number) => number;
