import type { ComponentChildren } from "preact";

/** The frame of every screen outside the world. */
export function Lobby({ wide = false, children }: { wide?: boolean; children: ComponentChildren }) {
  return (
    <main class="lobby">
      <header class="brand">
        <span class="logo" />
        <h1>Shaddock</h1>
      </header>
      <section class={wide ? "card wide" : "card"}>{children}</section>
    </main>
  );
}
