// Small comforts. Every page works without them.

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
  const search = document.getElementById("search");
  if (event.key === "/" && search && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
});

document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLInputElement && event.target.readOnly) {
    event.target.select();
  }
});

// The box at the head of a table or a contact sheet ticks those below it.
document.addEventListener("change", (event) => {
  const all = event.target;
  if (all instanceof HTMLInputElement && all.classList.contains("tick-all")) {
    for (const box of all.closest("table, .sheet")?.querySelectorAll("input") ?? []) {
      box.checked = all.checked;
    }
  }
});

// A double click must not record a contract twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") {
    return;
  }
  const file = form.querySelector("input[type=file]");
  const limit = Number(form.dataset.maxBytes);
  if (file instanceof HTMLInputElement && (file.files?.[0]?.size ?? 0) > limit) {
    // The server would refuse it mid-upload, which browsers show as a broken connection.
    event.preventDefault();
    alert(form.dataset.tooLarge);
    return;
  }
  const question = form.dataset.confirm;
  const sentAt = Number(form.dataset.sentAt ?? -Infinity);
  if (event.timeStamp - sentAt < 3000 || (question && !confirm(question))) {
    event.preventDefault();
    return;
  }
  form.dataset.sentAt = String(event.timeStamp);
});
