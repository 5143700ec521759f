// Rewrites the addresses in styles that scripts set.

/** @type {(index: number) => (args: any[]) => void} */
const css = (index) => (args) => {
  if (typeof args[index] === "string") args[index] = wa.css(args[index]);
};
wa.patch(CSSStyleDeclaration.prototype, "setProperty", css(1));
wa.filter(CSSStyleDeclaration.prototype, "cssText", null, wa.css);
wa.patch(CSSGroupingRule.prototype, "insertRule", css(0));
for (const name of ["insertRule", "replace", "replaceSync"]) {
  wa.patch(CSSStyleSheet.prototype, name, css(0));
}
wa.patch(self, "FontFace", css(1));
wa.filter(StyleSheet.prototype, "href", (href) => href && wa.original(href));
wa.filter(Node.prototype, "textContent", null, (text, target) =>
  (text && target.localName === "style" ? wa.css(text) : text));

// A property such as style.backgroundImage has no setter to replace. An observer
// runs before the browser next draws, and so before it fetches the picture.

/** @param {Node} node */
function mendStyle(node) {
  if (node instanceof Text && node.parentElement?.localName === "style") {
    const mended = wa.css(node.data);
    if (mended !== node.data) node.data = mended;
  } else if (node instanceof Element) {
    const style = node.getAttributeNode("style");
    if (style && wa.css(style.value) !== style.value) style.value = wa.css(style.value);
    if (node.localName === "style") node.childNodes.forEach(mendStyle);
  }
}

// A frame without an address of its own gets no script from the server.

/** @param {any} frame */
function enter(frame) {
  try {
    if (frame && !frame.__wa && frame.location.protocol === "about:") {
      frame.eval(`(${wa.install})(${JSON.stringify(wa.settings())})`);
    }
  } catch {
    // It is sandboxed, and the policy holds there too.
  }
  return frame;
}
wa.filter(HTMLIFrameElement.prototype, "contentWindow", enter);
wa.filter(HTMLIFrameElement.prototype, "contentDocument", (inner) => {
  enter(inner?.defaultView);
  return inner;
});

wa.mend = (root) => {
  mendStyle(root);
  if (Reflect.get(root, "localName") === "iframe") enter(Reflect.get(root, "contentWindow"));
  if (root instanceof Element) root.querySelectorAll('style, [style*="url("]').forEach(mendStyle);
};

const observer = new MutationObserver((changes) => {
  for (const change of changes) {
    if (change.type === "childList") change.addedNodes.forEach(wa.mend);
    else mendStyle(change.target);
  }
});
const watched = { subtree: true, childList: true, attributeFilter: ["style"] };
observer.observe(document, watched);

const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (/** @type {ShadowRootInit} */ options) {
  const shadow = attachShadow.call(this, options);
  observer.observe(shadow, watched);
  return shadow;
};
