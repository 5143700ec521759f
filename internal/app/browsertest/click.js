/* exported clickIfReady */

/**
 * Clicks an element as a pointer would, if a pointer could reach it.
 * @param {HTMLElement | null} element
 * @returns {boolean}
 */
function clickIfReady(element) {
  element?.scrollIntoView({ block: "center" });
  const box = element?.getClientRects()[0];
  const hit = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  if (!(hit instanceof HTMLElement || hit instanceof SVGElement) || !element) {
    return false;
  }
  const label = hit.closest("label");
  if ((!element.contains(hit) && label?.control !== element) || document.readyState !== "complete") {
    return false;
  }
  const pointer = { bubbles: true, cancelable: true };
  if (element.dispatchEvent(new MouseEvent("mousedown", pointer))) {
    element.focus();
  }
  element.dispatchEvent(new MouseEvent("mouseup", pointer));
  element.click();
  return true;
}
