const cdn = "https://" + "cdn.example";
const text = (name) => (reply) => reply.text().then((body) => say(name, body.trim()));

say("location", [location.hostname, window.location.pathname, document.URL, origin].join());
say("own", { location: "kept" }.location);
const { location: taken } = window;
const bare = Object.assign(Object.create(null), { location: "bare" });
const path = (place) => place.pathname;
say("aliases", [path(taken), path(location), location === window.location, bare.location].join());
say("selector", document.querySelectorAll('script[src="/classic.js"]').length);
say("year", new Date().getFullYear());
say("script", document.currentScript.src);

fetch("/data.json").then(text("fetch"));
fetch(new Request(cdn + "/list.json?page=2&_=" + Date.now())).then(text("busted"));
fetch("/api", { method: "POST", headers: { "Content-Type": "application/json" }, body: '{"n":2}' })
  .then(text("post"));
const request = new XMLHttpRequest();
request.onload = () => say("xhr", request.responseURL);
request.open("GET", location.origin + "/data.json");
request.send();

const image = loaded("image", new Image());
image.src = cdn + "/dot.svg";
say("src", image.src);
const box = document.createElement("div");
box.innerHTML = `<img srcset="${cdn}/dot.svg?v=3 2x"><p style="background: url(${cdn}/dot.svg)">x`;
loaded("markup", box.firstChild);
document.body.append(box);
box.style.backgroundImage = `url(${cdn}/dot.svg?v=4)`;
const style = loaded("style", document.createElement("style"));
style.textContent = `@import "${cdn}/look.css";`;
document.head.append(style);

window.jQuery999 = (value) => say("jsonp", value);
const jsonp = document.createElement("script");
jsonp.src = cdn + "/feed?callback=jQuery999";
document.head.append(jsonp);

const link = document.createElement("a");
link.href = "../a?b";
say("link", [link.host, link.pathname, link.getAttribute("href")].join());

new Worker("/worker.js").onmessage = (event) => say("worker", event.data);
new Worker("/module.js", { type: "module" }).onmessage = (event) => say("module worker", event.data);
const source = URL.createObjectURL(new Blob([`fetch("${cdn}/list.json?page=2").then((r) => postMessage(r.ok))`]));
new Worker(source).onmessage = (event) => say("blob worker", event.data);
URL.revokeObjectURL(source);

addEventListener("message", (event) => say("message", event.origin + (event.source === frames[1])));
const blank = document.body.appendChild(document.createElement("iframe"));
blank.contentDocument.write(`<img src="${cdn}/dot.svg" onload="parent.eval('say')('blank', 'loaded')">`);
blank.contentDocument.close();
document.body.appendChild(document.createElement("iframe")).src = cdn + "/frame.html";

navigator.sendBeacon("https://stats.example/");
new WebSocket("wss://stats.example/");
