import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../game";
import type { KeyKind } from "../keyring";
import type { World } from "../world/world";
import { HeroPanel, NearbyPanel } from "./hud-panels";

export function PlayScreen({ game, world, kind }: { game: Game; world: World; kind: KeyKind }) {
  const viewport = useRef<HTMLDivElement>(null);
  const [hasWalked, setHasWalked] = useState(false);

  useLayoutEffect(() => {
    const host = viewport.current;
    if (!host) return;
    host.append(world.canvas);
    const sizes = new ResizeObserver(() => world.resize(host.clientWidth, host.clientHeight));
    sizes.observe(host);
    return () => sizes.disconnect();
  }, [world]);

  function walk(event: PointerEvent) {
    if (event.button !== 0) return;
    world.walkTo({ x: event.offsetX, y: event.offsetY });
    setHasWalked(true);
  }

  return (
    <main class="play">
      <div class="viewport" ref={viewport} onPointerDown={walk} />
      <div class="hud">
        <HeroPanel world={world} />
        <div class="hud-side">
          {kind === "account" ? (
            <button class="panel" onClick={() => game.signOut()}>
              Sign out
            </button>
          ) : (
            <button class="panel" onClick={() => game.leave()}>
              Leave
            </button>
          )}
          <NearbyPanel world={world} />
        </div>
        {!hasWalked && <p class="panel tip">Click or tap the ground to walk</p>}
      </div>
    </main>
  );
}
