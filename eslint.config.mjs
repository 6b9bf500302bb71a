// Holds scripts and styles to the oldest browsers that work. Biome checks everything else.
//
// Scripts are judged by the names that they use, against MDN's tables. The ready-made plugins go by
// types, and pass a method that is inherited, or called on a value whose type is unknown.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import css from "@eslint/css";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// The manual is the one place that states them.
const manual = readFileSync(new URL("docs/install.md", import.meta.url), "utf8");
const oldest = (name) => manual.match(new RegExp(`^\\| ${name}\\b.*\\| ([\\d.]+) \\|$`, "m"))[1];
const OLDEST = {
  safari_ios: oldest("Safari"),
  chrome_android: oldest("Chrome"),
  firefox: oldest("Firefox"),
};
const message = "It is too new for a browser that docs/install.md names.";

function isTooNew({ __compat: facts }) {
  return Object.entries(facts ? OLDEST : {}).some(([browser, version]) =>
    [facts.support[browser]].flat().every((it) => {
      const since = String(it.version_added).replace("≤", "");
      const isPlain = !(it.flags || it.prefix || it.alternative_name);
      const isRemoved = it.version_removed && compare(it.version_removed, version) <= 0;
      return !isPlain || isRemoved || compare(since, version) > 0;
    }),
  );
}

/** Words, such as "false" and "preview", come after every number. */
const compare = (one, other) => one.localeCompare(other, "en", { numeric: true });

const membersOf = (owners) =>
  Object.entries(owners)
    .filter(([, owner]) => !isTooNew(owner))
    .flatMap(([object, owner]) =>
      Object.entries(owner).map(([name, member]) => ({ object, name, isNew: isTooNew(member) })),
    );
const [ofThePage, ofTheLanguage] = [api, javascript.builtins].map(membersOf);
const oldNames = new Set([...ofThePage, ...ofTheLanguage].map((it) => !it.isNew && it.name));
const newNames = ofThePage.filter((it) => it.isNew && !oldNames.has(it.name));

const properties = [
  // A single word, such as "rules", is as likely to be a field of Cutcard's own.
  ...newNames.filter((it) => /[a-z][A-Z]/.test(it.name)).map((it) => ({ property: it.name })),
  ...[...ofThePage, ...ofTheLanguage]
    .filter((it) => it.isNew)
    .map(({ object, name }) => ({
      object: /^(Document|Navigator|Window)$/.test(object) ? object.toLowerCase() : object,
      property: name.replace(/_static$/, ""),
    })),
];
const globals = [
  ...Object.entries({ ...api, ...javascript.builtins }).flatMap(([name, it]) =>
    isTooNew(it) ? [name] : [],
  ),
  ...ofThePage.filter((it) => it.isNew && it.object === "Window").map((it) => it.name),
];
const listed = (all) => [...new Set(all.map((it) => JSON.stringify({ ...it, message })))];
const forbid = (all) => ["error", ...listed(all).map((it) => JSON.parse(it))];

export default [
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      "no-restricted-properties": forbid(properties),
      "no-restricted-globals": forbid(globals.map((name) => ({ name }))),
    },
  },
  {
    files: ["static/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // What every browser had by the end of 2022, and the later features that the oldest have too.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          // Without @page, paper only gets the usual margins.
          allowAtRules: ["container", "page"],
          // fit-content() is old in a grid's tracks, and only there.
          allowFunctions: ["color-mix", "fit-content", "sin", "cos", "tan", "atan2"],
          allowProperties: [
            ...["container", "container-name", "container-type", "outline"],
            // A browser that lacks these only looks plainer.
            ...["accent-color", "overscroll-behavior", "print-color-adjust"],
          ],
          allowPropertyValues: { "break-after": ["avoid"] },
          allowSelectors: ["has"],
          allowUnits: ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax"],
        },
      ],
    },
  },
];
