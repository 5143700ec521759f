// Moves the bar out of the body, where a page's styles and scripts would count it as their
// own. A page of frames has no body, so there it comes as the text of a script element.
const setMarkup = Reflect.get(Element.prototype, "setHTMLUnsafe");

const observer = new MutationObserver(() => {
  const held = document.querySelector('script[type="text/waadmin-bar"]');
  let bar = document.querySelector("body > waadmin-bar");
  if (held && document.querySelector("frameset")) {
    const box = document.createElement("div");
    setMarkup?.call(box, held.textContent);
    bar = box.firstElementChild;
  }
  if (bar) document.documentElement.append(bar);
  if (bar || document.readyState !== "loading") observer.disconnect();
});
observer.observe(document, { childList: true, subtree: true });
