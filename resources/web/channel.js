// The channel is the page's socket to its table. It notices a cut or a stall, and comes back by itself.

/** qtgames/web/links.py has the same number. */
const VERSION = 1;
const PING_MILLISECONDS = 2000;
/** A connection is given up after so many pings with nothing heard. The first answer may be a large map. */
const PATIENCE = { first: 15, later: 3 };
const RETRY_MILLISECONDS = { least: 200, most: 3000 };

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  #pingsLeft = 0;
  #retryAfter = RETRY_MILLISECONDS.least;
  #retry = 0;
  #url;
  #listener;

  /**
   * @param {string} url
   * @param {object} listener
   * @param {() => object} listener.hello This says who is there, at each connection.
   * @param {(news: News, isFirst: boolean) => void} listener.onNews The first news holds everything afresh.
   * @param {(cause: string, willRetry: boolean) => void} listener.onTrouble
   */
  constructor(url, listener) {
    this.#url = url.replace(/^http/, "ws");
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_MILLISECONDS);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.connect();
  }

  /** @type {Send} */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  connect() {
    this.#close();
    const socket = (this.#socket = new WebSocket(this.#url));
    let isFirst = true;
    this.#pingsLeft = PATIENCE.later;
    socket.onopen = () => {
      this.#pingsLeft = PATIENCE.first;
      socket.send(JSON.stringify({ channel: VERSION, ...this.#listener.hello() }));
    };
    socket.onclose = () => this.#lose("", true);
    socket.onmessage = ({ data }) => {
      /** @type {News} */
      const news = JSON.parse(data);
      if (news.refusal) return this.#lose(news.refusal.cause, news.refusal.may_pass);
      if (!Object.keys(news).length) return void (this.#pingsLeft = Math.max(this.#pingsLeft, PATIENCE.later));
      [this.#pingsLeft, this.#retryAfter] = [PATIENCE.later, RETRY_MILLISECONDS.least];
      this.#listener.onNews(news, isFirst);
      isFirst = false;
    };
  }

  #ping() {
    if (!this.#socket) return;
    if (this.#pingsLeft-- > 0) this.send({ do: "ping" });
    else this.#lose("", true);
  }

  /** A phone that has slept may hold a dead connection that still looks open, so that gets little time to answer. */
  #wake() {
    if (this.#retry) return this.connect();
    this.#pingsLeft = 1;
    this.send({ do: "ping" });
  }

  /**
   * @param {string} cause
   * @param {boolean} willRetry
   */
  #lose(cause, willRetry) {
    this.#close();
    if (willRetry) this.#retry = setTimeout(() => this.connect(), this.#retryAfter * (1 + Math.random() / 2));
    this.#retryAfter = Math.min(2 * this.#retryAfter, RETRY_MILLISECONDS.most);
    this.#listener.onTrouble(cause, willRetry);
  }

  #close() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
