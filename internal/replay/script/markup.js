// Rewrites HTML and CSS that scripts make, by the rules that the server has.
const cssLink = /(\burl\(\s*|@import\s+(?=["']))(?:"([^"]*)"|'([^']*)'|([^\s)]*))/gi;

wa.css = (text) => String(text).replace(cssLink, (whole, start, double, single, bare) => {
  const link = double ?? single ?? bare;
  const isDone = /^(https?:\/\/[^/]*)?\/web\/\d+[a-z]{2}_\//.test(link);
  if (isDone || !wa.resolve(link)) return whole;
  return `${start}"${wa.archival(link, start.startsWith("@") ? "cs_" : "im_")}"`;
});

/** @type {(tag: string, name: string, value: string, get: (name: string) => string) => string} */
function modifierOf(tag, name, value, get) {
  if (tag === "script") return "js_";
  if (/^(i?frame|embed|object)$/.test(tag)) return "if_";
  if (tag === "link") {
    const use = `${get("rel")} ${get("as")} ${value.split("?")[0]}`;
    if (/stylesheet| style |\.css$/i.test(use)) return "cs_";
    return /modulepreload| script |\.m?js$/i.test(use) ? "js_" : "im_";
  }
  if (!/^(a|area|base|form|button|input)$/.test(tag) || name === "src") return "im_";
  return /^_(top|blank)$/.test(get("target")) ? "" : wa.modifier;
}

const candidate = /([^\s,](?:\S*[^\s,])?)(,+|[^,]*)/g;

wa.attribute = (tag, name, value, get) => {
  if (name === "style") return wa.css(value);
  if (tag.includes("-") || value.includes("{{")) return value;
  if (name === "integrity") return "";
  if (name === "srcdoc") {
    return `<script>parent.__wa.mend(frameElement)</script>${wa.markup(value)}`;
  }
  if (name === "srcset" || name === "imagesrcset") {
    return value.replace(candidate, (_, link, rest) => wa.archival(link, "im_") + rest);
  }
  const isLink = /^(src|(xlink:)?href|(form)?action|poster|background)$/.test(name) ||
    name === "data" && tag === "object";
  return isLink ? wa.archival(value, modifierOf(tag, name, value, get)) : value;
};

// Pieces are matched, not parsed, since document.write may be given half an element.
const inTag = `((?:"[^"]*"|'[^']*'|[^'">])*)>`;
const piece = new RegExp(
  String.raw`<(script|style|textarea)\b${inTag}(.*?)(?=</\1|$)|<([a-z][^\s/>]*)${inTag}`, "gis");
const attribute = /([^\s"'>/=]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g;

const decoder = document.createElementNS("http://www.w3.org/1999/xhtml", "template");
const setMarkup = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML")?.set;

/** @param {string} value as it stands between an attribute's quotes */
function decode(value) {
  if (!value.includes("&")) return value;
  setMarkup?.call(decoder, `<i title="${value.replaceAll('"', "&quot;")}"></i>`);
  return /** @type {any} */ (decoder).content.firstChild.title;
}

/** @type {(tag: string, attributes: string) => string} */
function rewriteTag(tag, attributes) {
  /** @param {string} wanted */
  const get = (wanted) => [...attributes.matchAll(attribute)]
    .find(([, name]) => name.toLowerCase() === wanted)?.slice(2).join("") ?? "";
  const rewritten = attributes.replace(attribute, (whole, name, double, single, bare) => {
    const value = decode(double ?? single ?? bare);
    const changed = wa.attribute(tag.toLowerCase(), name.toLowerCase(), value, get);
    if (changed === value) return whole;
    return `${name}="${changed.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
  });
  return `<${tag}${rewritten}>`;
}

wa.markup = (text) => String(text).replace(piece, (_, raw, ofRaw, content, tag, attributes) => {
  if (!raw) return rewriteTag(tag, attributes);
  return rewriteTag(raw, ofRaw) + (raw.toLowerCase() === "style" ? wa.css(content) : content);
});
