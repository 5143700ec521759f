// Inside .shortcuts, a key works the control that names it in aria-keyshortcuts.

/**
 * @param {KeyboardEvent} event
 * @returns {string} The key. A Czech keyboard's digits need Shift, so they go by position.
 */
const keyOf = (event) => /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toUpperCase();

document.addEventListener("keydown", (event) => {
  const from = event.target;
  const area = from instanceof Element && from.closest(".shortcuts");
  if (!area || event.altKey || from instanceof HTMLSelectElement) {
    return;
  }
  const withControl = event.ctrlKey || event.metaKey;
  if (from instanceof HTMLTextAreaElement) {
    if (event.key === "Enter" && withControl) {
      from.form?.requestSubmit();
    } else if (event.key === "Escape" && area instanceof HTMLElement) {
      const chosen = area.querySelector("input:checked");
      (chosen instanceof HTMLElement ? chosen : area).focus();
    }
    return;
  }
  const control = area.querySelector(`[aria-keyshortcuts="${CSS.escape(keyOf(event))}"]`);
  if (control instanceof HTMLElement && !withControl) {
    event.preventDefault();
    control.focus();
    control.click();
  }
});

// Autofocus would scroll past what is to be read first.
const first = document.querySelector(".shortcuts [data-focus]");
if (first instanceof HTMLElement) {
  first.focus({ preventScroll: true });
}
