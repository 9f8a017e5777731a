import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  kind: "bag" | "character" | "skills" | "trade";
  /** Shown beside the title. */
  tools?: ComponentChildren;
  close?: () => void;
  children: ComponentChildren;
}

/** A panel that lies over the world and takes clicks. */
export function Window({ title, kind, tools, close, children }: Props) {
  return (
    <section class={`panel window ${kind}-window`} aria-label={title}>
      <header>
        <h2 class="name">{title}</h2>
        {tools}
        {close && (
          <button class="close" aria-label={`Close ${title}`} onClick={close}>
            ×
          </button>
        )}
      </header>
      {children}
    </section>
  );
}
