// Keeps the window in the archive, which a content security policy cannot do.

/** @param {string} address */
const isOurs = (address) => ["/web/", "/_wa/"].some((path) =>
  address.startsWith(new URL(wa.archival(wa.url, "")).origin + path));

// The address bar names the very capture, in the form that links from it have.
if (location.protocol !== "about:") {
  const named = /^\/web\/[^/]*\/https?:\/\/[^/]+\//.test(location.pathname);
  const own = named ? wa.original(location.href) : wa.url + location.hash;
  history.replaceState(history.state, "", wa.archival(own, wa.modifier));
}

for (const name of ["pushState", "replaceState"]) {
  wa.patch(History.prototype, name, (args) => {
    if (args[2] != null) args[2] = wa.archival(args[2], wa.modifier);
  });
}
wa.patch(self, "open", (args) => args[0] && (args[0] = wa.archival(args[0], "")));
for (const name of ["oldURL", "newURL"]) wa.filter(HashChangeEvent.prototype, name, wa.original);

// This catches the rest, such as `location = "…"` in code that was made at run time.
Reflect.get(self, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
  const { url, sameDocument } = event.destination;
  if (sameDocument || !event.cancelable || isOurs(url) || !wa.resolve(url)) return;
  event.preventDefault();
  const go = event.navigationType === "replace" ? "replace" : "assign";
  setTimeout(() => location[go](wa.archival(url, wa.modifier)));
});

// A link that opens another window causes no such event.
for (const type of ["click", "auxclick"]) {
  addEventListener(type, (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const href = link?.getAttributeNode("href");
    if (href && !isOurs(new URL(href.value, location.href).href) && wa.resolve(href.value)) {
      href.value = wa.archival(href.value, link?.target ? "" : wa.modifier);
    }
  }, true);
}
