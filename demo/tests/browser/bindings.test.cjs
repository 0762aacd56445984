// The player's bindings in local storage.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PANEL, openTab } = require("./tab.cjs");

const KEY = "acron-demo/bindings.toml";
const WITH_PANEL = { size: [700, 640], scale: 0.5 };

function stored(tab, key = KEY) {
  return tab.page.evaluate((key) => localStorage.getItem(key), key);
}

async function startCapture(tab, slot) {
  await tab.page.bringToFront();
  await tab.click(...PANEL.controls);
  await tab.click(...slot);
}

test("two tabs each change a binding, one to the right button, and the next visit has both", async (t) => {
  const first = await openTab(t, WITH_PANEL);
  await first.play();
  const second = await first.another();
  await second.play();

  await startCapture(second, PANEL.back);
  await second.click(...PANEL.back, "right");
  await startCapture(first, PANEL.forward);
  await first.page.keyboard.press("j");
  await first.frames(3);
  assert.match(await stored(first), /move_forward = \["KeyJ"/);

  await first.play();
  for (const key of "jwjs") await first.page.keyboard.press(key);
  await first.click(100, 300, "right");
  const { presses } = await first.finish();
  assert.deepEqual([presses.move_forward, presses.move_back], [2, 1]);
  assert.doesNotMatch(await stored(first), /KeyS/);
});

test("damaged bindings are replaced only by a reset, which a phone offers too, and are kept aside", async (t) => {
  const tab = await openTab(t, WITH_PANEL);
  const damaged = "[bindings]\njump = 'Spcae'";
  await tab.load("headless&steps=0");
  await tab.page.evaluate((key, text) => localStorage.setItem(key, text), KEY, damaged);
  await tab.play();
  await startCapture(tab, PANEL.forward);
  await tab.page.keyboard.press("j");
  await tab.frames(3);
  await tab.page.keyboard.press("j");
  assert.equal((await tab.finish()).presses.move_forward, 1);
  assert.equal(await stored(tab), damaged);

  await tab.page.setViewport({ width: 320, height: 640, deviceScaleFactor: 0.5, hasTouch: true });
  await tab.play();
  await tab.colours("damaged");
  await tab.tap(90, 190);
  assert.equal(await stored(tab, `${KEY}.1.old`), damaged);
  assert.doesNotMatch((await stored(tab)) ?? "", /Spcae/);
});
