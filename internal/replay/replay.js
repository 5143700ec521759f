// Leads the addresses that a replayed page makes at run time into the archive.
// This is for fidelity: what it misses, the content security policy blocks.
(() => {
  "use strict";
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { timestamp, modifier: ofLinks = "", origin } = script.dataset;
  script.remove(); // Pages count on finding their own scripts first.

  const archivalPrefix = /^\/web\/\d*(?:[a-z]{2}_)?\/(?=https?:)/;

  /**
   * @param {unknown} link
   * @returns {URL | null} null unless the link fetches a web address
   */
  function resolve(link) {
    if (/^\s*(#|$)/.test(String(link))) return null;
    try {
      const url = new URL(String(link), document.baseURI);
      return /^https?:$/.test(url.protocol) ? url : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {unknown} link
   * @param {string} modifier
   */
  function archival(link, modifier) {
    const url = resolve(link);
    if (!url) return String(link);
    const path = url.href.slice(url.origin.length);
    let original = url.href;
    if (url.origin === location.origin) {
      original = archivalPrefix.test(path) ? path.replace(archivalPrefix, "") : origin + path;
    }
    return `${location.origin}/web/${timestamp}${modifier}/${original}`;
  }

  // What a script fetches is data, even if it is labelled HTML: js_ adds nothing to it.
  const realFetch = window.fetch;
  window.fetch = (input, init) => {
    if (!(input instanceof Request)) return realFetch(archival(input, "js_"), init);
    const { url, method, headers, signal } = input;
    return realFetch(archival(url, "js_"), { method, headers, signal, ...init });
  };

  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply: (open, request, [method, link, ...rest]) =>
      Reflect.apply(open, request, [method, archival(link, "js_"), ...rest]),
  });

  window.open = new Proxy(window.open, {
    apply: (open, _, [link, ...rest]) =>
      Reflect.apply(open, window, [archival(link ?? "", ""), ...rest]),
  });

  /** @type {[typeof HTMLElement, string, string][]} element, attribute and modifier */
  const links = [
    [HTMLAnchorElement, "href", ofLinks],
    [HTMLIFrameElement, "src", "if_"],
    [HTMLImageElement, "src", "im_"],
    [HTMLLinkElement, "href", "im_"],
    [HTMLMediaElement, "src", "im_"],
    [HTMLScriptElement, "src", "js_"],
    [HTMLSourceElement, "src", "im_"],
  ];

  /**
   * Only other origins: the server finds the rest by their Referer.
   * @param {Element} element
   * @param {string} name
   * @param {unknown} value
   */
  function attributeValue(element, name, value) {
    const rule = links.find(([type, attribute]) => attribute === name && element instanceof type);
    const url = rule && resolve(value);
    return rule && url && url.origin !== location.origin ? archival(url, rule[2]) : value;
  }

  Element.prototype.setAttribute = new Proxy(Element.prototype.setAttribute, {
    apply: (set, element, [name, value]) =>
      Reflect.apply(set, element, [name, attributeValue(element, name, value)]),
  });

  // Anchors are left out, since scripts use their properties to parse addresses.
  for (const [type, name] of links.filter(([type]) => type !== HTMLAnchorElement)) {
    Object.defineProperty(type.prototype, name, {
      set(value) {
        this.setAttribute(name, value);
      },
    });
  }

  // An embed from innerHTML or document.write is blocked first, and mended here.
  const embeds = '[src*="//"], link[href*="//"]';

  /** @param {Node} root */
  function mend(root) {
    if (!(root instanceof Element)) return;
    for (const element of [root, ...root.querySelectorAll(embeds)]) {
      const name = element instanceof HTMLLinkElement ? "href" : "src";
      const value = element.getAttribute(name);
      const mended = value && attributeValue(element, name, value);
      if (mended !== value) element.setAttribute(name, String(mended));
    }
  }

  document.addEventListener("DOMContentLoaded", () => {
    mend(document.documentElement);
    new MutationObserver((changes) => {
      for (const change of changes) change.addedNodes.forEach(mend);
    }).observe(document, { childList: true, subtree: true });
  });
})();
