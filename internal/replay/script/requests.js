// Leads what a script asks of the network into the archive.
const data = "oe_";

/** @type {(args: any[]) => void} */
const request = (args) => {
  if (!(args[0] instanceof Request)) args[0] = wa.archival(args[0], data);
  // A rewritten file no longer has its checksum.
  if (args[1]?.integrity) args[1] = { ...args[1], integrity: "" };
};
wa.patch(self, "fetch", request);
wa.patch(self, "Request", request);
wa.patch(self.XMLHttpRequest?.prototype, "open", (args) => (args[1] = wa.archival(args[1], data)));
wa.patch(self, "EventSource", (args) => (args[0] = wa.archival(args[0], data)));
wa.patch(self, "Audio", (args) => args.length && (args[0] = wa.archival(args[0], "im_")));
wa.patch(self.Worklet?.prototype, "addModule", (args) => (args[0] = wa.archival(args[0], "id_")));
wa.patch(self, "importScripts", (args) => {
  args.forEach((link, i) => (args[i] = wa.archival(link, "js_")));
});

wa.filter(Request.prototype, "url", wa.original);
wa.filter(Response.prototype, "url", wa.original);
wa.filter(self.XMLHttpRequest?.prototype, "responseURL", wa.original);

// Nobody listens for a beacon, and no capture holds what a socket said.
if (self.Navigator) Navigator.prototype.sendBeacon = () => true;
self.WebSocket = /** @type {any} */ (class extends EventTarget {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSING = 2;
  static CLOSED = 3;
  readyState = 0;
  send() {}
  close() {}
});
