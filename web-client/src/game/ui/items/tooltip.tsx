import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../../sdk";

const GAP = 8;

/** Floats above `anchor`, or below it where there is no room, and never off the screen. */
export function Tooltip({ id, anchor, children }: { id: string; anchor: Element; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = box.current;
    const { left, right, top, bottom } = anchor.getBoundingClientRect();
    style.left = `${clamp((left + right - width) / 2, GAP, innerWidth - width - GAP)}px`;
    style.top = `${top >= height + 2 * GAP ? top - height - GAP : bottom + GAP}px`;
  });
  return (
    <div class="panel tooltip" role="tooltip" id={id} ref={box}>
      {children}
    </div>
  );
}
