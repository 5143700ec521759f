// Dismisses a banner or a wall that asks for consent to cookies.

// The buttons of the usual consent managers.
const known = [
  "#onetrust-accept-btn-handler",
  "#didomi-notice-agree-button",
  "#CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll",
  "#CybotCookiebotDialogBodyButtonAccept",
  "#cookiescript_accept",
  "[data-testid=uc-accept-all-button]",
  ".cmplz-accept, .cky-btn-accept, .cc-allow, .fc-cta-consent, .sp_choice_type_11",
].join();

const agrees = new RegExp(
  "^(i |yes,? |ano,? |ja,? |alle?s? (cookies )?|vše |ich )?" +
    "(accept|agree|allow|consent|got it|ok(ay)?\\b|understand|" +
    "souhlas[ií]|p[řr]ij[mí]|povolit|rozum[ií]m|s[úu]hlas[ií]|prija|" +
    "akzeptier|zustimm|stimme|einverstanden|annehmen|verstanden)",
  "i",
);
const refuses = /\b(only|not|necessary|selected|pouze|jen|nezbytn|vybran|nur|nicht|notwendig)/i;
const topic = /cookie|consent|privacy|gdpr|souhlas|soukrom|osobn|datenschutz|einwillig/i;

/**
 * An "Accept" counts only in a box that speaks of cookies, and asks for nothing to be typed.
 * @param {HTMLElement} button
 */
const isInBanner = (button) => {
  let box = button.parentElement;
  for (; box && box.innerText.length < 4000; box = box.parentElement) {
    if (box.querySelector("textarea, input:is([type=text], [type=email], [type=password])")) {
      return false;
    }
    if (topic.test(`${box.innerText} ${box.id} ${box.className}`)) {
      return true;
    }
  }
  return false;
};

/** @param {HTMLElement} button */
const consents = (button) => {
  const label = crawler.label(button);
  return label.length < 50 && agrees.test(label) && !refuses.test(label) && isInBanner(button);
};

crawler.behaviours.consent = async function* () {
  const button = crawler.all(known).find(crawler.isShown) ?? crawler.controls().find(consents);
  if (button) {
    yield crawler.click(button);
    await crawler.sleep(400); // Many sites store the choice first, and then load again.
  }
};
