// When the session ends under a page that asks the server by itself, the page stays, with what
// is typed in it, and shows the server's notice until the user has signed in again.

// Meanwhile it asks seldom: a stranger's requests count against the whole office's address.
const pause = 30_000;
let quietUntil = 0;

window.addEventListener("focus", () => {
  quietUntil = 0;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (Date.now() < quietUntil) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  /** @type {XMLHttpRequest} */
  const reply = /** @type {CustomEvent} */ (event).detail.xhr;
  const notice = document.getElementById("signed-out");
  if (reply.status !== 401) {
    notice?.remove();
    return;
  }
  quietUntil = Date.now() + pause;
  if (!notice) {
    document.getElementById("main")?.insertAdjacentHTML("afterbegin", reply.responseText);
  }
});
