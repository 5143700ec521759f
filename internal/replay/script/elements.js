// Rewrites the addresses that scripts give to elements, and hides that from them.

/** @type {WeakMap<Element, Record<string, [given: string, set: string]>>} */
const given = new WeakMap();

/** @type {(element: Element, name: string, value: unknown) => string} */
function toSet(element, name, value) {
  const get = (/** @type {string} */ other) => element.getAttribute(other) ?? "";
  const set = wa.attribute(element.localName, name, String(value), get);
  if (set !== String(value)) {
    given.set(element, { ...given.get(element), [name]: [String(value), set] });
  }
  return set;
}

const prefix = /(?:https?:\/\/[^/\s]*)?\/web\/\d{14}(?:[a-z]{2}_)?\/(?=https?:)/g;

/**
 * What the page's own markup said is lost, so a link within the site is told from its root.
 * @type {(element: Element, name: string, value: string | null) => string | null}
 */
function toShow(element, name, value) {
  const [original, set] = given.get(element)?.[name] ?? [];
  if (value === set) return original ?? value;
  const isLink = /^(src|href|action|srcset|poster|data)$/.test(name);
  if (!isLink || !value?.includes("/web/")) return value;
  const home = new URL(wa.url).origin + "/";
  const shown = value.replace(prefix, "");
  return shown !== value && shown.startsWith(home) ? shown.slice(home.length - 1) : shown;
}

const element = Element.prototype;
const getAttribute = element.getAttribute;
element.getAttribute = function (/** @type {string} */ name) {
  return toShow(this, String(name).toLowerCase(), getAttribute.call(this, name));
};
wa.patch(element, "setAttribute", (args, target) => {
  args[1] = toSet(target, String(args[0]).toLowerCase(), args[1]);
});
wa.patch(element, "setAttributeNS", (args, target) => {
  args[2] = toSet(target, String(args[1]), args[2]);
});

for (const [type, names] of Object.entries({
  Anchor: "href", Area: "href", Base: "href", Button: "formAction", Embed: "src", Form: "action",
  Frame: "src", IFrame: "src srcdoc", Image: "src srcset currentSrc", Input: "src formAction",
  Link: "href integrity imageSrcset", Media: "src currentSrc", Object: "data",
  Script: "src integrity", Source: "src srcset", Track: "src", Video: "poster",
})) {
  for (const name of names.split(" ")) {
    wa.filter(Reflect.get(self, `HTML${type}Element`)?.prototype, name,
      (value) => (/srcset$/i.test(name) ? value.replace(prefix, "") : wa.original(value)),
      (value, target) => toSet(target, name.toLowerCase(), value));
  }
}

// Scripts use a link to take addresses apart.
for (const type of [HTMLAnchorElement, HTMLAreaElement]) {
  for (const part of ["origin", "protocol", "host", "hostname", "port", "pathname"]) {
    Object.defineProperty(type.prototype, part, {
      get() {
        return URL.canParse(this.href) ? Reflect.get(new URL(this.href), part) : "";
      },
      set(value) {
        if (part === "origin" || !URL.canParse(this.href)) return;
        this.href = Object.assign(new URL(this.href), { [part]: value }).href;
      },
    });
  }
  type.prototype.toString = function () {
    return this.href;
  };
}

/** @type {Filter} */
const content = (text, target) => {
  if (text === null || /^(script|textarea)$/.test(target.localName)) return text;
  return target.localName === "style" ? wa.css(text) : wa.markup(text);
};
/** @type {Filter} */
const unprefixed = (markup) => markup.replace(prefix, "");
wa.filter(element, "innerHTML", unprefixed, content);
wa.filter(ShadowRoot.prototype, "innerHTML", null, content);
wa.filter(element, "outerHTML", unprefixed, wa.markup);
wa.patch(element, "insertAdjacentHTML", (args) => (args[1] = wa.markup(args[1])));
wa.patch(element, "setHTMLUnsafe", (args) => (args[0] = wa.markup(args[0])));
wa.patch(Range.prototype, "createContextualFragment", (args) => (args[0] = wa.markup(args[0])));
wa.patch(DOMParser.prototype, "parseFromString", (args) => {
  if (args[1] === "text/html") args[0] = wa.markup(args[0]);
});

// Old scripts write a tag in several calls, so its start waits for its end.
let unfinished = "";
for (const name of ["write", "writeln"]) {
  wa.patch(Document.prototype, name, (args) => {
    const text = unfinished + args.splice(0).join("");
    const open = /<(?:a|img|script|link|i?frame|embed|source)\b[^<>]*$/i.exec(text);
    unfinished = open ? open[0] + (name === "writeln" ? "\n" : "") : "";
    args.push(wa.markup(text.slice(0, open?.index)));
  });
}

// A selector that names a link's address is given the archival one as well.
const byAddress = /\[\s*(href|src|action)\s*(\^?)=\s*(["'])([^"'#]+)\3\s*\]/g;

/** @type {(args: any[]) => void} */
const select = (args) => {
  if (typeof args[0] !== "string" || !args[0].includes("=")) return;
  args[0] = args[0].replace(byAddress, (whole, name, starts, _, link) => {
    const address = /^https?:?\/*$/.test(link) ? null : wa.resolve(link)?.href;
    if (!address) return whole;
    return `:is(${whole},[${name}${starts ? "*" : "$"}=${JSON.stringify("/" + address)}])`;
  });
};
for (const { prototype } of [Document, DocumentFragment, Element]) {
  for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
    wa.patch(prototype, name, select);
  }
}
