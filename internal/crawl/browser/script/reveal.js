// Brings out what a page holds back: below the fold, behind "load more", in tabs.

/** Gives the page, or the largest box that scrolls in its place. */
const scroller = () => {
  const page = document.scrollingElement ?? document.documentElement;
  /** @param {Element} box */
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
  if (overflows(page)) {
    return page;
  }
  const boxes = crawler
    .all("body, body *")
    .filter((box) => overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflowY));
  return boxes.sort((a, b) => b.clientHeight - a.clientHeight)[0];
};

/**
 * Goes down a window at a time, so that all comes into view.
 * @param {Element} box
 */
const descend = async (box) => {
  for (let before = -1; box.scrollTop > before; ) {
    before = box.scrollTop;
    box.scrollBy({ top: box.clientHeight * 0.9, behavior: "instant" });
    await crawler.rest(0);
  }
};

/** @returns {Doing} */
async function* scroll() {
  const box = scroller();
  for (let height = 0; box && box.scrollHeight > height; ) {
    height = box.scrollHeight;
    await descend(box);
    // Sites wait a little before they answer a scroll.
    await crawler.sleep(box.scrollHeight > height ? 0 : 300);
    height = Math.min(height, box.scrollHeight);
    yield { did: "scrolled" };
  }
}
crawler.behaviours.scroll = scroll;

const asksForMore = new RegExp(
  "^((load|show|view|see) (\\d+ )?(more|older)|more( \\w+)?$|older (posts|articles)|" +
    "(na[čc][ií]st|zobrazit|uk[áa]zat) (dal[šs][ií]|v[ií]ce|star[šs][ií])|dal[šs][ií] \\S+$|" +
    "(mehr|weitere( \\S+)?) (laden|anzeigen))",
  "i",
);

/** @param {HTMLElement} control */
const loadsMore = (control) =>
  asksForMore.test(crawler.label(control)) ||
  /(load|show)[-_]?more/i.test(`${control.id} ${control.className}`);

const extent = () => `${document.querySelectorAll("*").length} ${document.body.innerText.length}`;

crawler.behaviours.more = async function* () {
  const spent = new Set();
  const find = () => crawler.controls().find((c) => !spent.has(c) && loadsMore(c));
  // Links that only look like it are given up on.
  for (let button = find(); button && spent.size < 5; button = find()) {
    const before = extent();
    yield crawler.click(button, false);
    if (extent() === before) {
      await crawler.sleep(400);
    }
    if (extent() === before) {
      spent.add(button);
    } else if (!find()) {
      yield* scroll();
    }
  }
};

const closed =
  "details:not([open]) > summary, [role=tab]:not([aria-selected=true]), [aria-expanded=false], " +
  "[data-toggle=tab], [data-toggle=collapse], [data-bs-toggle=tab], [data-bs-toggle=collapse]";

crawler.behaviours.tabs = async function* () {
  const opened = new Set();
  const find = () =>
    crawler.all(closed).find((c) => !opened.has(c) && crawler.isShown(c) && !c.matches("input"));
  for (let control = find(); control && opened.size < 100; control = find()) {
    opened.add(control);
    yield crawler.click(control, false);
  }
};
