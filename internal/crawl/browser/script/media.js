// Loads the pictures that a window of another size would, and plays sound and video.

/** @param {string} list */
const candidates = (list) =>
  [...list.matchAll(/[\s,]*(\S*[^\s,])(?:,+(?=\s|$)|\s[^,]*|$)/g)].map((match) => match[1]);

/** @param {HTMLElement} element */
const addressesOf = (element) => [
  ...["srcset", "data-srcset", "data-lazy-srcset"].flatMap((name) =>
    candidates(element.getAttribute(name) ?? ""),
  ),
  ...["data-src", "data-lazy-src", "data-original"].flatMap(
    (name) => element.getAttribute(name) ?? [],
  ),
];

crawler.behaviours.images = async function* () {
  const lazy = crawler.all("[loading=lazy]");
  for (const element of lazy) {
    element.setAttribute("loading", "eager");
  }
  const addresses = new Set(crawler.all("img, picture > source").flatMap(addressesOf));
  for (const address of addresses) {
    new Image().src = address;
  }
  if (lazy.length + addresses.size > 0) {
    yield { did: "loaded", what: String(lazy.length + addresses.size) };
  }
};

/** @param {HTMLMediaElement} player */
const isPlaying = (player) => !player.paused && !player.ended && !player.error;

crawler.behaviours.media = async function* () {
  for (const player of /** @type {HTMLMediaElement[]} */ (crawler.all("video, audio"))) {
    player.muted = true;
    player.loop = false;
    await Promise.race([player.play().catch(() => {}), crawler.sleep(2000)]);
    yield { did: "played", what: player.currentSrc };
    // A file is fetched whole. A stream comes only as far as it is played.
    if (player.currentSrc.startsWith("blob:")) {
      player.playbackRate = 16;
      while (isPlaying(player)) {
        await crawler.sleep(100);
      }
    }
    player.pause();
  }
};
