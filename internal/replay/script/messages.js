// All archived sites share one origin, so a message is sent to that, and names the
// origin that its sender had. The server makes `a.postMessage(` into
// `__wa.to(a).postMessage(`, so that the call is still the sender's own.
wa.to = (/** @type {any} */ receiver) => {
  if (receiver?.[Symbol.toStringTag] !== "Window") return receiver;
  /** @type {(message: unknown, target: any, transfer?: unknown) => void} */
  const postMessage = (message, target, transfer) => {
    const options = typeof target === "object" ? target : { transfer };
    receiver.postMessage(message, { ...options, targetOrigin: "/" });
  };
  return { postMessage };
};

// The same, after an expression that the server cannot put into a call.
Object.defineProperty(Object.prototype, "__wa_from", {
  configurable: true,
  /** @param {Replay} sender */
  value(sender) {
    return sender.to(this);
  },
});

wa.filter(MessageEvent.prototype, "origin", (origin, event) => {
  try {
    return new URL(event.source.__wa.url).origin;
  } catch {
    return origin; // It comes from no archived window.
  }
});
