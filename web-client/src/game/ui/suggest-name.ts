const BEGINNINGS =
  "Al Bram Cor Dun El Fen Gal Hal Isa Jun Kes Lin Mar Nor Os Per Quin Ros Sor Tam Ul Ver Wil Yar".split(" ");
const MIDDLES = ["", "", "a", "e", "i", "o"];
const ENDINGS = "bel da den dric fin la lin low mira mond na ric ron sa ther ton van wen wick wyn".split(" ");

export function suggestName(): string {
  return [BEGINNINGS, MIDDLES, ENDINGS].map((parts) => parts[Math.floor(Math.random() * parts.length)]).join("");
}
