// All archived sites share one origin, so a message is sent to that, and names the
// origin that its sender had. The server makes `a.postMessage(` into
// `a.__wa_from(__wa).postMessage(`, so that the call is still the sender's own.
wa.send = (to, [message, target, transfer]) => {
  const options = typeof target === "object" ? target : { transfer };
  to.postMessage(message, { ...options, targetOrigin: "/" });
};

Object.defineProperty(Object.prototype, "__wa_from", {
  configurable: true,
  /** @param {Replay} sender */
  value(sender) {
    if (this[Symbol.toStringTag] !== "Window") return this;
    return { postMessage: (/** @type {any[]} */ ...args) => sender.send(this, args) };
  },
});

wa.filter(MessageEvent.prototype, "origin", (origin, event) => {
  try {
    return new URL(event.source.__wa.url).origin;
  } catch {
    return origin; // It comes from no archived window.
  }
});
