// Gamepads on the demo's page, through real gilrs.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { BROWSERS, START_Z, openTab } = require("./tab.cjs");

/** In the standard mapping. */
const [SOUTH, LEFT_TRIGGER, RIGHT_TRIGGER, START] = [0, 6, 7, 9];

/** Stands in for the browser's list of pads, with the one that `window.pad` describes. */
function fakePads() {
  const id = "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 0ce6)";
  navigator.getGamepads = () => {
    if (!window.pad) return [null];
    const { axes = [0, 0, 0, 0], ...values } = window.pad;
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: values[index] > 0.1, value: values[index] ?? 0 }));
    return [{ id, index: 0, connected: true, mapping: "standard", timestamp: performance.now(), axes, buttons }];
  };
}

for (const browser of BROWSERS) {
  test(`in ${browser}, a pad jumps, fires, pauses and walks, and lets go when it is unplugged`, async (t) => {
    const tab = await openTab(t, { browser, size: [480, 270] });
    await tab.page.evaluateOnNewDocument(fakePads);
    await tab.play();
    const hold = async (pad) => {
      await tab.page.evaluate((pad) => (window.pad = pad), pad);
      await tab.frames(4);
    };
    await hold({});
    // The second jump comes during the pause.
    for (const button of [SOUTH, RIGHT_TRIGGER, LEFT_TRIGGER, START, SOUTH, START, SOUTH]) {
      await hold({ [button]: 1 });
      await hold({});
    }
    await hold({ axes: [0, -1, 0, 0], [RIGHT_TRIGGER]: 1 });
    await tab.frames(15);
    await tab.colours(`${browser}-gamepad`);
    await hold(null);

    const { presses, held, player } = await tab.finish();
    assert.deepEqual([presses.jump, presses.fire, presses.move_forward, held], [2, 2, 1, []]);
    assert.ok(player[2] < START_Z - 0.5, `${player}`);
  });
}
