// The page rewords the program's advice, so a message that changes must not slip past it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { reword } from "../../src/host/web/site/words.js";

const SOURCE = "../../src";

/** These speak only to a terminal, or only of an option that the user has given. */
const OF_TERMINAL =
  /^(app\/(cli|console)\/|app\/main|app\/session\/file_checks|base\/option|host\/)/;
const NOT_IN_A_PAGE = [
  /^# /,
  /--(frames|seconds|write-disc|load-state|record|headless)\b/,
  /Or give both|the ROM that you have|in place of --load|needs source|Choose with --program/,
];

test("no message gives a visitor a command-line option", () => {
  const messages = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".c") && !OF_TERMINAL.test(path))
    .flatMap(
      (path) => readFileSync(`${SOURCE}/${path}`, "utf8").match(/("(\\.|[^"\\\n])*"\s*)+/g) ?? [],
    )
    .map((literals) => literals.trim().slice(1, -1).replace(/"\s+"/g, "").replace(/%u/g, "4"))
    .filter((message) => /\s--[a-z]/.test(message));
  assert(messages.length > 20);
  const left = messages.filter(
    (each) => /--[a-z]/.test(reword(each)) && !NOT_IN_A_PAGE.some((form) => form.test(each)),
  );
  assert.deepEqual(left, []);
});
