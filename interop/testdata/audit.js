// Checks the page with axe-core, which must be loaded. Each check gives a line for each fault.
globalThis.audit = {
  turns: 0,

  // Shows another page of this site without leaving the document, and gives its status. That keeps
  // axe compiled, which would otherwise take most of the time.
  async turnTo(address) {
    const reply = await fetch(address);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    // The whole menu was checked on the page that the browser opened itself.
    page.querySelectorAll(".side nav a:not([aria-current])").forEach((link) => link.remove());
    document.documentElement.lang = page.documentElement.lang;
    document.title = page.title;
    document.body.replaceWith(page.body);
    history.replaceState(null, "", reply.url);
    this.turns++;
    for (const script of page.querySelectorAll("script[type=module]")) {
      await import(`${script.getAttribute("src")}#${this.turns}`);
    }
    return reply.status;
  },

  async bothThemes() {
    // A live page must not change under the checks, and a closed part would escape them.
    document.addEventListener("htmx:beforeSwap", (event) => event.preventDefault());
    document.querySelectorAll("details").forEach((part) => (part.open = true));
    const all = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    return [
      ...(await this.inTheme("light", { type: "tag", values: all })),
      ...(await this.inTheme("dark", { type: "rule", values: ["color-contrast", "link-in-text-block"] })),
    ];
  },

  async inTheme(theme, runOnly) {
    document.documentElement.dataset.theme = theme;
    // Of an archived page only the bar is ours, and frames hold archived pages.
    const ours = document.querySelector("waadmin-bar") ?? document;
    const options = { runOnly, iframes: false, preload: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(ours, options);
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${theme}: ${id}: ${node.html.slice(0, 200)}: ${node.failureSummary}`),
    );
  },

  sideways() {
    const { scrollWidth, clientWidth } = document.documentElement;
    const scrolls = scrollWidth > clientWidth && !document.querySelector("waadmin-bar");
    return scrolls ? [`sideways: ${scrollWidth} pixels in a window of ${clientWidth}`] : [];
  },
};
