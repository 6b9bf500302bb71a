// Reads an amount as it is being typed. The server reads it again for itself.

const locale = document.documentElement.dataset.locale.replaceAll("_", "-");
const parts = new Intl.NumberFormat(locale).formatToParts(1.5);
const decimalPoint = parts.find((part) => part.type === "decimal").value;

export function centsIn(text) {
  const isPlain = /^\s*\d+\.\d{1,2}\s*$/.test(text);
  const [whole, fraction = ""] = text.split(isPlain ? "." : decimalPoint);
  const digits = (part) => part.replace(/\D/g, "");
  return Number(digits(whole) + digits(fraction).padEnd(2, "0").slice(0, 2));
}
