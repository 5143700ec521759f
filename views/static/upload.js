// Shows how far a long upload has come. Without this the form is sent as any other.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || event.defaultPrevented) {
    return;
  }
  const meter = form.querySelector(".uploading");
  const bar = meter?.querySelector("progress");
  const words = meter?.querySelector("span");
  const button = form.querySelector("button");
  if (!(meter instanceof HTMLElement) || !bar || !words || !button) {
    return;
  }
  event.preventDefault();
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
    words.textContent = loaded < total ? percent.format(bar.value) : (meter.dataset.storing ?? "");
  });
  request.addEventListener("error", () => {
    words.textContent = meter.dataset.failed ?? "";
    button.disabled = false;
  });
  request.addEventListener("load", () => {
    const page = request.responseXML?.getElementById("main");
    if (request.status === 200 || !page) {
      location.assign(request.responseURL);
    } else {
      document.getElementById("main")?.replaceWith(page);
    }
  });
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  meter.hidden = false;
  button.disabled = true;
});
