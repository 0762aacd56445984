// What the runner promises an app on a page, as runner_probe.rs sees it.

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { openTab } = require("./tab.cjs");

/** Opens the probe, whose setup waits for `finishLoading()`. */
async function openProbe(t) {
  const tab = await openTab(t, { graphics: "neither", dist: path.join(process.env.EXAMPLES, "probe") });
  const { page } = tab;
  const sees = (text, count = 1) =>
    page.waitForFunction((text, count) => seen.filter((line) => line.includes(text)).length >= count, {}, text, count);
  const setVisibility = (value) =>
    page.evaluate((value) => {
      seen.length = 0;
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await page.evaluateOnNewDocument(() => {
    window.seen = [];
    window.loaded = new Promise((resolve) => (window.finishLoading = resolve));
  });
  await page.goto(tab.url);
  return { tab, page, sees, setVisibility };
}

test("a game whose setup ends in a hidden tab starts with no animation frame", async (t) => {
  const { tab, page, sees, setVisibility } = await openProbe(t);
  await sees("setup");
  await tab.frames(5);
  await setVisibility("hidden");
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    finishLoading();
  });
  await page.waitForFunction(() => seen.filter((line) => line === "update").length >= 60, { polling: 20 });
});

test("the runner on a page", async (t) => {
  const { tab, page, sees, setVisibility } = await openProbe(t);

  await t.test("passes on the size and the focus that came during the setup, before the first frame", async () => {
    await sees("setup");
    await tab.frames(5);
    await page.evaluate(() => finishLoading());
    await sees("draw");
    const early = await page.evaluate(() => seen.slice(0, seen.indexOf("update")).join());
    assert.match(early, /Resized\(PhysicalSize \{ width: 300, height: 150 \}\)/);
    assert.match(early, /Focused\(true\)/);
  });

  await t.test("saves a hidden game, and runs it though the page's timers never fire", async () => {
    await page.evaluate(() => (window.setTimeout = scheduler.postTask = () => new Promise(() => {})));
    await setVisibility("hidden");
    await sees("save");
    await sees("update", 60);
    assert.ok(await page.evaluate(() => !seen.join().includes("draw")));
    await setVisibility("visible");
    await sees("draw");
  });

  await t.test("aims at 30 Hz once frames are stamped at that rate", async () => {
    await page.evaluate(() => {
      let time = performance.now();
      Object.defineProperty(document.timeline, "currentTime", { get: () => (time += 1000 / 30) });
    });
    await sees("draw for 30");
  });

  await t.test("reports an error, and lets winit take its listeners away", async () => {
    const error = new Promise((resolve) => page.once("pageerror", resolve));
    await page.keyboard.press("Escape");
    assert.match((await error).message, /the game failed: "escaped"/);
    const isFree = (canvas) => canvas.dispatchEvent(new KeyboardEvent("keydown", { key: " ", cancelable: true }));
    assert.ok(await page.$eval("canvas", isFree));
  });
});
