// Shows a browser that runs on the server, and passes the mouse and the keys on to it.

/** @typedef {(input: Record<string, string | number>) => void} Send */

/**
 * Input goes in order, and what comes meanwhile goes together.
 * @param {string} path
 * @returns {Send}
 */
const sender = (path) => {
  /** @type {Record<string, string | number>[]} */
  const waiting = [];
  let sending = false;
  const flush = async () => {
    sending = true;
    while (waiting.length > 0) {
      const body = JSON.stringify(waiting.splice(0, 100));
      await fetch(`${path}/input`, { method: "PUT", body }).catch(() => {});
    }
    sending = false;
  };
  return (input) => {
    if (input.kind === "move" && waiting.at(-1)?.kind === "move") {
      waiting.pop();
    }
    waiting.push(input);
    if (!sending) {
      void flush();
    }
  };
};

/**
 * Draws each picture, and returns when the browser has closed.
 * @param {string} path
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLInputElement} address
 */
const watch = async (path, canvas, address) => {
  for (let after = "0"; ; ) {
    try {
      const reply = await fetch(`${path}/frame?after=${after}`);
      if (reply.redirected || reply.status === 404) {
        return;
      }
      const picture = await createImageBitmap(await reply.blob());
      canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
      picture.close();
      after = reply.headers.get("Frame-Number") ?? after;
      if (document.activeElement !== address) {
        address.value = decodeURIComponent(reply.headers.get("Frame-Address") ?? "");
      }
    } catch {
      await new Promise((again) => setTimeout(again, 1000));
    }
  }
};

/** @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = (event) =>
  Number(event.altKey) + 2 * Number(event.ctrlKey || event.metaKey) + 8 * Number(event.shiftKey);

/**
 * @param {HTMLTextAreaElement} field
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
const passMouse = (field, canvas, send) => {
  /** @param {MouseEvent} event */
  const place = (event) => {
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    const [x, y] = [(event.clientX - box.x) * scale, (event.clientY - box.y) * scale];
    return { x, y, buttons: event.buttons & 1, modifiers: modifiersOf(event) };
  };
  for (const kind of /** @type {const} */ (["down", "up"])) {
    field.addEventListener(`mouse${kind}`, (event) => {
      if (event.button === 0) {
        send({ kind, clicks: event.detail || 1, ...place(event) });
      }
    });
  }
  field.addEventListener("mousemove", (event) => send({ kind: "move", ...place(event) }));
  field.addEventListener("wheel", (event) => {
    event.preventDefault();
    send({ kind: "wheel", dx: event.deltaX, dy: event.deltaY, ...place(event) });
  });
};

/**
 * The field is a real one, since only there do accents, pasting and a phone's keyboard work.
 * @param {HTMLTextAreaElement} field
 * @param {Send} send
 */
const passKeys = (field, send) => {
  for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
    field.addEventListener(kind, (event) => {
      const { key, code, keyCode } = event;
      const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
      if (event.isComposing || key === "Dead" || keyCode === 229 || (isCommand && key === "v")) {
        return;
      }
      event.preventDefault();
      const types = kind === "keydown" && !isCommand;
      const letter = key === "Enter" ? "\r" : [...key].length === 1 ? key : "";
      // A letter may have taken AltGr, which would make a command of it.
      const modifiers = modifiersOf(event) & (types && letter ? 8 : 15);
      send({ kind, key, code, keyCode, modifiers, text: types ? letter : "" });
    });
  }
  const passText = () => {
    if (field.value) {
      send({ kind: "text", text: field.value });
      field.value = "";
    }
  };
  field.addEventListener("compositionend", passText);
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) {
      passText();
    }
  });
};

const remote = document.querySelector(".remote");
const canvas = remote?.querySelector("canvas");
const field = remote?.querySelector("textarea");
const address = remote?.querySelector("input");

if (remote instanceof HTMLElement && canvas && field && address) {
  const path = remote.dataset.path ?? "";
  const send = sender(path);
  passMouse(field, canvas, send);
  passKeys(field, send);
  // Tab belongs to the remote page, so Escape is the way out.
  field.addEventListener("keyup", (event) => event.key === "Escape" && address.focus());
  address.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ kind: "go", text: address.value });
    field.focus();
  });
  for (const button of remote.querySelectorAll("button[type=button]")) {
    button.addEventListener("click", () => send({ kind: button.getAttribute("value") ?? "" }));
  }
  void watch(path, canvas, address).then(() => remote.classList.add("ended"));
}
