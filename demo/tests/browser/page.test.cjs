// The demo's web page, with real key presses and clicks. `.ci/browser` runs this.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { BROWSERS, COLOURS_OF_A_SCENE, FIXTURE, openTab } = require("./tab.cjs");

function desktopChecksum(...flags) {
  return execFileSync(process.env.DESKTOP_DEMO, ["--headless", ...flags], { encoding: "utf8" }).match(/Checksum (\w+)/)[1];
}

for (const browser of BROWSERS) {
  test(`in ${browser}, headless runs and the replay fixture end on the desktop's checksums`, async (t) => {
    const tab = await openTab(t, { browser, graphics: "neither" });
    for (const [query, flags] of [
      ["steps=600", ["--steps", "600"]],
      ["steps=3000&rate=59.94&fps=13", ["--steps", "3000", "--rate", "59.94"]],
      ["replay=format_1.replay", ["--replay", FIXTURE]],
    ]) {
      assert.equal(await tab.load(`headless&${query}`), "");
      assert.equal((await tab.report()).checksum, desktopChecksum(...flags), query);
    }
  });
}

test("whatever stops the game is told on the page, as text", async (t) => {
  const tab = await openTab(t, { graphics: "neither" });
  for (const [query, message] of [
    ["", /needs WebGPU or WebGL2/],
    ["steps=<b>ten</b>", /'<b>ten<\/b>' for 'steps=<N>'.*expected a whole number/],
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

for (const [browser, graphics] of [["chromium", "webgl2"], ["chromium", "webgpu"], ["firefox", "webgl2"]]) {
  test(`in ${browser} on ${graphics}, a shared link draws the game, and ten key presses are ten jumps`, async (t) => {
    const tab = await openTab(t, { browser, graphics, size: [800, 600] });
    await tab.play("fbclid=abc&utm_source=x");
    // A canvas gives only the kind of context that it already has.
    assert.ok(await tab.page.$eval("canvas", (canvas, kind) => canvas.getContext(kind) !== null, graphics));
    assert.ok((await tab.colours(`${browser}-${graphics}`)) > COLOURS_OF_A_SCENE);
    for (let press = 0; press < 10; press++) await tab.page.keyboard.press(" ");
    assert.equal((await tab.finish()).presses.jump, 10);
    assert.equal(await tab.text("#message"), "");
  });
}

test("a shortcut that the game binds is kept from the browser", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.play();
  await tab.page.evaluate(() => {
    window.kept = {};
    addEventListener("keydown", (event) => {
      kept[event.key] = event.defaultPrevented;
      event.preventDefault();
    });
  });
  for (const key of ["F1", "F5"]) await tab.page.keyboard.press(key);
  assert.deepEqual(await tab.page.evaluate(() => kept), { F1: true, F5: false });
});

test("a lost WebGL context ends the game with a message", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.play();
  await tab.page.$eval("canvas", (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await tab.report();
  assert.match(await tab.text("#message"), /WebGL context is lost. Reload/);
});

test("the canvas follows a resize, and a lost pointer lock is taken again", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.play();
  await tab.page.setViewport({ width: 300, height: 240 });
  await tab.frames(5);
  assert.deepEqual(await tab.canvasSize(), [300, 240]);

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
    let time;
    Object.defineProperty(document.timeline, "currentTime", { get: () => (time = (time ?? Math.ceil(performance.now())) + 20) });
  });
  await tab.load("steps=60");
  assert.equal((await tab.report()).frames, 51);
});
