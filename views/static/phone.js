// What a narrow window needs. Without it, wide tables and menus still scroll sideways.

// Each cell learns its column's name, so that the stylesheet can lay a row out as a card.
const nameCells = () => {
  for (const table of document.querySelectorAll(".table-box > table")) {
    const names = [...table.querySelectorAll("th")].map((head) => head.textContent?.trim() ?? "");
    for (const cell of names.length > 2 ? table.querySelectorAll("td") : []) {
      cell.dataset.column = names[cell.cellIndex];
    }
  }
};

nameCells();
document.addEventListener("htmx:afterSwap", nameCells);

const desk = document.querySelector(".side nav [aria-current]");
const menu = desk?.closest("nav");
if (desk && menu) {
  const { x, width } = desk.getBoundingClientRect();
  menu.scrollLeft += x - (menu.clientWidth - width) / 2;
}
