// Money and time as the casino writes them. Amounts come and go as decimal strings: "37.50".

import { guestLanguage } from "./words.js";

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

/**
 * Writes times in the casino's time zone, whatever the device's, and as a guest's language does.
 * Amounts stay as the casino writes them, so that a screen agrees with the dealer and the cage.
 * @param {Intl.DateTimeFormatOptions} options
 */
function timeWriter(options) {
  const formats = {};
  const formatFor = (language) => {
    try {
      return new Intl.DateTimeFormat([language || locale, locale], { ...options, timeZone });
    } catch {
      // A casino's own catalogue may have a code that browsers do not take.
      return new Intl.DateTimeFormat(locale, { ...options, timeZone });
    }
  };
  return (unixSeconds) => {
    const language = guestLanguage();
    formats[language] ??= formatFor(language);
    return formats[language].format(unixSeconds * 1000);
  };
}

export const timeOfDay = timeWriter({ timeStyle: "medium" });
export const dayAndTime = timeWriter({ dateStyle: "short", timeStyle: "short" });
