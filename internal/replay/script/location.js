// Shows scripts the address that the page had. No script can replace `location`, so the
// server has changed its uses. Most become `__wa.at(a.location)`, which gives any other
// value back as it is. Where no call can stand, a window's is `a.__wa_location`.
const parts = /** @type {const} */ ([
  "href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash",
]);

/** @param {any} value */
const isLocation = (value) => /Location$/.test(value?.[Symbol.toStringTag] ?? "");

/** @param {Location} real */
function shown(real) {
  if (!self.document) return new URL(wa.url);
  return new URL(wa.original(real.href));
}

/**
 * @param {Location} real whose window keeps its own modifier
 * @param {unknown} link
 */
function destination(real, link) {
  const [, modifier = wa.modifier] = /^\/web\/\d*([a-z]{2}_|)\//.exec(real.pathname) ?? [];
  return wa.archival(link, modifier);
}

/** @param {Location} real */
function standIn(real) {
  const stand = {
    assign: (/** @type {unknown} */ link) => real.assign(destination(real, link)),
    replace: (/** @type {unknown} */ link) => real.replace(destination(real, link)),
    reload: () => real.reload(),
    toString: () => shown(real).href,
    ancestorOrigins: real.ancestorOrigins,
  };
  for (const part of parts) {
    Object.defineProperty(stand, part, {
      enumerable: true,
      get: () => shown(real)[part],
      set(value) {
        if (part === "hash" || part === "search") real[part] = value;
        else if (part === "href") stand.assign(value);
        else if (part !== "origin") stand.assign(Object.assign(shown(real), { [part]: value }));
      },
    });
  }
  standIns.set(stand, stand);
  return Object.setPrototypeOf(stand, Object.getPrototypeOf(real));
}

/** @type {WeakMap<object, any>} */
const standIns = new WeakMap();

wa.at = (value) => {
  if (typeof value !== "object" || !value || !isLocation(value)) return value;
  if (!standIns.has(value)) standIns.set(value, standIn(/** @type {any} */ (value)));
  return standIns.get(value);
};

// For `const { location } = window`.
wa.view = (/** @type {any} */ value) => {
  if (!/^(Window|HTMLDocument|\w+GlobalScope)$/.test(value?.[Symbol.toStringTag])) return value;
  return new Proxy({}, { get: (_, name) => wa.at(value[name]) });
};

Object.defineProperty(Object.prototype, "__wa_location", {
  configurable: true,
  get() {
    return wa.at(this.location);
  },
  set(value) {
    // A getter of the page's own must not be run by an assignment.
    const real = Object.getOwnPropertyDescriptor(this, "location")?.configurable === false;
    if (real && isLocation(this.location)) wa.at(this.location).href = value;
    else this.location = value;
  },
});

for (const name of ["URL", "documentURI", "referrer"]) {
  wa.filter(self.Document?.prototype, name, wa.original);
}
wa.filter(self.Node?.prototype, "baseURI", wa.original);
wa.filter(self, "origin", () => new URL(wa.url).origin);
if (self.Document) {
  let domain = new URL(wa.url).hostname;
  Object.defineProperty(Document.prototype, "domain", {
    get: () => domain,
    set(value) {
      domain = value;
    },
  });
}
