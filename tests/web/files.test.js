// Adding, fetching, listing and downloading files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, before, test } from "node:test";
import { demoWord, GAME, notInFirefox, PROGRAM, Rig, ROM, serve, until } from "./rig.js";

const rig = new Rig();
before(() => rig.start());
after(() => rig.stop());

const MARKUP = "<img src=x onerror=alert(1)>";
const WATCH = `?demo&digest=${demoWord("fuel")}`;
const [GAME_PATH, SOURCE_PATH] = [
  "4-reference-binaries/GameCode.bin",
  "1-source-files/main-sources/Lander.arm",
];
const FOUNTAIN = readFileSync("docs/examples/fountain.arm");
const NEEDS_GAME = { skip: !GAME && "needs Lander" };
const NEEDS_ROM = { skip: !ROM && "needs RISC OS 3" };

/** @typedef {import("./rig.js").Visit} Visit */

/** The titles of Files' rows. @param {Visit} visit */
const titles = (visit) => visit.texts("li b");

/** @param {Visit} visit @param {Record<string, Buffer>} files by their paths */
function makeFiles({ visitor }, files) {
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(`${visitor.scratch}/${name}`), { recursive: true });
    writeFileSync(`${visitor.scratch}/${name}`, bytes);
  }
}

/** CMake's is a zip program other than the page's. @param {Visit} visit @param {string[]} words */
const tar = ({ visitor }, ...words) =>
  String(execFileSync("cmake", ["-E", "tar", ...words], { cwd: visitor.scratch }));

rig.test("a state from Linux opens", async (visit) => {
  await visit.go("?demo&ticks");
  await visit.press("Menu");
  await visit.titled(/paused/i);
  await visit.takeLines();
  await visit.add({ "demo.state": readFileSync("tests/states/demo-1.state") });
  assert.equal(
    parseInt(await until("a frame", async () => (await visit.lines())[0])),
    parseInt(readFileSync("tests/states/demo-1.digest", "utf8")),
  );
});

test("every row has a name, a date, a size, Open and Download, and can be added again", async () => {
  /** @type {{name: string, bytes: Buffer}[]} */
  const downloads = [];
  await rig.visit(async (visit) => {
    await visit.go(WATCH);
    await visit.frames(3);
    await visit.key("F2");
    await visit.key("Shift+F11");
    const { bytes } = await visit.download(() => visit.key("F12"));
    assert.equal(bytes.toString("latin1", 1, 4), "PNG");
    await visit.add({ Pair: PROGRAM, "Pair.inf": "$.Pair 008000 008000\n" });
    await visit.titled(/^Pair/);
    await visit.press("Files");
    assert.deepEqual(await titles(visit), [
      "Pair",
      "Afterglow, slot 1",
      "Screenshot",
      "Settings and keys",
    ]);
    for (const text of await visit.texts("li"))
      assert.match(text, /\n.*20\d\d.*\d:\d\d.* · \d+ (bytes|KB)\s+Open\s+Download\s+Delete$/);
    for (const title of await titles(visit))
      downloads.push(await visit.download(() => visit.press("Download", title)));
    makeFiles(visit, { "pair.zip": downloads[0].bytes });
    tar(visit, "xf", "pair.zip");
    assert.deepEqual(readFileSync(`${visit.visitor.scratch}/Pair`), PROGRAM);
  });
  await rig.visit(async (visit) => {
    const [pair, slot, screenshot, settings] = downloads.map(({ name, bytes }) => ({
      [name]: bytes,
    }));
    await visit.go(WATCH);
    await visit.add(slot);
    await visit.add(screenshot);
    await visit.holds("document.querySelector('#question img')?.naturalWidth >= 320");
    await visit.press("Close");
    await visit.add(pair);
    await visit.titled(/^Pair/);
    await visit.add(settings);
    await visit.press("Use them");
    await until("a new start", () =>
      visit.page.title().then(
        (title) => /^Afterglow/.test(title),
        () => false,
      ),
    );
    await visit.press("Files");
    await visit.shows("li", /Afterglow, slot 1\.state/);
    await visit.press("Open", "Settings and keys");
    await visit.shows("#question", /^picture = sharp/m);
  });
});

test("everything can be downloaded at once, and put back in another browser", async () => {
  /** @type {Record<string, Buffer>} */
  let all = {};
  await rig.visit(async (visit) => {
    await visit.go();
    await visit.add({ "Mine,ff8": PROGRAM });
    await visit.titled(/^Mine/);
    await visit.key("F2");
    await visit.kept(/-1\.state/);
    await visit.press("Files");
    const { name, bytes } = await visit.download(() => visit.press("Download everything"));
    all = { [name]: bytes };
  });
  await rig.visit(async (visit) => {
    await visit.go();
    await visit.add(all);
    await visit.press("Open", "Mine, slot 1");
    await visit.titled(/^Mine/);
  });
});

rig.test(
  "a dropped folder is kept until it is deleted, and its name stays text",
  { skip: notInFirefox("drop or pick a folder") },
  async (visit) => {
    const folder = `${visit.visitor.scratch}/${MARKUP}`;
    makeFiles(visit, { [`${MARKUP}/.git/Hidden,ff8`]: PROGRAM, [`${MARKUP}/Полёт,ff8`]: PROGRAM });
    await visit.go();
    const desktop = await visit.page.createCDPSession();
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      await desktop.send("Input.dispatchDragEvent", { type, x: 300, y: 600, data });
    }
    await visit.titled(/^Полёт/);
    await visit.kept(/Полёт/);

    await visit.go();
    await visit.pick("folder", folder);
    await visit.titled(/^Полёт/);
    await visit.press("Files");
    assert.deepEqual(await titles(visit), [MARKUP, "Settings and keys"]);
    await visit.press("Delete", MARKUP);
    await visit.shows("#question", /in use now.*<img/s);
    assert.equal(await visit.page.$("img"), null);
    await visit.press("Delete");
    await visit.kept(/^(?![^]*Полёт)/);
  },
);

rig.test("a refused file gets advice for a page, and is not kept", async (visit) => {
  await visit.go(WATCH);
  /** @type {[string, Buffer, RegExp][]} */
  const refused = [
    ["broken.zip", Buffer.from("PK\x03\x04 and no more"), /\nbroken\.zip: /],
    ["Nameless", PROGRAM, /addresses in its name/],
  ];
  for (const [name, bytes, cause] of refused) {
    await visit.add({ [name]: bytes });
    assert.doesNotMatch(await visit.shows("#question", cause), /\/home|--\w/);
    await visit.press("Close");
  }
  await visit.frames(3);
  await visit.kept(/^(?![^]*added)/);
});

rig.test("the keys work after a file has been picked", async (visit) => {
  await visit.go();
  await visit.press("Files");
  await visit.page.focus("#add-file");
  await visit.add({ "Mine,ff8": PROGRAM });
  await visit.titled(/^Mine(?!.*paused)/);
  await visit.key("F6");
  await visit.titled(/paused/);
});

// ---- Fetching ----

rig.test("?program= asks first, and then fetches", async (visit) => {
  rig.elsewhere.set("/My%20Game,ff8", PROGRAM);
  const link = `?program=${encodeURIComponent(`${rig.otherAddress}My%20Game,ff8`)}`;
  await visit.go(link);
  await visit.shows("#question", /Fetch this program.*127\.0\.0\.1/s);
  await visit.press("Cancel");
  await visit.go(link);
  await visit.shows("#question", /Fetch this program/);
  assert.deepEqual(rig.asked, []);
  await visit.press("Fetch");
  await visit.titled(/^My Game/);
});

rig.test("?program= says why it fails", async (visit) => {
  const gone = await serve(() => {});
  gone.close();
  const endless = await serve((_, response) => {
    response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(Buffer.alloc(65 * 2 ** 20));
  });
  rig.elsewhere.set("/private", PROGRAM);
  /** @type {[string, RegExp][]} */
  const failures = [
    [`${rig.otherAddress}missing`, /answered 404/],
    [`${rig.otherAddress}private`, /does not let other sites/],
    [gone.address, /cannot be reached/],
    [endless.address, /limit is 64 MB/],
  ];
  try {
    for (const [address, cause] of failures) {
      await visit.go(`?program=${address}`);
      await visit.press("Fetch");
      await visit.shows("#question", cause);
    }
  } finally {
    endless.close();
  }
  await visit.go(`?program=${encodeURIComponent(`data:text/html,${MARKUP}`)}`);
  await visit.shows("#question", /no http or https address.*<img/s);
  assert.equal(await visit.page.$("img"), null);
});

rig.test("the address can change a setting, but cannot write a file", async (visit) => {
  await visit.go(`${WATCH}&record=/home/planted&headless&utm_source=x`);
  await visit.frames(3);
  assert(await visit.value("!core.FS.analyzePath('/home/planted').exists"));
  await visit.go("?speed=fast");
  await visit.complains(/address is wrong: speed/);
});

/** @param {Visit} visit */
async function getLander(visit) {
  await visit.press("Files");
  await visit.press("Get Lander…");
  await visit.shows("#question", /Mark Moxon.*127\.0\.0\.1/s);
  await visit.press("Fetch");
}

rig.test("a fetch that fails says why, and leaves nothing", async (visit) => {
  await visit.go();
  await getLander(visit);
  await visit.shows("#question", /Lander could not be fetched.*404/s);
  rig.elsewhere.set(
    `/${GAME_PATH}`,
    Buffer.from("<html>Please log in to the hotel's network</html>"),
  );
  await visit.go();
  await getLander(visit);
  await visit.shows("#question", /could not be opened/);
  await visit.press("Close");
  await visit.kept(/^(?![^]*added)/);
});

rig.test("the front door gets Lander, and then plays it", NEEDS_GAME, async (visit) => {
  assert(GAME);
  rig.elsewhere.set(`/${GAME_PATH}`, GAME);
  await visit.go("");
  await visit.key("Enter");
  await visit.shows("#question", /Get Lander\?/);
  assert.deepEqual(rig.asked, []);
  await visit.press("Fetch");
  await visit.kept(/opened-games/);
  await visit.holds("document.title === 'arclander' && !document.body.matches('.flying')");
  await visit.key("Enter");
  await visit.titled(/^Lander/);
  await visit.holds("document.body.matches('.flying')");
});

// Any source will stand in for the game's, which the page only stores.
rig.test(
  "Lander is fetched once, and saving never changes what was fetched",
  NEEDS_GAME,
  async (visit) => {
    assert(GAME);
    rig.elsewhere.set(`/${GAME_PATH}`, GAME);
    await visit.go();
    await getLander(visit);
    await visit.titled(/^Lander/);
    await visit.shows("#message", /no commentary/);
    rig.elsewhere.set(`/${SOURCE_PATH}`, FOUNTAIN);
    await getLander(visit);
    await visit.kept(/Lander\.arm/);
    rig.asked = [];
    await visit.go("?debug");
    await visit.titled(/^Lander/);
    assert.deepEqual(rig.asked, []);

    await visit.press("Files");
    assert.deepEqual(await titles(visit), [
      "Lander, with its annotated source",
      "Settings and keys",
    ]);
    await visit.press("Edit a copy");
    await visit.titled(/^My Lander/);
    for (const [words, line] of [
      ["9", 9],
      [
        "mov r8,  #rate",
        String(FOUNTAIN)
          .split("\n")
          .findIndex((text) => /R8, #RATE/.test(text)) + 1,
      ],
    ]) {
      const { x, y } = await visit.place("Source", "Find");
      await visit.page.mouse.click(x, y);
      await visit.view(/^prompt .*Find/m);
      await visit.page.keyboard.type(`${words}\n\n`);
      await visit.view(new RegExp(`^prompt .*Line ${line}:`, "m"));
      await visit.key("Escape");
    }
    await visit.key("Escape");
    await visit.command("change-line 1 REM Mine");
    await visit.view(/bytes are as they were/);
    await visit.download(() => visit.command("save-source"));
    const sources = await until("the saved copy", async () => {
      const all = (await visit.stored()).filter(([path]) => /added.*\.arm$/.test(path));
      return all.some(([, text]) => text.includes("REM Mine")) && all;
    });
    assert.equal(sources.find(([path]) => path.endsWith(SOURCE_PATH))?.[1], String(FOUNTAIN));

    await visit.go();
    await visit.press("Files");
    await visit.press("Edit a copy");
    await visit.titled(/^My Lander/);
    await visit.press("Files");
    assert.equal((await titles(visit)).filter((title) => title === "My Lander.arm").length, 1);
  },
);

rig.test(
  "a zipped checkout has its source beside the game on the next visit",
  NEEDS_GAME,
  async (visit) => {
    assert(GAME);
    makeFiles(visit, {
      [`main/${GAME_PATH}`]: GAME,
      [`main/${SOURCE_PATH}`]: Buffer.from("Notes\n"),
    });
    tar(visit, "cf", "main.zip", "--format=zip", "main");
    await visit.go();
    await visit.pick("file", `${visit.visitor.scratch}/main.zip`);
    await visit.titled(/^Lander/);
    await visit.kept(/main\/1-source-files.*\n.*main\/4-reference/);
    await visit.go("?debug");
    await visit.titled(/^Lander/);
  },
);

// ---- Under a ROM ----

rig.test("a ROM and a program that are added together start together", NEEDS_ROM, async (visit) => {
  assert(ROM);
  await visit.go();
  await visit.add({ "riscos.rom": ROM, "Mine,ff8": PROGRAM });
  await visit.titled(/^Mine/);
  await visit.key("Control+Alt+s");
  await visit.kept(/-1\.state/);
  await visit.press("Files");
  await visit.shows("li", /^Mine under riscos.rom, slot 1/);
  await visit.press("Open", "riscos.rom\n");
  await visit.titled(/^riscos.rom/);
  await visit.press("Files");
  await visit.press("Open", "Mine,ff8");
  await visit.titled(/^Mine/);
});

rig.test(
  "a ROM's state is offered the ROM, and its flight comes with its disc",
  NEEDS_ROM,
  async (visit) => {
    assert(ROM);
    await visit.go();
    await visit.add({ "riscos.rom": ROM });
    await visit.titled(/^riscos.rom/);
    await visit.add({ "blank.adf": Buffer.alloc(819200, 0xa5) });
    await visit.kept(/blank/);
    await visit.press("Files");
    const flight = await visit.download(() => visit.press("Flight"));
    makeFiles(visit, { "flight.zip": flight.bytes });
    assert.match(tar(visit, "tf", "flight.zip"), /^.*\.flight\ndisc-\w+\.adf$/m);
    await visit.press("Files");
    const state = await visit.download(() => visit.press("State"));
    await visit.add({ [flight.name]: flight.bytes });
    await visit.titled(/watching/);

    await visit.go();
    await visit.add({ [state.name]: state.bytes });
    await visit.press("Try it under riscos.rom");
    await visit.titled(/^riscos.rom/);
  },
);
