// A profile's share of an origin's storage, and the passwords that must not be stored.

const restored = "waadmin-restored";
const longest = 100_000;

/** @param {Storage} area */
const copy = (area) =>
  Object.fromEntries(
    Object.entries(area).filter(([key, value]) => key !== restored && value.length < longest),
  );

crawler.storage = () => {
  try {
    const own = { local: copy(localStorage), session: copy(sessionStorage) };
    return Object.keys({ ...own.local, ...own.session }).length > 0 ? { [origin]: own } : {};
  } catch {
    return {}; // An error page has no storage.
  }
};

crawler.restore = (stored) => {
  const own = stored[origin];
  // After the first page, what the site has changed or removed stays so.
  if (own && !sessionStorage.getItem(restored)) {
    Object.assign(localStorage, own.local);
    Object.assign(sessionStorage, own.session, { [restored]: "1" });
  }
};

/** @type {Set<HTMLElement>} */
const secretFields = new Set();

crawler.passwords = () => {
  // A field stays one when its "show" button makes it plain text.
  for (const field of crawler.all("input[type=password], input[autocomplete*=password]")) {
    secretFields.add(field);
  }
  return [...secretFields]
    .map((field) => (field.isConnected ? /** @type {HTMLInputElement} */ (field).value : ""))
    .filter((value) => value !== "");
};
