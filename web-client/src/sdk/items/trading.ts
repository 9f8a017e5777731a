import type { Client } from "../client";
import { Emitter } from "../emitter";
import { Area } from "../gen/shaddock/routes_pb";
import type { Trade, TradeInvitation } from "../gen/shaddock/trade_pb";

/** The invitations received and the trade under way. `end` carries a trade that is done or cancelled. */
export class Trading extends Emitter<{ change: undefined; open: Trade; end: Trade }> {
  #current?: Trade;
  #wasUnlocked = false;
  /** By the inviter's `entityId`. */
  readonly #invitations = new Map<number, { invitation: TradeInvitation; expiry: ReturnType<typeof setTimeout> }>();
  #lastOffer: Promise<unknown> = Promise.resolve();

  constructor(private readonly client: Client) {
    super();
    client.on("onTradeInvitation", (invitation) => this.#receive(invitation));
    client.on("onTrade", (trade) => this.#update(trade));
    client.on("onRemoveEntities", ({ entities }) => entities.forEach((id) => this.dismiss(id)));
    client.on("disconnect", () => this.invitations.forEach(({ entityId }) => this.dismiss(entityId)));
  }

  /** The open trade, if there is one. */
  get current(): Trade | undefined {
    return this.#current;
  }

  /** Whether a change has undone a lock, and this side has not locked since. */
  get wasUnlocked(): boolean {
    return this.#wasUnlocked;
  }

  /** Oldest first. */
  get invitations(): TradeInvitation[] {
    return [...this.#invitations.values()].map(({ invitation }) => invitation);
  }

  /** Invites a player, or takes up that player's invitation. */
  async request(targetId: number): Promise<void> {
    await this.client.request(Area.method.requestTrade, { targetId });
    this.dismiss(targetId);
  }

  /** Forgets an invitation. The inviter is not told. */
  dismiss(entityId: number): void {
    clearTimeout(this.#invitations.get(entityId)?.expiry);
    if (this.#invitations.delete(entityId)) this.emit("change", undefined);
  }

  /** Sets how many of one stack are on offer, 0 for none, and leaves the rest of the offer as it is. */
  offer(itemId: bigint, count: number): Promise<unknown> {
    const send = () => {
      const counts = new Map(this.#current?.mine?.items.map((item) => [item.itemId, item.count]));
      if (count === 0) counts.delete(itemId);
      else counts.set(itemId, count);
      const items = [...counts].map(([itemId, count]) => ({ itemId, count }));
      return this.client.request(Area.method.offer, { items });
    };
    // Each request replaces the whole offer, so it must build on the outcome of the one before.
    return (this.#lastOffer = this.#lastOffer.then(send, send));
  }

  /** `seen` is the trade as the player was shown it. The server refuses if it has changed since. */
  async lock(seen: Trade): Promise<void> {
    await this.client.request(Area.method.lock, { revision: seen.revision });
  }

  async confirm(seen: Trade): Promise<void> {
    await this.client.request(Area.method.confirm, { revision: seen.revision });
  }

  async cancel(): Promise<void> {
    await this.client.request(Area.method.cancelTrade, {});
  }

  #receive(invitation: TradeInvitation): void {
    const { entityId, seconds } = invitation;
    this.dismiss(entityId);
    this.#invitations.set(entityId, { invitation, expiry: setTimeout(() => this.dismiss(entityId), seconds * 1000) });
    this.emit("change", undefined);
  }

  #update(trade: Trade): void {
    const previous = this.#current;
    this.#current = trade.state === "open" ? trade : undefined;
    if (!previous || !this.#current || trade.mine?.locked) this.#wasUnlocked = false;
    else if (trade.revision !== previous.revision && hasLock(previous)) this.#wasUnlocked = true;

    if (trade.theirs) this.dismiss(trade.theirs.entityId);
    if (!this.#current) this.emit("end", trade);
    else if (!previous) this.emit("open", trade);
    this.emit("change", undefined);
  }
}

function hasLock({ mine, theirs }: Trade): boolean {
  return [mine, theirs].some((side) => side?.locked);
}
