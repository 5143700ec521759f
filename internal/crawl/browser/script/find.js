// What behaviours find and press things with.

crawler.all = (selector) => {
  /** @type {HTMLElement[]} */
  const found = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) {
        roots.push(element.shadowRoot);
      }
      if (element instanceof HTMLElement && element.matches(selector)) {
        found.push(element);
      }
    }
  }
  return found;
};

crawler.isShown = (element) =>
  element.checkVisibility({ visibilityProperty: true }) && element.getClientRects().length > 0;

crawler.label = (element) => {
  const own = element instanceof HTMLInputElement ? element.value : element.innerText;
  return (own || element.ariaLabel || element.title).replace(/\s+/g, " ").trim();
};

crawler.controls = () =>
  crawler
    .all("button, a, summary, [role=button], [onclick], input[type=button], input[type=submit]")
    .filter((element) => crawler.isShown(element) && !element.matches(":disabled"));

/** @param {string} selector */
const selected = (selector) => {
  try {
    return crawler.all(selector).find(crawler.isShown);
  } catch {
    return undefined; // It is a text.
  }
};

crawler.find = (wanted) => {
  const text = wanted.toLowerCase();
  /** @param {HTMLElement} element */
  const says = (element) => crawler.label(element).toLowerCase();
  return (
    crawler.controls().find((control) => says(control) === text) ??
    selected(wanted) ??
    crawler.controls().find((control) => says(control).includes(text)) ??
    crawler.all("body *").filter((e) => crawler.isShown(e) && says(e) === text).pop()
  );
};

/** @param {Event} event */
const stay = (event) => {
  const isLink = event.composedPath().some((step) => step instanceof HTMLAnchorElement);
  if (isLink || event.type === "submit") {
    event.preventDefault();
  }
};

crawler.click = (element, mayLeave = true) => {
  const what = crawler.label(element) || element.localName;
  for (const kind of mayLeave ? [] : ["click", "submit"]) {
    addEventListener(kind, stay);
  }
  element.scrollIntoView({ block: "center", behavior: "instant" });
  element.click();
  removeEventListener("click", stay);
  removeEventListener("submit", stay);
  return { did: "clicked", what };
};

crawler.sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
