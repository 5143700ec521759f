// Turns addresses of the live web into archival ones, and back.
const site = self.origin;
const archivalPath = /^\/web\/(\d*)(?:[a-z]{2}_)?\/(https?:\/.*)$/s;

wa.original = (address) => {
  const [, origin, path] = /^(https?:\/\/[^/]*)(\/.*)$/s.exec(address) ?? [];
  const [, timestamp, inner] = archivalPath.exec(path ?? "") ?? [];
  // A script may have joined an archival path to the page's own origin.
  if (inner && (origin === site || timestamp === wa.timestamp)) return inner;
  return origin === site ? new URL(wa.url).origin + path : address;
};

function base() {
  const own = self.document ? wa.original(document.baseURI) : "";
  return own.startsWith("http") ? own : wa.url;
}

wa.resolve = (link, against) => {
  if (/^\s*(#|$)/.test(String(link))) return null;
  try {
    const url = new URL(String(link), against ?? base());
    return /^https?:$/.test(url.protocol) ? new URL(wa.original(url.href)) : null;
  } catch {
    return null;
  }
};

wa.archival = (link, modifier, against) => {
  const url = wa.resolve(link, against);
  return url ? `${site}/web/${wa.timestamp}${modifier}/${url.href}` : String(link);
};

// A bare name is for the import map.
wa.importer = (load, script) => (specifier, options) => {
  const isAddress = /^(\.{0,2}\/|https?:)/.test(String(specifier));
  return load(isAddress ? wa.archival(specifier, "js_", script || undefined) : specifier, options);
};
