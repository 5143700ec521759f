// What the crawler calls between the deeds of behaviours.

/** @type {Doing | undefined} */
let current;

crawler.begin = (doing) => {
  current = doing;
};

crawler.next = async () => {
  const step = await current?.next();
  if (!step || step.done) {
    return null;
  }
  const deed = step.value;
  return typeof deed === "object" && deed?.did ? deed : { did: "said", what: String(deed ?? "") };
};

crawler.rest = async (milliseconds) => {
  if (document.readyState !== "complete") {
    return false;
  }
  // Observers of what is in view run with the next frame.
  await Promise.race([new Promise(requestAnimationFrame), crawler.sleep(1000)]);
  await crawler.sleep(milliseconds);
  return true;
};

const known = new Set();

crawler.newLinks = () =>
  crawler.all("a[href], area[href]").flatMap((link) => {
    const { href } = /** @type {HTMLAnchorElement} */ (link);
    if (known.has(href)) {
      return [];
    }
    known.add(href);
    return [[href.toWellFormed(), (link.textContent ?? "").trim().slice(0, 200).toWellFormed()]];
  });

crawler.text = () => (document.body?.innerText ?? "").slice(0, 2_000_000).toWellFormed();
