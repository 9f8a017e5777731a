import { useState } from "preact/hooks";
import type { Content, Sprite } from "../../sdk";

/** A window onto the first row of a role's sheet. The styles set its size, and walk it when it is chosen. */
export function SpritePreview({ sprite, content }: { sprite: Sprite; content: Content }) {
  const [columns, setColumns] = useState(2);
  return (
    <span
      class="sprite"
      style={{ aspectRatio: `${sprite.frameWidth} / ${sprite.frameHeight}`, "--columns": String(columns) }}
    >
      <img
        alt=""
        src={content.imageUrl(sprite.image)}
        onLoad={(event) => setColumns(Math.floor(event.currentTarget.naturalWidth / sprite.frameWidth))}
      />
    </span>
  );
}
