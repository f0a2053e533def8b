// The widget's side of MCP Apps: JSON-RPC 2.0 over postMessage with the parent window.

class Host {
  /** The host's theme, locale and display modes, as last told. */
  context = {};

  #lastId = 0;
  #waiting = new Map();
  #listeners;

  /** Listeners are keyed by what follows "ui/notifications/", and by our own "locale-changed". */
  constructor(listeners) {
    this.#listeners = listeners;
    addEventListener("message", (event) => {
      if (event.source === parent && event.data?.jsonrpc === "2.0") this.#receive(event.data);
    });
  }

  async connect() {
    const { hostContext } = await this.request("ui/initialize", {
      protocolVersion: "2026-01-26",
      appInfo: { name: "trimline-inventory", version: "1" },
      appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] },
    });
    this.#adopt(hostContext);
    this.#send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.#send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  }

  request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** Asks for something that a host is free to refuse or not to offer. */
  suggest(method, params) {
    return this.request(method, params).catch(() => undefined);
  }

  async toggleFullScreen() {
    const mode = this.context.displayMode === "fullscreen" ? "inline" : "fullscreen";
    const granted = await this.suggest("ui/request-display-mode", { mode });
    if (granted) this.#adopt({ displayMode: granted.mode });
  }

  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }

  #receive({ id, method, params, result, error }) {
    if (method === undefined) {
      const call = this.#waiting.get(id);
      this.#waiting.delete(id);
      if (error) call?.reject(new Error(error.message));
      else call?.resolve(result);
    } else if (method === "ping" || method === "ui/resource-teardown") {
      this.#send({ id, result: {} });
    } else if (id !== undefined) {
      this.#send({ id, error: { code: -32601, message: "Method not found" } });
    } else if (method === "ui/notifications/host-context-changed") {
      this.#adopt(params);
    } else {
      this.#listeners[method.replace("ui/notifications/", "")]?.(params);
    }
  }

  /** Hands the context to the style sheets, so that only a change of locale needs redrawing. */
  #adopt(changes) {
    const { locale } = this.context;
    const { theme, displayMode, availableDisplayModes, styles, safeAreaInsets } = Object.assign(this.context, changes);
    const root = document.documentElement;
    root.style.colorScheme = theme ?? "";
    root.dataset.mode = displayMode ?? "inline";
    root.classList.toggle("can-expand", availableDisplayModes?.includes("fullscreen") ?? false);
    for (const [name, value] of Object.entries(styles?.variables ?? {})) root.style.setProperty(name, value ?? "");
    for (const [side, size] of Object.entries(safeAreaInsets ?? {})) root.style.setProperty(`--safe-${side}`, `${size}px`);
    if (this.context.locale !== locale) this.#listeners["locale-changed"]();
  }
}
