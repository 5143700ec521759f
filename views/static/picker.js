// Turns a text field into a combobox whose options come from the server.
// Without this script, the server takes the name as it was typed.

class Picker {
  /**
   * @param {HTMLElement} root
   * @param {HTMLInputElement} input
   * @param {HTMLElement} list
   */
  constructor(root, input, list) {
    this.root = root;
    this.input = input;
    this.list = list;
    this.shown = "";
    this.loading = new AbortController();
    input.addEventListener("input", () => this.load());
    input.addEventListener("click", () => this.load());
    input.addEventListener("blur", () => this.close());
    input.addEventListener("keydown", (event) => this.press(event));
    // A click would come only after the field's blur has closed the list.
    list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.pick(this.options().find((o) => event.target instanceof Node && o.contains(event.target)));
    });
  }

  /** @returns {HTMLElement[]} */
  options() {
    return [...this.list.querySelectorAll("li")].filter((option) => option.dataset.value);
  }

  /** @returns {Promise<void>} */
  async load() {
    this.loading.abort();
    this.loading = new AbortController();
    const address = new URL(this.root.dataset.options ?? "", location.href);
    address.searchParams.set("q", this.input.value);
    try {
      const reply = await fetch(address, { signal: this.loading.signal, redirect: "error" });
      this.show(reply.ok ? await reply.text() : "");
    } catch {
      // Overtaken or offline: the field still takes a typed name.
    }
  }

  /** @param {string} html The options, as the server rendered them. */
  show(html) {
    if (html === this.shown) {
      return; // Keeps the marked option marked.
    }
    this.shown = html;
    this.list.innerHTML = html;
    this.list.hidden = html === "";
    this.input.setAttribute("aria-expanded", String(html !== ""));
    this.input.removeAttribute("aria-activedescendant");
  }

  /** @returns {void} */
  close() {
    this.loading.abort();
    this.show("");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const options = this.options();
    const at = options.findIndex((option) => option.ariaSelected === "true");
    if (event.key === "ArrowDown" && this.list.hidden) {
      void this.load();
    } else if (event.key === "ArrowDown") {
      this.mark(options[(at + 1) % options.length]);
    } else if (event.key === "ArrowUp") {
      this.mark(options.at(Math.max(at, 0) - 1));
    } else if (event.key === "Enter" && (at >= 0 || options.length === 1)) {
      this.pick(options[Math.max(at, 0)]);
    } else if (event.key === "Escape" || (event.key === "Enter" && !this.list.hidden)) {
      this.close();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {HTMLElement | undefined} marked */
  mark(marked) {
    for (const [i, option] of this.options().entries()) {
      option.id = `${this.list.id}-${i}`;
      option.ariaSelected = String(option === marked);
    }
    marked?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", marked?.id ?? "");
  }

  /** @param {HTMLElement | undefined} option */
  pick(option) {
    if (!option) {
      return;
    }
    const { value = "", label = "", ticks = "" } = option.dataset;
    const box = this.input.form?.elements.namedItem(ticks);
    if (box instanceof HTMLInputElement) {
      box.checked = true;
    }
    this.input.value = this.addChip(value, label) ? "" : value;
    this.close();
    this.input.dispatchEvent(new Event("picked", { bubbles: true }));
  }

  /**
   * @param {string} value
   * @param {string} label
   * @returns {boolean} Whether this picker takes several things.
   */
  addChip(value, label) {
    const chips = this.root.parentElement?.querySelector(".chips");
    const chip = chips?.querySelector("template")?.content.firstElementChild?.cloneNode(true);
    if (!chips || !(chip instanceof HTMLElement)) {
      return false;
    }
    [...chips.querySelectorAll("input")].find((box) => box.value === value)?.parentElement?.remove();
    chip.querySelector("input")?.setAttribute("value", value);
    chip.querySelector("span")?.append(label);
    chips.append(chip);
    return true;
  }
}

for (const root of document.querySelectorAll(".picker")) {
  const input = root.querySelector("input");
  const list = root.querySelector("ul");
  if (root instanceof HTMLElement && input && list) {
    new Picker(root, input, list);
  }
}
