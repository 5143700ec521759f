// The means by which the other parts change what the browser offers.
Object.defineProperty(self, "__wa", { value: wa, configurable: true });

wa.settings = () => {
  const { url, timestamp, modifier, time, proxy } = wa;
  return { url, timestamp, modifier, time, proxy };
};

wa.patch = (owner, name, change) => {
  if (typeof owner?.[name] !== "function") return;
  owner[name] = new Proxy(owner[name], {
    apply(real, target, args) {
      change(args, target);
      return Reflect.apply(real, target, args);
    },
    construct(real, args, type) {
      change(args, undefined);
      return Reflect.construct(real, args, type);
    },
  });
};

wa.filter = (owner, name, get, set) => {
  const real = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!real?.get || !real.configurable) return;
  const { get: read, set: write } = real;
  Object.defineProperty(owner, name, {
    get() {
      return get ? get(read.call(this), this) : read.call(this);
    },
    set: write && function (/** @type {unknown} */ value) {
      // @ts-expect-error: this is whatever has the property.
      write.call(this, set ? set(value, this) : value);
    },
  });
};

// These reach past any policy, or outlive the page. Sites test for them before use.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) {
  Reflect.deleteProperty(self, name);
}
Reflect.deleteProperty(Object.getPrototypeOf(navigator), "serviceWorker");
