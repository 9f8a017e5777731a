import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../game";
import type { KeyKind } from "../keyring";
import type { Play } from "../play";
import type { World } from "../world/world";
import { CastBar } from "./fight/cast-bar";
import { DeathOverlay } from "./fight/death-overlay";
import { SkillBar } from "./fight/skill-bar";
import { SkillsWindow } from "./fight/skills-window";
import { TargetFrame } from "./fight/target-frame";
import { GroundPanel, HeroPanel, NearbyPanel } from "./hud-panels";
import { BagWindow } from "./items/bag-window";
import { CharacterWindow } from "./items/character-window";
import { InvitationPrompt } from "./items/invitation-prompt";
import { TradeWindow } from "./items/trade-window";
import { SpeechPanel } from "./speech-panel";
import { Toolbar } from "./toolbar";
import { useChanges } from "./use-changes";

export function PlayScreen({ game, play, world, kind }: { game: Game; play: Play; world: World; kind: KeyKind }) {
  const viewport = useRef<HTMLDivElement>(null);
  const [hasPressed, setHasPressed] = useState(false);
  useChanges(play.trading);
  const isTrading = play.trading.current !== undefined;

  useLayoutEffect(() => {
    const host = viewport.current;
    if (!host) return;
    host.append(world.canvas, world.floaters.element);
    const sizes = new ResizeObserver(() => world.resize(host.clientWidth, host.clientHeight));
    sizes.observe(host);
    return () => sizes.disconnect();
  }, [world]);

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    world.press({ x: event.offsetX, y: event.offsetY });
    setHasPressed(true);
  }

  return (
    <main class="play">
      <div class="viewport" ref={viewport} onPointerDown={press} />
      <DeathOverlay play={play} />
      <div class="hud">
        <div class="hud-main">
          <HeroPanel play={play} world={world} />
          <TargetFrame play={play} />
        </div>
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
          <NearbyPanel play={play} world={world} />
        </div>
        {!hasPressed && <p class="panel tip">Click or tap the ground to walk, or a beast to attack</p>}
        <div class="hud-foot">
          <GroundPanel play={play} world={world} />
          <SkillBar play={play} />
          <Toolbar play={play} />
        </div>
        <CastBar play={play} entityId={play.scene.hero.player.entityId} />
        <SpeechPanel play={play} />
      </div>
      <div class="windows">
        {isTrading ? <TradeWindow play={play} /> : play.characterIsOpen.value && <CharacterWindow play={play} />}
        {!isTrading && play.skillsAreOpen.value && <SkillsWindow play={play} />}
        {play.bagIsOpen.value && <BagWindow play={play} />}
      </div>
      <InvitationPrompt play={play} />
    </main>
  );
}
