import { defineConfig } from "vite";

const server = "http://127.0.0.1:3010";

export default defineConfig({
  server: {
    proxy: {
      "^/(register|login|guest|logout)$": server,
      "/content": server,
      "/socket": { target: server, ws: true },
    },
  },
});
