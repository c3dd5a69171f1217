const POLL_MS = 400;

/**
 * A page's connection to its session: it sends commands, and keeps the newest state.
 * @template {{revision: number}} S
 */
export class Link {
  /** @type {S | undefined} */
  latest;
  connected = true;
  /** How many commands are not answered yet. */
  waiting = 0;
  #show;
  /** Commands are sent in turn, since two requests may overtake each other. */
  #queue = Promise.resolve();
  #restarts = 0;

  /** @param {() => void} show Is called when anything here may have changed. */
  constructor(show) {
    this.#show = show;
  }

  async poll() {
    if (!document.hidden || !this.latest) await this.#request("state");
    this.#show();
    setTimeout(() => this.poll(), POLL_MS);
  }

  /** @param {{command: string} & Record<string, unknown>} command */
  send(command) {
    const restarts = this.#restarts;
    const post = async () => (restarts === this.#restarts ? this.#request("command", command) : undefined);
    return this.#await(this.#queue.then(post));
  }

  /**
   * It does not wait its turn, and what is still to be sent is dropped.
   * @param {{goal?: string}} restart
   */
  restart(restart) {
    this.#restarts += 1;
    return this.#await(this.#request("restart", restart));
  }

  /** @param {Promise<void>} answered */
  async #await(answered) {
    this.#queue = answered;
    this.waiting += 1;
    this.#show();
    await answered;
    this.waiting -= 1;
    this.#show();
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #request(path, body) {
    const options = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    try {
      const response = await fetch(`${path}${location.search}${this.latest ? `&since=${this.latest.revision}` : ""}`, options);
      this.connected = response.status !== 403;
      if (response.status !== 200) return;
      /** @type {S} */
      const state = await response.json();
      // A poll's answer can arrive after that of a later command.
      if (!this.latest || state.revision > this.latest.revision) this.latest = state;
    } catch {
      this.connected = false;
    }
  }
}

/** @param {string | null | undefined} id */
export function screenshotAddress(id) {
  return id ? `screenshot/${id}${location.search}` : null;
}
