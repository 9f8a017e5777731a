import { render } from "preact";
import { Game } from "./game";
import { Keyring } from "./keyring";
import { App } from "./ui/app";

const root = document.getElementById("app");
if (!root) throw new Error("the page has no #app");

const game = new Game(location.origin, new Keyring());
game.start();
render(<App game={game} />, root);
