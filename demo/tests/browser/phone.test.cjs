// The demo's page on a phone, with real touches.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { COLOURS_OF_A_SCENE, PANEL, START_Z, openTab } = require("./tab.cjs");

for (const [browser, name, width, height, scale] of [
  ["chromium", "landscape", 740, 280, 1],
  ["chromium", "portrait", 320, 640, 1.5],
  ["firefox", "landscape", 640, 360, 1],
]) {
  test(`in ${browser} in ${name}, one thumb moves while the other jumps`, async (t) => {
    const tab = await openTab(t, { browser, size: [width, height], scale, touch: true });
    await tab.play();
    assert.deepEqual(await tab.canvasSize(), [scale * width, scale * height]);
    const thumb = await tab.page.touchscreen.touchStart(100, height - 100);
    await thumb.move(100, height - 160);
    await tab.frames(5);
    for (let tap = 0; tap < 3; tap++) await tab.page.touchscreen.tap(width - 56, height - 160);
    await tab.frames(10);
    assert.ok((await tab.colours(`${browser}-${name}`)) > COLOURS_OF_A_SCENE);
    const { presses, held, player } = await tab.finish();
    assert.deepEqual([presses.jump, presses.move_forward, held], [3, 1, ["move_forward"]]);
    assert.ok(player[2] < START_Z - 0.5, `${player}`);
  });
}

test("the first tap finds the touch controls, and they outlive a capture that was left", async (t) => {
  const [width, height] = [700, 640];
  const tab = await openTab(t, { size: [width, height], scale: 0.5, touch: true });
  const jump = () => tab.tap(width - 56, height - 160);
  await tab.play();
  await jump();
  await tab.tap(width - 112, 38);
  await tab.tap(...PANEL.controls);
  await tab.tap(...PANEL.forward);
  await tab.colours("capture");
  await tab.tap(...PANEL.close);
  await jump();
  await tab.page.keyboard.press("w");
  const { presses } = await tab.finish();
  assert.deepEqual([presses.jump, presses.move_forward], [2, 1]);
  assert.equal(await tab.page.evaluate(() => localStorage.length), 0);
});

test("with no pointer lock, as on iOS, a click does no harm and the report shows", async (t) => {
  const tab = await openTab(t, { size: [320, 200] });
  await tab.page.evaluateOnNewDocument(() => {
    delete Element.prototype.requestPointerLock;
    delete Document.prototype.exitPointerLock;
    delete Document.prototype.pointerLockElement;
  });
  await tab.play();
  await tab.click(100, 150);
  for (const key of ["Escape", "Space"]) await tab.page.keyboard.press(key);
  const { presses } = await tab.finish();
  assert.deepEqual([presses.fire, presses.jump], [1, 1]);
});
