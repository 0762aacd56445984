// The demo's web page, with real key presses and touches. `.ci/browser` runs this.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { FIXTURE, openTab } = require("./tab.cjs");

const START_Z = 9;
/** Text on a plain ground has a few hundred. */
const COLOURS_OF_A_SCENE = 1000;
const BINDINGS = "acron-demo/bindings.toml";

function desktopChecksum(...flags) {
  return execFileSync(process.env.DESKTOP_DEMO, ["--headless", ...flags], { encoding: "utf8" }).match(/Checksum (\w+)/)[1];
}

function canvasSize(tab) {
  return tab.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
}

test("headless runs and the replay fixture end on the desktop's checksums, with no graphics", async (t) => {
  const tab = await openTab(t, { graphics: "neither" });
  for (const [query, flags] of [
    ["steps=600", ["--steps", "600"]],
    ["steps=3000&rate=59.94&fps=13", ["--steps", "3000", "--rate", "59.94"]],
    ["replay=format_1.replay", ["--replay", FIXTURE]],
  ]) {
    assert.equal(await tab.load(`headless&${query}`), "");
    assert.equal((await tab.report()).checksum, desktopChecksum(...flags), query);
  }
});

test("whatever stops the game is told on the page, as text", async (t) => {
  const tab = await openTab(t, { graphics: "neither" });
  for (const [query, message] of [
    ["", /needs WebGPU or WebGL2/],
    ["steps=<b>ten</b>", /'<b>ten<\/b>'.*steps.*expected a whole number/],
    ["stepz=1", /unexpected argument '--stepz'/],
    ["record=a.replay", /'record'.*only on the desktop/],
    ["headless&replay=absent.replay", /absent.replay.*404/],
    ["headless&replay=index.html", /cannot play the replay/],
  ]) {
    assert.match(await tab.load(query), message);
    assert.equal(await tab.page.$("#message *"), null);
    assert.equal(await tab.text("#report"), "");
  }
  assert.match(await (await openTab(t, { missing: ".wasm" })).load(""), /did not load/);
});

for (const graphics of ["webgl2", "webgpu"]) {
  test(`on ${graphics} the game is drawn, and ten key presses are ten jumps`, async (t) => {
    const tab = await openTab(t, { graphics, size: [960, 540] });
    await tab.play();
    // A canvas gives only the kind of context that it already has.
    assert.ok(await tab.page.$eval("canvas", (canvas, kind) => canvas.getContext(kind) !== null, graphics));
    assert.ok((await tab.colours(graphics)) > COLOURS_OF_A_SCENE);
    for (let press = 0; press < 10; press++) await tab.page.keyboard.press("Space");
    assert.equal((await tab.finish()).presses.jump, 10);
    assert.equal(await tab.text("#message"), "");
  });
}

for (const [name, width, height, scale] of [["landscape", 640, 360, 1], ["portrait", 360, 640, 1.5]]) {
  test(`on a phone in ${name}, one thumb moves while the other jumps`, async (t) => {
    const tab = await openTab(t, { size: [width, height], scale, touch: true });
    await tab.play();
    assert.deepEqual(await canvasSize(tab), [scale * width, scale * height]);
    const thumb = await tab.page.touchscreen.touchStart(100, height - 100);
    await thumb.move(100, height - 160);
    await tab.frames(5);
    for (let tap = 0; tap < 3; tap++) await tab.page.touchscreen.tap(width - 56, height - 160);
    await tab.frames(10);
    assert.ok((await tab.colours(name)) > COLOURS_OF_A_SCENE);
    const { presses, held, player } = await tab.finish();
    assert.deepEqual([presses.jump, presses.move_forward, held], [3, 1, ["move_forward"]]);
    assert.ok(player[2] < START_Z - 0.5, `${player}`);
  });
}

test("the canvas follows a resize, and a lost pointer lock is taken again", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.play();
  await tab.page.setViewport({ width: 300, height: 240 });
  await tab.frames(5);
  assert.deepEqual(await canvasSize(tab), [300, 240]);

  const waitForLock = (locked) => tab.page.waitForFunction((locked) => !!document.pointerLockElement === locked, {}, locked);
  // A real Esc goes to the browser, which ends the lock and tells the game nothing.
  const escapes = [() => tab.page.evaluate(() => document.exitPointerLock()), () => tab.page.keyboard.press("Escape")];
  for (const escape of escapes) {
    await tab.click(100, 150);
    await waitForLock(true);
    await escape();
    await waitForLock(false);
  }
});

test("a paused game goes on after a sleep, and a tap during the pause is no jump", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.play();
  for (const key of ["p", "Space", "p", "Space"]) {
    await tab.page.keyboard.press(key);
    await sleep(500);
  }
  assert.equal((await tab.finish()).presses.jump, 1);
});

test("a rebound key is kept in local storage, and damaged bindings there are not replaced", async (t) => {
  const tab = await openTab(t, { size: [400, 760] });
  const stored = () => tab.page.evaluate((key) => localStorage.getItem(key), BINDINGS);
  const rebindForwardToJ = async () => {
    await tab.play();
    // Paused, it draws only what changes, which is quicker.
    for (const key of ["p", "F1"]) await tab.page.keyboard.press(key);
    await tab.frames(5);
    await tab.click(120, 502);
    await tab.click(200, 540);
    await tab.page.keyboard.press("j");
    await tab.frames(5);
    await tab.page.keyboard.press("p");
  };
  await rebindForwardToJ();
  assert.match(await stored(), /move_forward = \["KeyJ"/);

  await tab.play();
  for (const key of "jwj") await tab.page.keyboard.press(key);
  assert.equal((await tab.finish()).presses.move_forward, 2);

  const damaged = "[bindings]\njump = 'Spcae'";
  await tab.page.evaluate((key, text) => localStorage.setItem(key, text), BINDINGS, damaged);
  await rebindForwardToJ();
  assert.equal(await stored(), damaged);
  await tab.page.keyboard.press("j");
  assert.equal((await tab.finish()).presses.move_forward, 1);
});

test("game time follows the animation frames' timestamps, and leaves out a hidden tab's time", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  const timeFed = (report) => report.game_s + report.skipped_s;

  await tab.load("seconds=8");
  await tab.frames(5);
  await tab.page.browser().newPage();
  assert.equal(await tab.page.evaluate(() => document.visibilityState), "hidden");
  await sleep(4000);
  await tab.page.bringToFront();
  const hidden = await tab.report();
  assert.ok(timeFed(hidden) <= hidden.wall_s - 3.5, JSON.stringify(hidden));

  await tab.load("steps=0");
  assert.equal((await tab.report()).steps, 0);

  // Timestamps that are 20 ms apart, whatever `performance.now()` says.
  await tab.page.evaluateOnNewDocument(() => {
    let time = 0;
    Object.defineProperty(document.timeline, "currentTime", { get: () => (time += 20) });
  });
  await tab.load("steps=60");
  assert.equal((await tab.report()).frames, 51);
});

test("the walk-through's game draws, and opens its menu", async (t) => {
  const tab = await openTab(t, { graphics: "neither", dist: process.env.WALKTHROUGH });
  const pixelBecomes = (colour) =>
    tab.page.waitForFunction(
      (colour) => document.querySelector("canvas")?.getContext("2d").getImageData(215, 192, 1, 1).data.join() === colour,
      {},
      colour,
    );
  await tab.page.goto(tab.url);
  await pixelBecomes("16,24,32,255");
  await tab.page.keyboard.press("Escape");
  await pixelBecomes("64,208,96,255");
});
