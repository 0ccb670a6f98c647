// Lets a player tap out his orders on his page, and copy them as text. It holds no rule of the
// game: every arrival that it shows was worked out by `order_pad.rs`.
"use strict";

/**
 * @typedef {[number, number]} Spot
 * @typedef {{to: string, way: Spot[], ordinary: string, forced: string}} March
 * @typedef {{name: string, at: Spot | null, flag: [Spot, Spot] | null, marches: March[]}} Force
 * @typedef {{name: string, at: Spot}} Place
 * @typedef {{title: string, units: {name: string, strength: number}[]}} Contact
 * @typedef {{heading: string, places: Place[], forces: Force[], readers: string[], contacts: Contact[]}} Pad
 * @typedef {{action: string, place: string, reaction: string, guns: boolean}} Choice
 * @typedef {{choices: [string, Choice][], letters: [string, string][], answers: [string, string][]}} Draft
 */

/** How near to a place a tap must be, in the map's pixels. */
const TAP_RADIUS = 36;
/** What a player can say of a contact, and whether he then gives his losses. */
const ANSWERS = [
  { words: "", label: "", hasLosses: false },
  { words: "fight", label: "I will fight", hasLosses: false },
  { words: "withdraw", label: "I withdraw", hasLosses: false },
  { words: "won", label: "We have fought, and I won", hasLosses: true },
  { words: "drew", label: "We have fought, and drew", hasLosses: true },
  { words: "lost", label: "We have fought, and I lost", hasLosses: true },
];

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no ${id}.`);
  }
  return found;
}

const form = element("pad", HTMLFormElement);
const action = element("action", HTMLSelectElement);
const place = element("place", HTMLSelectElement);
const reaction = element("reaction", HTMLSelectElement);
const guns = element("guns", HTMLInputElement);
const text = element("text", HTMLTextAreaElement);
const map = form.querySelector("svg");

/** @type {Pad} */
const pad = JSON.parse(element("data", HTMLScriptElement).text);
const draft = savedDraft();
const choices = new Map(draft.choices);
const letters = new Map(draft.letters);
/** What follows the colon in each line about a contact, by what comes before it. */
const answers = new Map(draft.answers);
let selected = pad.forces[0];

/** @returns {Draft} */
function savedDraft() {
  const blank = { choices: [], letters: [], answers: [] };
  try {
    return JSON.parse(localStorage.getItem(pad.heading) ?? "null") ?? blank;
  } catch {
    return blank;
  }
}

function saveDraft() {
  try {
    const saved = { choices: [...choices], letters: [...letters], answers: [...answers] };
    localStorage.setItem(pad.heading, JSON.stringify(saved));
  } catch {
    // Some browsers store nothing for a page that came as an attachment.
  }
}

/** @param {Force} force */
function choiceFor(force) {
  return choices.get(force.name) ?? { action: "", place: "", reaction: "", guns: false };
}

/** @param {string} value */
function needsPlace(value) {
  return [...action.options].some((option) => option.value === value && "needsPlace" in option.dataset);
}

/** @param {Force} force */
function linesFor(force) {
  const choice = choiceFor(force);
  const hasOrder = needsPlace(choice.action) ? choice.place !== "" : choice.action !== "";
  const clauses = [
    hasOrder ? `${choice.action} ${choice.place}`.trim() : "",
    choice.guns ? "march to the guns" : "",
    choice.reaction,
  ].filter((clause) => clause !== "");
  return clauses.length > 0 ? [`${force.name}: ${clauses.join("; ")}`] : [];
}

/** @param {Contact} contact */
function hasFought(contact) {
  return ANSWERS.some((answer) => answer.hasLosses && answer.words === answers.get(contact.title));
}

/** @param {Contact} contact */
function linesAbout(contact) {
  const losses = hasFought(contact) ? contact.units.map((unit) => `Losses of ${unit.name}`) : [];
  const answered = [contact.title, ...losses].filter((head) => answers.get(head));
  return answered.map((head) => `${head}: ${answers.get(head)}`);
}

function ordersAsText() {
  // A letter is kept to one line, so that no part of it can be read as an order.
  const written = [...letters].filter(([, words]) => words.trim() !== "");
  const letterLines = written.map(([to, words]) => `To ${to}: ${words.trim().replace(/\s+/g, " ")}`);
  const lines = [...pad.contacts.flatMap(linesAbout), ...pad.forces.flatMap(linesFor), ...letterLines];
  return [pad.heading, ...lines].join("\n");
}

/**
 * @param {string} shape
 * @param {Record<string, string | number>} attributes
 */
function draw(shape, attributes) {
  const drawing = document.createElementNS("http://www.w3.org/2000/svg", shape);
  for (const [name, value] of Object.entries(attributes)) {
    drawing.setAttribute(name, String(value));
  }
  map?.append(drawing);
}

/**
 * @param {Choice} choice
 * @param {March | undefined} march
 */
function planInWords(choice, march) {
  if (march) {
    return choice.action === "forced march to" ? march.forced : march.ordinary;
  }
  return choice.place === ""
    ? `Tap a place to send ${selected.name} there.`
    : `This page cannot reckon a march to ${choice.place}, but you can order one.`;
}

function show() {
  const choice = choiceFor(selected);
  action.value = choice.action;
  place.value = choice.place;
  reaction.value = choice.reaction;
  guns.checked = choice.guns;
  element("forces", HTMLElement).querySelectorAll("button").forEach((button, index) => {
    button.ariaPressed = String(pad.forces[index] === selected);
  });

  const march = selected.marches.find((known) => known.to === choice.place);
  element("plan", HTMLElement).textContent = planInWords(choice, march);
  map?.querySelectorAll(".way, .ring").forEach((drawing) => drawing.remove());
  if (selected.at) {
    draw("polyline", { class: "way", points: [selected.at, ...(march?.way ?? [])].join(" ") });
    draw("circle", { class: "ring", cx: selected.at[0], cy: selected.at[1], r: 16 });
  }

  text.value = ordersAsText();
  text.rows = text.value.split("\n").length + 2;
  element("copied", HTMLElement).textContent = "";
}

/** @param {Partial<Choice>} change */
function choose(change) {
  choices.set(selected.name, { ...choiceFor(selected), ...change });
  saveDraft();
  show();
}

/** @param {string} name */
function choosePlace(name) {
  const chosen = choiceFor(selected).action;
  choose({ place: name, action: needsPlace(chosen) ? chosen : "march to" });
}

/** @param {Force} force */
function select(force) {
  selected = force;
  show();

  const frame = map?.parentElement;
  if (map && frame && force.at) {
    const corner = map.viewBox.baseVal;
    frame.scrollTo(
      force.at[0] - corner.x - frame.clientWidth / 2,
      force.at[1] - corner.y - frame.clientHeight / 2,
    );
  }
}

/**
 * @param {DOMPoint} point
 * @param {[Spot, Spot]} corners
 */
function isInside({ x, y }, [[left, top], [right, bottom]]) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** @param {MouseEvent} event */
function tapTheMap(event) {
  const tap = new DOMPoint(event.clientX, event.clientY).matrixTransform(map?.getScreenCTM()?.inverse());
  const flagged = pad.forces.find(({ flag }) => flag && isInside(tap, flag));
  if (flagged) {
    selected = flagged;
    show();
    return;
  }

  const distance = (/** @type {Place} */ { at }) => Math.hypot(at[0] - tap.x, at[1] - tap.y);
  const near = pad.places.filter((known) => distance(known) <= TAP_RADIUS);
  near.sort((one, other) => distance(one) - distance(other));
  if (near.length > 0) {
    choosePlace(near[0].name);
  }
}

async function copy() {
  const copied = element("copied", HTMLElement);
  text.select();
  try {
    await navigator.clipboard.writeText(text.value);
    copied.textContent = "Copied. Now paste them into a message to the umpire.";
  } catch {
    copied.textContent = "This browser would not copy them. They are selected, so choose Copy yourself.";
  }
}

/** @param {string} reader */
function addLetter(reader) {
  const words = document.createElement("textarea");
  words.value = letters.get(reader) ?? "";
  words.maxLength = 1000;
  words.addEventListener("input", () => {
    letters.set(reader, words.value);
    saveDraft();
    show();
  });

  const label = document.createElement("label");
  label.append(`A letter to ${reader}`, words);
  element("letters", HTMLElement).append(label);
}

/**
 * Labels a control whose value is the rest of a line that starts with `head`.
 * @param {string} head
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
function answerField(head, control) {
  control.value = answers.get(head) ?? "";
  control.addEventListener("input", () => {
    answers.set(head, control.value);
    saveDraft();
    show();
  });

  const label = document.createElement("label");
  label.append(head, control);
  return label;
}

/** @param {Contact} contact */
function addContact(contact) {
  const losses = document.createElement("div");
  losses.className = "choices";
  for (const unit of contact.units) {
    const men = Object.assign(document.createElement("input"), { type: "number", min: 0, max: unit.strength });
    losses.append(answerField(`Losses of ${unit.name}`, men));
  }

  const answer = document.createElement("select");
  answer.append(...ANSWERS.map(({ words, label }) => new Option(label, words)));
  element("contacts", HTMLElement).append(answerField(contact.title, answer), losses);

  const showLosses = () => (losses.hidden = !hasFought(contact));
  answer.addEventListener("input", showLosses);
  showLosses();
}

for (const force of pad.forces) {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = force.name;
  button.addEventListener("click", () => select(force));
  element("forces", HTMLElement).append(button);
}
place.append(new Option("", ""), ...pad.places.map(({ name }) => new Option(name, name)));
pad.readers.forEach(addLetter);
pad.contacts.forEach(addContact);

action.addEventListener("change", () => {
  choose({ action: action.value, place: needsPlace(action.value) ? place.value : "" });
});
place.addEventListener("change", () => choosePlace(place.value));
reaction.addEventListener("change", () => choose({ reaction: reaction.value }));
guns.addEventListener("change", () => choose({ guns: guns.checked }));
map?.addEventListener("click", tapTheMap);
element("copy", HTMLButtonElement).addEventListener("click", copy);

form.querySelectorAll(".scripted").forEach((part) => part.removeAttribute("hidden"));
element("by-hand", HTMLDetailsElement).open = false;
select(selected);
