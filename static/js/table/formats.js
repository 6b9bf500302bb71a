// Money and time as the casino writes them. Amounts come and go as decimal strings: "37.50".

const { currency, timeZone, locale: posixLocale } = document.documentElement.dataset;
const locale = posixLocale.replaceAll("_", "-");

/** @type {Intl.NumberFormatOptions} */
const withSymbol = { style: "currency", currency };
const usualDigits = new Intl.NumberFormat(locale, withSymbol).resolvedOptions()
  .maximumFractionDigits;

/** A currency without cents still shows them in the odd amount that has some. */
function writer(digitsWhenWhole, options = {}) {
  const [whole, broken] = [digitsWhenWhole, 2].map(
    (digits) =>
      new Intl.NumberFormat(locale, {
        // As the server writes them. Left to itself, Spanish would not group 1250.
        useGrouping: "always",
        numberingSystem: "latn",
        ...options,
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
      }),
  );
  return (value) =>
    (toCents(value) % 100 ? broken : whole).format(Number(value) || 0).replace("-", "−");
}

export const toCents = (value) => Math.round(Number(value ?? 0) * 100);
export const toDecimal = (cents) => (cents / 100).toFixed(2);

/** $1,250.00 */
export const money = writer(usualDigits, withSymbol);
/** $1,250 */
export const shortMoney = writer(0, withSymbol);
/** +$1,250.00 */
export const signedMoney = writer(usualDigits, { ...withSymbol, signDisplay: "exceptZero" });
/** 1,250.00 */
export const amount = writer(usualDigits);
/** 1,250 */
export const shortAmount = writer(0);
/** +1,250 */
export const signedAmount = writer(0, { signDisplay: "exceptZero" });

const signs = new Intl.NumberFormat(locale).formatToParts(12_345.6);
const [group, point] = ["group", "decimal"].map(
  (type) => signs.find((each) => each.type === type)?.value,
);

const PLAIN = /^\d+(\.\d\d?)?$/;

/** "1000.50", or the same as the casino's locale writes it, as a decimal string. Otherwise null. */
export function readAmount(typed) {
  if (PLAIN.test(typed)) return typed;
  const [whole, ...cents] = typed.split(point);
  const digits = whole.replaceAll(group, "");
  const plain = [digits, ...cents].join(".");
  // Groups must be whole, or a slip such as "1,00" would pass for a hundred.
  return PLAIN.test(plain) && [digits, shortAmount(digits)].includes(whole) ? plain : null;
}

const compact = new Intl.NumberFormat(locale, { notation: "compact", maximumFractionDigits: 2 });
/** 1K, for the face of a chip. */
export const chipAmount = (value) => (value < 1000 ? shortAmount(value) : compact.format(value));

const clock = new Intl.DateTimeFormat(locale, { timeStyle: "medium", timeZone });
/** In the casino's time zone, whatever the device's. */
export const timeOfDay = (unixSeconds) => clock.format(unixSeconds * 1000);

const calendar = new Intl.DateTimeFormat(locale, {
  dateStyle: "short",
  timeStyle: "short",
  timeZone,
});
/** In figures, which read the same whatever the screen's language. */
export const dayAndTime = (unixSeconds) => calendar.format(unixSeconds * 1000);
