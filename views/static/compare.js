// Lays a replayed page under another picture of it, at the size of a screenshot.

const width = 1280;

for (const box of document.querySelectorAll(".compare")) {
  const slider = box.parentElement?.querySelector("input[type=range]");
  if (box instanceof HTMLElement && slider instanceof HTMLInputElement) {
    const split = () => box.style.setProperty("--split", `${slider.value}%`);
    slider.addEventListener("input", split);
    split();
    new ResizeObserver(() => box.style.setProperty("--scale", String(box.clientWidth / width))).observe(box);
  }
}
