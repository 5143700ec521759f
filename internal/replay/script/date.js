// A page's clock starts at the time of its capture.
const RealDate = Date;
const ago = RealDate.now() - Number(wa.time);
const now = () => RealDate.now() - ago;

self.Date = new Proxy(RealDate, {
  apply: () => new RealDate(now()).toString(),
  construct: (_, args, type) => Reflect.construct(RealDate, args.length ? args : [now()], type),
  get: (_, name) => (name === "now" ? now : Reflect.get(RealDate, name)),
});
RealDate.prototype.constructor = self.Date;

for (const name of ["format", "formatToParts"]) {
  const withDate = (/** @type {Function} */ format) =>
    /** @this {unknown} */
    function (/** @type {unknown} */ date = now()) {
      return format.call(this, date);
    };
  const formats = /** @type {any} */ (Intl.DateTimeFormat.prototype);
  if (name === "format") wa.filter(formats, name, withDate);
  else formats[name] = withDate(formats[name]);
}

// The browser judges a cookie by today's date, and by the replay site's name.
wa.filter(self.Document?.prototype, "cookie", null, (cookie) => {
  const dated = String(cookie).replace(/(;\s*expires=)([^;]*)/i, (whole, name, date) => {
    const expiry = RealDate.parse(date);
    return expiry > now() ? name + new RealDate(expiry + ago).toUTCString() : whole;
  });
  return wa.proxy ? dated : dated.replace(/;\s*(domain=[^;]*|secure\s*(?=;|$))/gi, "")
    .replace(/(;\s*path=)[^;]*/i, "$1/web/");
});
