// A worker starts from a blob that runs this script first, and then its own.

/** @param {string} source */
const blob = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

// Pages revoke a blob as soon as its worker exists, which is before it is imported.
const revoke = URL.revokeObjectURL;
/** @type {Set<string>} */
const inUse = new Set();
URL.revokeObjectURL = (address) => inUse.has(address) || revoke(address);

/** @type {Map<string, string>} One address for each, by which a shared worker is found again. */
const starters = new Map();

/** @type {(args: any[]) => void} */
const start = (args) => {
  const settings = { ...wa.settings(), url: wa.resolve(args[0])?.href ?? wa.url };
  const prelude = `(${wa.install})(${JSON.stringify(settings)});\n`;
  const own = JSON.stringify(wa.archival(args[0], "js_"));
  const isModule = args[1]?.type === "module";
  inUse.add(String(args[0]));
  args[0] = starters.get(own + isModule) ?? blob(isModule
    ? `import "${blob(prelude)}"; import ${own};`
    : `${prelude}importScripts(${own});`);
  starters.set(own + isModule, args[0]);
};
wa.patch(self, "Worker", start);
wa.patch(self, "SharedWorker", start);
