// Measures the governor on the browser's own beat, while the panel's GPU load is raised and removed.
// It needs idle cores, so it is no part of CI. docs/figures.md has the command.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { openTab } = require("./tab.cjs");

const GOVERNOR = process.env.GOVERNOR ?? "predictive";
const FPS = process.env.FPS ?? 15;
/** Where the panel's slider for the GPU load stands at 0, and how far to move it. */
const [SLIDER_X, SLIDER_Y] = [432, 450];
const SLIDE = Number(process.env.SLIDE ?? 56);
const SECONDS = 20;

/** Notes the time and the scale of each frame. The scene's viewport is the only one narrower than the canvas. */
function watchFrames() {
  const { viewport } = WebGL2RenderingContext.prototype;
  window.drawn = new Map();
  WebGL2RenderingContext.prototype.viewport = function (x, y, width, height) {
    const time = document.timeline.currentTime;
    drawn.set(time, Math.min(drawn.get(time) ?? 1, width / this.canvas.width));
    viewport.call(this, x, y, width, height);
  };
}

/** Prints the frame rate and the mean scale of each four seconds, and gives the last scale. */
async function measure(tab, name) {
  await tab.page.keyboard.press("F1");
  const rows = [];
  for (let seconds = 4; seconds <= SECONDS; seconds += 4) {
    await tab.page.evaluate(() => drawn.clear());
    await sleep(4000);
    const frames = await tab.page.evaluate(() => [...drawn]);
    const fps = (1000 * (frames.length - 1)) / (frames.at(-1)[0] - frames[0][0]);
    const scale = frames.reduce((sum, [, scale]) => sum + scale, 0) / frames.length;
    rows.push({ fps, scale });
  }
  console.log(`${name}: ${rows.map(({ fps, scale }) => `${fps.toFixed(1)} fps at ${scale.toFixed(2)}`).join(", ")}`);
  await tab.page.keyboard.press("F1");
  return rows.at(-1).scale;
}

async function slideTo(tab, x) {
  await tab.frames(3);
  await tab.page.mouse.move(x, SLIDER_Y);
  await tab.frames(6);
  await tab.page.mouse.down();
  await sleep(1000);
  await tab.page.mouse.up();
  await sleep(500);
}

test("the governor under a load that comes and goes", async (t) => {
  const tab = await openTab(t, { size: [720, 640], scale: 0.5 });
  await tab.page.evaluateOnNewDocument(watchFrames);
  await tab.load(`fps=${FPS}&governor=${GOVERNOR}`);
  await tab.frames(30);
  await measure(tab, "No load");
  await slideTo(tab, SLIDER_X + SLIDE);
  await tab.colours("governor");
  const loaded = await measure(tab, "Load");
  await slideTo(tab, SLIDER_X);
  const unloaded = await measure(tab, "No load again");
  assert.deepEqual([loaded < 0.9, unloaded > 0.95], [GOVERNOR !== "off", true]);
});
