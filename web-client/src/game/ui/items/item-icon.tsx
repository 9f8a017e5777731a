import type { Content } from "../../../sdk";

/** A kind with no picture shows its initial, and one that has left the content a question mark. */
export function ItemIcon({ content, kindId }: { content: Content; kindId: number }) {
  const kind = content.tables.kind(kindId);
  if (kind?.icon) return <img class="icon" alt="" draggable={false} src={content.imageUrl(kind.icon)} />;
  return (
    <span class="icon" aria-hidden="true">
      {Array.from(kind?.name ?? "?")[0]}
    </span>
  );
}
