// Serves a built page on loopback, and opens it in headless Chromium or Firefox.

const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { PNG } = require("pngjs");
const puppeteer = require("puppeteer-core");

const DIST = path.join(__dirname, "../../dist");
const FIXTURE = path.join(__dirname, "../fixtures/format_1.replay");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const START_Z = 9;
/** Text on a plain ground has a few hundred. */
const COLOURS_OF_A_SCENE = 1000;

/** Places in the open panel, on a page of 700 x 640. */
const PANEL = { controls: [428, 494], forward: [508, 532], back: [492, 553], close: [540, 612] };

const GRAPHICS = {
  webgl2: ["--enable-unsafe-swiftshader"],
  webgpu: [
    ...["--enable-unsafe-swiftshader", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
    // Without these there is an adapter, but its device is lost once it draws to a canvas.
    ...["--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader"],
  ],
  neither: ["--disable-3d-apis"],
};

/** Serves from a folder, as most hosts do. Files whose names end in `missing` are left out. */
async function serve(dist, missing) {
  const files = [FIXTURE, ...fs.readdirSync(dist).map((name) => path.join(dist, name))];
  const server = http.createServer((request, response) => {
    const wanted = request.url.split("?")[0];
    const file = files.find((file) => wanted === `/game/${path.basename(file)}`);
    if (!file || (missing && file.endsWith(missing))) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "text/plain" }).end(fs.readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** How to start each browser. An emulated scale alone does not reach the canvas. */
const LAUNCH = {
  chromium: (graphics, scale) => ({
    executablePath: "/usr/bin/chromium",
    // Its sandbox refuses to run as root, which CI is.
    args: ["--no-sandbox", `--force-device-scale-factor=${scale}`, ...GRAPHICS[graphics]],
  }),
  // It has WebGL2 only with a display, even when headless.
  firefox: (_, scale) => ({
    browser: "firefox",
    executablePath: "/usr/bin/firefox-esr",
    extraPrefsFirefox: { "layout.css.devPixelsPerPx": `${scale}` },
  }),
};

/** A tab in a browser of its own, which ends with the test. */
async function openTab(test, options = {}) {
  const { browser: name = "chromium", graphics = "webgl2", size: [width, height] = [640, 360], scale = 1, touch = false } = options;
  const server = await serve(options.dist ?? DIST, options.missing);
  test.after(() => server.close().closeAllConnections());
  const defaultViewport = { width, height, deviceScaleFactor: scale, hasTouch: touch };
  const browser = await puppeteer.launch({ ...LAUNCH[name](graphics, scale), defaultViewport, timeout: 120_000 });
  test.after(() => browser.close());
  // Firefox gives its first tab no viewport.
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => message.text().includes("integrity") || test.diagnostic(message.text()));
  page.on("pageerror", (error) => test.diagnostic(error.message));
  return new Tab(page, `http://127.0.0.1:${server.address().port}/game/index.html`);
}

class Tab {
  constructor(page, url) {
    Object.assign(this, { page, url });
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** Another tab of the same browser, which comes to the front. */
  async another() {
    const page = await this.page.browser().newPage();
    page.setDefaultTimeout(120_000);
    return new Tab(page, this.url);
  }

  /** Gives the page's message once it has stopped being busy. */
  async load(query) {
    await this.page.goto(`${this.url}?${query}`);
    await this.page.waitForFunction(() => !/^(Loading|Playing)/.test(document.querySelector("#message").textContent));
    return this.text("#message");
  }

  /** Starts a game that lasts until `finish`. */
  async play(query = "") {
    const message = await this.load(`seconds=3600&${query}`);
    if (message) throw new Error(message);
    await this.frames(5);
  }

  /** Waits for frames rather than for a time, since software rendering has no steady speed. */
  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Ends the game by moving the clock that `seconds` reads. */
  async finish() {
    await this.frames(5);
    await this.page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => now() + 3600_000;
    });
    return this.report();
  }

  async report() {
    await this.page.waitForSelector("#report", { visible: true });
    return JSON.parse(await this.text("#report"));
  }

  async click(x, y, button = "left") {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y, { button });
    await this.settle();
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  async settle() {
    await this.frames(2);
    // egui's animations go by time.
    await sleep(300);
    await this.frames(3);
  }

  canvasSize() {
    return this.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
  }

  /** Saves a screenshot, and counts its colours. */
  async colours(name) {
    const file = path.join(process.env.SCREENSHOTS, `${name}.png`);
    const { data } = PNG.sync.read(Buffer.from(await this.page.screenshot({ path: file })));
    return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
  }
}

module.exports = { BROWSERS: Object.keys(LAUNCH), COLOURS_OF_A_SCENE, FIXTURE, PANEL, START_Z, openTab };
