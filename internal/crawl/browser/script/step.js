// One of a curator's steps.

/**
 * @param {string} action
 * @param {string} what
 */
crawler.behaviours.step = async function* (action, what) {
  const seconds = Number(what.replace(",", "."));
  if (action === "scroll") {
    yield* crawler.behaviours.scroll();
  } else if (action === "click") {
    const control = crawler.find(what);
    yield control ? crawler.click(control) : { did: "not_found", what };
  } else if (seconds >= 0) {
    await crawler.sleep(seconds * 1000);
    yield { did: "waited", what };
  } else {
    while (!crawler.text().toLowerCase().includes(what.toLowerCase())) {
      await crawler.sleep(100);
    }
    yield { did: "saw", what };
  }
};
