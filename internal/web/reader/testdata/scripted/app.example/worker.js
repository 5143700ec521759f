importScripts("https://cdn.example/shared.js");
fetch("data.json").then((reply) => postMessage([shared, location.href, reply.ok].join()));
