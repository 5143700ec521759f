// Puts what the live page says of itself into the form. What a person typed stays.

document.addEventListener("htmx:afterSwap", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLElement) || box.id !== "suggestion") {
    return;
  }
  const offered = box.querySelector("p")?.dataset ?? {};
  for (const name of ["title", "description", "language"]) {
    const field = box.closest("form")?.querySelector(`[name="${name}"]`);
    const isField =
      field instanceof HTMLInputElement ||
      field instanceof HTMLTextAreaElement ||
      field instanceof HTMLSelectElement;
    if (isField && (field.value === "" || field.value === field.dataset.suggested)) {
      field.value = offered[name] ?? "";
      field.dataset.suggested = field.value;
    }
  }
});
