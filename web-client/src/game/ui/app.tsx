import type { Game } from "../game";
import { HeroesScreen } from "./heroes-screen";
import { InterruptedScreen, KeyRejectedScreen, WaitingScreen } from "./message-screens";
import { PlayScreen } from "./play-screen";
import { WelcomeScreen } from "./welcome-screen";

export function App({ game }: { game: Game }) {
  const notice = game.notices.current.value;
  return (
    <>
      <CurrentScreen game={game} />
      <div class="notices" role="status">
        {notice && (
          <p class="panel" data-tone={notice.tone}>
            {notice.message}
          </p>
        )}
      </div>
    </>
  );
}

function CurrentScreen({ game }: { game: Game }) {
  const screen = game.screen.value;
  switch (screen.name) {
    case "welcome":
      return <WelcomeScreen game={game} />;
    case "waiting":
      return <WaitingScreen message={screen.message} />;
    case "heroes":
      return <HeroesScreen game={game} content={screen.content} create={screen.create} />;
    case "playing":
      return <PlayScreen game={game} play={screen.play} world={screen.world} kind={screen.kind} />;
    case "interrupted":
      return <InterruptedScreen game={game} title={screen.title} message={screen.message} kind={screen.kind} />;
    case "keyRejected":
      return <KeyRejectedScreen game={game} message={screen.message} kind={screen.kind} />;
  }
}
