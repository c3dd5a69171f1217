// In the page's own world, and in its workers: moves the time of day, and leaves timers as they are.

/** @param {number} offset In milliseconds. */
export function shiftClock(offset) {
  const scope = /** @type {any} */ (globalThis);
  const SHIFTED = Symbol.for('jev-run:clock');
  if (SHIFTED in scope) return;
  Object.defineProperty(scope, SHIFTED, { value: true });
  const [Real, realNow] = [Date, Date.now];
  const shifted = () => realNow() + offset;
  Real.now = shifted;
  scope.Date = Real.prototype.constructor = new Proxy(Real, {
    apply: () => new Real(shifted()).toString(),
    construct: (native, args, type) => Reflect.construct(native, args.length ? args : [shifted()], type),
  });
  Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + offset });

  const formats = Intl.DateTimeFormat.prototype;
  const [format, { formatToParts }] = [Object.getOwnPropertyDescriptor(formats, 'format')?.get, formats];
  Object.defineProperty(formats, 'format', {
    get() {
      const bound = format?.call(this);
      return (/** @type {unknown} */ date = shifted()) => bound(date);
    },
  });
  formats.formatToParts = function (/** @type {any} */ date = shifted()) {
    return formatToParts.call(this, date);
  };

  const { Now, Instant } = scope.Temporal ?? {};
  if (!Now) return;
  Now.instant = () => Instant.fromEpochMilliseconds(shifted());
  Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
  for (const kind of ['DateTime', 'Date', 'Time']) {
    Now[`plain${kind}ISO`] = (/** @type {unknown} */ zone) => Now.zonedDateTimeISO(zone)[`toPlain${kind}`]();
  }
}
