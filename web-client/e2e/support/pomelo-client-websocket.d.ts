declare module "pomelo-client-websocket" {
  export default class Pomelo {
    init(params: { host: string; port: string }, onReady: () => void): void;
    request(route: string, body: object, onAnswer: (answer: unknown) => void): void;
    on(event: string, listener: (body: unknown) => void): void;
    disconnect(): void;
  }
}
