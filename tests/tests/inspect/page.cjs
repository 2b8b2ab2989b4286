// What a person does with the page of the game in `mine.rs`. `.ci/page` runs this.

const assert = require("node:assert/strict");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const MARKUP = "</script><img src=x onerror=";
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const launched = chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-gpu", "--no-first-run", ...OFFLINE] });
after(async () => (await launched).close());

/** Every test also fails if the page logs an error, or asks for any file but itself. */
function inPage(name, address, options, use) {
  test(name, async () => {
    const page = await (await launched).newPage({ viewport: { width: 1280, height: 720 }, ...options });
    const [file, problems] = [pathToFileURL(process.env.PAGE).href, []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(file) || problems.push(request.url()));
    await page.goto(file + address);
    await use(page);
    assert.deepEqual(problems, []);
    await page.close();
  });
}

const frameIs = (page, frame) => page.waitForFunction((it) => document.getElementById("frame").value === it, String(frame));
const has = (page, panel, text) => page.locator(panel).filter({ hasText: text }).waitFor();
const screenshot = (page, name) => page.screenshot({ path: `${process.env.OUT}/${name}.png`, fullPage: true });

inPage("it opens at the end, with the panic", "", {}, async (page) => {
  await frameIs(page, 60);
  await has(page, "#notice", "has blown up");
  await has(page, "#systems", "Key::Blast");
});

inPage("the keys move along the timeline", "#frame=20&path=Gold", {}, async (page) => {
  const moves = [["ArrowRight", 21], ["Shift+ArrowLeft", 11], ["]", 12], ["]", 40], ["[", 12], ["Home", 0], ["ArrowLeft", 0], ["End", 60]];
  for (const [key, frame] of moves) {
    await page.keyboard.press(key);
    await frameIs(page, frame);
  }
  await page.waitForURL(/#frame=60&path=Gold$/);
});

inPage("the mouse and the frame's field do too", "", {}, async (page) => {
  await page.locator("#timeline").click();
  const chosen = Number(await page.inputValue("#frame"));
  assert.ok(chosen > 20 && chosen < 40, `the middle is at frame ${chosen}`);
  await page.fill("#frame", "30");
  await page.keyboard.press("Enter");
  await has(page, "#systems", "the filter Mode::Working did not hold");
  await has(page, "#game .changed", "Resting");
});

inPage("a value has its plot, and its causes are links", "#frame=25", {}, async (page) => {
  await page.locator("#game").getByRole("link", { name: "Gold" }).click();
  await page.locator("#value svg").waitFor();
  await has(page, "#value", /handled Sell\(50\).*read Ore\("gem"\).*read Key::Dig\("gem"\), sent by the host/);
  await page.locator("#value").getByRole("link", { name: "store in frame 12" }).click();
  await frameIs(page, 12);
  await has(page, "#systems .chosen", "pushed Sell(50)");
  await screenshot(page, "light");
  await page.reload();
  await has(page, "#systems .chosen", "pushed Sell(50)");
  await page.goBack();
  await frameIs(page, 25);
});

inPage("the search finds values, systems and events", "", {}, async (page) => {
  for (const [words, frame, text] of [["pos x", 60, "Pos.x"], ["pay", 12, "pay"], ["key::light", 45, "Key::Light"]]) {
    await page.keyboard.press("/");
    await page.keyboard.type(words);
    await page.keyboard.press("Enter");
    await frameIs(page, frame);
    await has(page, frame === 60 ? "#value .title" : "#systems .chosen", text);
  }
  await page.fill("#search", "no such thing");
  await has(page, "#results", "Nothing on this page matches.");
});

inPage("markup from the game, or in the address, stays text", "#frame=9&path=Miner.name", {}, async (page) => {
  for (const panel of ["#systems", "#game", "#value"]) await has(page, panel, MARKUP.slice(0, 14));
  await page.locator("#systems").getByRole("link", { name: "Stock" }).click();
  await has(page, "#value .title", MARKUP);
  await page.fill("#search", "<img");
  await has(page, "#results", MARKUP);
  await page.evaluate((it) => (location.hash = new URLSearchParams({ frame: it, path: it, step: it })), `${MARKUP}alert(1)>`);
  await has(page, "#notice", MARKUP);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.title(), "Mine, frame 60");
});

const narrowAndDark = { viewport: { width: 380, height: 700 }, colorScheme: "dark" };
inPage("it fits a narrow window, and follows a dark theme", "#frame=9&path=Miner.depth", narrowAndDark, async (page) => {
  await screenshot(page, "narrow");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(Number(background.match(/\d+/)[0]) < 60, background);
});
