// Settings and lists of recent files that two tabs have changed at once are merged line by line.

/** @typedef {import("./store.js").Kept} Kept */

/** @param {string} path */
export const isMergeable = (path) =>
  /^\/home\/arclander\/(settings\.conf|opened-\w+\.txt)$/.test(path);

/** @param {Kept} kept */
const linesOf = (kept) =>
  new TextDecoder()
    .decode(kept.bytes)
    .trimEnd()
    .split(/\r\n?|\n/);

/** A setting's name, or a list's whole line. A comment has none. @param {string} line */
const nameOf = (line) => (line.startsWith("/") ? line : line.split(/[=:#]/)[0].trim());

/** @param {Kept} kept */
const byName = (kept) =>
  new Map(
    linesOf(kept)
      .filter(nameOf)
      .map((line) => [nameOf(line), line]),
  );

/** When each line of a file last changed. @param {Kept} kept @param {Kept} [before] */
export function timeLines(kept, before) {
  const old = before && byName(before);
  return new Map(
    [...byName(kept)].map(([name, line]) => [
      name,
      old?.get(name) === line ? (before?.lineTimes?.get(name) ?? 0) : kept.time,
    ]),
  );
}

/** Each line is as whoever changed it last left it. @param {Kept} kept @param {Kept} other @returns {Kept} */
export function merge(kept, other) {
  const [own, lineTimes] = [byName(kept), new Map(kept.lineTimes)];
  let lines = linesOf(kept);
  for (const [name, line] of byName(other)) {
    const time = other.lineTimes?.get(name) ?? 0;
    if (own.has(name) && time <= (lineTimes.get(name) ?? 0)) continue;
    lines = [...lines.filter((each) => nameOf(each) !== name), line];
    lineTimes.set(name, time);
  }
  return { bytes: new TextEncoder().encode(`${lines.join("\n")}\n`), time: kept.time, lineTimes };
}
