import type { ComponentChildren } from "preact";
import { clamp } from "../../../sdk";

interface Props {
  kind: "health" | "mana" | "experience" | "cast";
  label: string;
  value: number;
  max: number;
  /** Written on the bar, in place of its figures. */
  children?: ComponentChildren;
}

export function Meter({ kind, label, value, max, children }: Props) {
  const share = max > 0 ? clamp(value / max, 0, 1) : 1;
  return (
    <div class="meter" data-kind={kind} role="progressbar" aria-label={label} aria-valuenow={value} aria-valuemax={max}>
      <span class="fill" style={{ scale: `${share} 1` }} />
      <span class="reading">{children ?? `${value} / ${max}`}</span>
    </div>
  );
}
