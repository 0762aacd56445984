// The small games, each built as a reader's own project.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { BROWSERS, openTab } = require("./tab.cjs");

/** The minimal game's colours. */
const [SQUARE, GROUND] = ["\\d+,160,\\d+,255", "0,0,0,255"];

async function openExample(t, name, options) {
  const tab = await openTab(t, { graphics: "neither", dist: path.join(process.env.EXAMPLES, name), ...options });
  await tab.page.goto(tab.url);
  return tab;
}

/** Waits until a pixel's `red,green,blue,alpha` matches a pattern. */
function pixelBecomes(tab, [x, y], pattern) {
  const matches = (x, y, pattern) => document.querySelector("canvas")?.getContext("2d").getImageData(x, y, 1, 1).data.join().match(pattern);
  return tab.page.waitForFunction(matches, {}, x, y, `^${pattern}$`);
}

test("the walk-through's game draws, and opens its menu", async (t) => {
  const tab = await openExample(t, "rocks");
  await pixelBecomes(tab, [215, 192], "16,24,32,255");
  await tab.page.keyboard.press("Escape");
  await pixelBecomes(tab, [215, 192], "64,208,96,255");
});

for (const browser of BROWSERS) {
  test(`in ${browser}, the recorded game ends on its stored checksum`, async (t) => {
    const stored = fs.readFileSync(path.join(__dirname, "../../../timers/tests/fixtures/recorded_game.txt"), "utf8");
    const tab = await openExample(t, "recorded", { browser });
    await tab.page.waitForFunction(() => document.title !== "Rocks");
    assert.equal(await tab.page.title(), stored.trim());
  });

  test(`in ${browser} at a display scale of 2, the minimal game keeps its size and plays`, async (t) => {
    const tab = await openExample(t, "minimal", { browser, scale: 2 });
    await pixelBecomes(tab, [120, 120], SQUARE);
    const size = await tab.canvasSize();
    await tab.page.keyboard.down("d");
    await pixelBecomes(tab, [120, 120], GROUND);
    await tab.page.keyboard.up("d");
    await tab.frames(20);
    assert.deepEqual(await tab.canvasSize(), size);
    const shown = await tab.page.$eval("canvas", (canvas) => [2 * canvas.clientWidth, 2 * canvas.clientHeight]);
    assert.deepEqual(shown, size);
    assert.ok(size[0] <= 2 * 640, `${size}`);
  });
}

test("the browser keeps its shortcuts, and gets no key that would scroll", async (t) => {
  const tab = await openExample(t, "minimal");
  await pixelBecomes(tab, [120, 120], SQUARE);
  await tab.page.evaluate(() => {
    window.free = [];
    addEventListener("keydown", (event) => {
      if (!event.defaultPrevented) free.push(event.key);
      event.preventDefault();
    });
  });
  for (const key of ["F5", " ", "Tab", "ArrowDown", "F5"]) await tab.page.keyboard.press(key);
  await tab.page.keyboard.down("Control");
  await tab.page.keyboard.press("l");
  assert.deepEqual((await tab.page.evaluate(() => free)).filter((key) => key !== "Control"), ["F5", "Tab", "F5", "l"]);
});

test("a game that comes back from the browser's cache of pages plays on", async (t) => {
  const tab = await openExample(t, "minimal");
  await pixelBecomes(tab, [120, 120], SQUARE);
  await tab.page.evaluate(() => (window.isFirstVisit = true));
  await tab.page.goto(`${tab.url}?elsewhere`);
  await tab.page.goBack();
  assert.ok(await tab.page.evaluate(() => window.isFirstVisit), "the page was not cached");
  await tab.page.keyboard.down("d");
  await pixelBecomes(tab, [120, 120], GROUND);
});
