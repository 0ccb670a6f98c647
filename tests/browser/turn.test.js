// Opens a player's page in Chromium at the size of a phone, gives orders by tapping, and feeds the
// copied text back to the campaign. ADJUTANT is the path of the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const FILES = {
  "places.csv": "Name,X,Y,Owner\nAsh,0,0,Red\nBirch,30,10,\nCedar,50,40,\nDale,90,90,Blue\n",
  "routes.csv": "From,To,Hours\nAsh,Birch,3\nBirch,Cedar,4\nCedar,Dale,20\n",
  "armies.csv":
    "Side,Corps,Unit,Men,Player,Place\n" +
    "Red,Van,Scouts,900,Ann,Ash\nRed,Main body,Foot,4000,Ann,Ash\n" +
    "Red,Rear,Guards,1500,Bob,Ash\nBlue,Host,Levy,5000,Zoe,Dale\n",
};
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const folder = mkdtempSync(join(tmpdir(), "adjutant-"));
const program = resolve(process.env.ADJUTANT ?? "target/debug/adjutant");
const adjutant = (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const pageOf = (player) => pathToFileURL(join(folder, "turn", `${player}.html`)).href;

for (const [name, text] of Object.entries(FILES)) {
  writeFileSync(join(folder, name), text);
}
adjutant("new", "war.campaign", "--start", "1 May 1815");
adjutant("map", "war.campaign", "places.csv", "routes.csv");
adjutant("import", "war.campaign", "armies.csv");
adjutant("turn", "war.campaign", "--output", "turn");

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Taps the sign of a place, wherever the map has scrolled to. */
async function tapPlace(page, name) {
  await page.locator("#map").scrollIntoViewIfNeeded();
  const { x, y } = await page.evaluate((name) => {
    const { places } = JSON.parse(document.getElementById("data").text);
    const spot = new DOMPoint(...places.find((place) => place.name === name).at);
    const map = document.querySelector("#map svg");
    const corner = map.viewBox.baseVal;
    map.parentElement.scrollTo(spot.x - corner.x - 150, spot.y - corner.y - 150);
    return spot.matrixTransform(map.getScreenCTM()).toJSON();
  }, name);
  await page.touchscreen.tap(x, y);
}

test("with scripts off, the page shows the forces, the map and how to type orders", async () => {
  const page = await browser.newPage({ ...PHONE, javaScriptEnabled: false });
  await page.goto(pageOf("Ann"));

  const shown = await page.locator("body").innerText();
  assert.match(shown, /Main body: 4,000 strong, at Ash/);
  assert.match(shown, /Orders from Ann\nCampaign: war\nTurn: 1 May 1815/);
  assert.doesNotMatch(shown, /Copy my orders/);
  assert.ok(await page.locator("#map svg").isVisible());
});

test("orders that are tapped out survive a reload, and the campaign understands them", async () => {
  const context = await browser.newContext({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.url() === pageOf("Ann") || troubles.push(request.url()));
  await page.goto(pageOf("Ann"));

  await page.getByRole("button", { name: "Main body" }).tap();
  await tapPlace(page, "Cedar");
  await page.getByText("March to Cedar: arrives 2 May, 15:00, through Birch.").waitFor();
  await page.getByLabel("On meeting the enemy").selectOption("fall back if outnumbered");
  await page.getByLabel("A letter to Bob").fill("Follow me.\nVan: hold");

  await page.reload();
  await page.getByRole("button", { name: "Copy my orders" }).tap();
  await page.getByText("Copied.").waitFor();
  writeFileSync(join(folder, "reply.txt"), await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  assert.deepEqual(troubles, []);

  adjutant("orders", "war.campaign", "reply.txt");
  const { forces } = JSON.parse(adjutant("show", "war.campaign", "--json"));
  const ordersOf = (name) => forces.find((force) => force.name === name).orders;
  assert.deepEqual(ordersOf("Main body"), ["March to Cedar", "If outnumbered, fall back"]);
  assert.deepEqual(ordersOf("Van"), []);

  adjutant("advance", "war.campaign", "--days", "1");
  adjutant("turn", "war.campaign", "--output", "turn");
  await page.goto(pageOf("Bob"));
  await page.getByText("From Ann, 1 May: Follow me. Van: hold").waitFor();
  assert.throws(() => adjutant("orders", "war.campaign", "reply.txt"), /for the turn of 1 May 1815/);
});
