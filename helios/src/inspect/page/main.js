// The address, the keys and the search, and drawing the page when any of them changes it.

const byId = (id) => document.getElementById(id);
const fill = (id, ...content) => byId(id).replaceChildren(...element("div", {}, content).childNodes);

/** The path whose changes the timeline has, so that moving through the frames does not draw it again. */
let pathOnTimeline = null;

function drawGame(focused) {
  fill("game", gameView(place.frame, drawGame));
  [...byId("game").querySelectorAll("button")].find((button) => button.name === focused)?.focus();
}

function draw() {
  const { frame, keys } = place;
  document.title = `${head.name}, frame ${frame.name}`;
  byId("frame").value = frame.name;
  byId("delta").textContent = `${(frame.delta * 1000).toFixed(1)} ms`;
  byId("back").disabled = frame === frames[0];
  byId("forward").disabled = frame === frames.at(-1);
  const ending = frame === frames.at(-1) && head.ending?.kind !== "end" && head.ending?.text;
  Object.assign(byId("notice"), { textContent: ending || frame.fault, hidden: !(ending || frame.fault) });
  const path = keys?.join("") ?? "";
  if (pathOnTimeline !== path) fill("timeline", timelineView());
  pathOnTimeline = path;
  byId("timeline").querySelector(".playhead").replaceWith(playhead());
  Object.assign(byId("timeline"), { ariaValueMin: 0, ariaValueMax: frames.length - 1, ariaValueNow: frame.index, ariaValueText: `frame ${frame.name}` });
  fill("systems", systemsView(frame));
  drawGame();
  fill("value", valueView(place));
}

/** Scrolls a panel, and not the page, so that what is chosen in it can be seen. */
function reveal(id) {
  const [panel, chosen] = [byId(id), byId(id).querySelector(".chosen")];
  if (chosen && (chosen.offsetTop < panel.scrollTop || chosen.offsetTop > panel.scrollTop + panel.clientHeight - 60)) {
    panel.scrollTop = chosen.offsetTop - panel.clientHeight / 3;
  }
}

function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  place.frame = framesByName.get(query.get("frame")) ?? frames.at(-1);
  place.keys = keysOf(query.get("path") ?? "");
  place.turn = query.has("step") ? Number(query.get("step")) : null;
  place.keys?.slice(0, -1).reduce((text, key) => (toggled.delete(text + key), text + key), "");
  draw();
  ["systems", "game"].forEach(reveal);
}

let addressTimer;

/** Moving along the timeline adds nothing to the browser's history. Browsers limit how often the address may change. */
function goTo(index) {
  const frame = frames[Math.max(0, Math.min(index, frames.length - 1))];
  if (frame === place.frame) return;
  Object.assign(place, { frame, turn: null });
  draw();
  const updateAddress = () => history.replaceState(null, "", address({ turn: place.turn }));
  if (addressTimer) return;
  updateAddress();
  addressTimer = setTimeout(() => ((addressTimer = null), updateAddress()), 120);
}

function goToChange(direction) {
  const changed = place.keys ? historyOf(place.keys).map((entry) => entry.step.frame.index) : [];
  const beyond = changed.filter((index) => Math.sign(index - place.frame.index) === direction);
  if (beyond.length) goTo(beyond.at(direction > 0 ? 0 : -1));
}

/** Values of this frame by their paths or their text, and then the systems and messages of any frame. */
function* matches(words) {
  const has = (text) => words.every((word) => text.toLowerCase().includes(word));
  const found = function* (node, keys) {
    const text = keys.join("");
    if (keys.length && has(isTree(node) ? text : `${text} ${node}`)) yield link({ keys }, text, dim(describe(node, 16).slice(0, 32)));
    else if (isTree(node)) for (const [index, key] of node.keys.entries()) yield* found(node.values[index], [...keys, key]);
  };
  yield* found(place.frame.game, []);
  const systems = new Set();
  for (const frame of [...frames.slice(place.frame.index), ...frames.slice(0, place.frame.index)]) {
    for (const step of frame.steps.filter((step) => step.by)) {
      const result = (text) => link({ frame, turn: step.turn }, text, dim(`frame ${frame.name}`));
      if (!systems.has(step.by.name) && has(step.by.name)) yield result(step.by.name);
      systems.add(step.by.name);
      for (const message of step.pushed.shown) if (has(message.text)) yield result(message.text);
    }
  }
}

function search() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const results = [];
  for (const result of words.length ? matches(words) : []) {
    if (results.length === 100) {
      results.push(element("p.dim", {}, "There are more. Add a word to narrow them."));
      break;
    }
    results.push(result);
  }
  fill("results", results.length ? results : element("p.dim", {}, "Nothing on this page matches."));
  byId("results").hidden = words.length === 0;
}

function closeSearch() {
  byId("results").hidden = true;
  document.activeElement.blur();
}

byId("search").oninput = byId("search").onfocus = search;
byId("results").onclick = closeSearch;
addEventListener("pointerdown", ({ target }) => (byId("results").hidden ||= !byId("finder").contains(target)));
byId("finder").onkeydown = (event) => {
  const stops = [byId("search"), ...byId("results").querySelectorAll("a")];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) stops[stops.indexOf(event.target) + move]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
  else if (event.key === "Escape") closeSearch();
  else return;
  event.preventDefault();
};

byId("back").onclick = () => goTo(place.frame.index - 1);
byId("forward").onclick = () => goTo(place.frame.index + 1);
byId("frame").onchange = ({ target }) => {
  const nearestEnd = parseInt(target.value) < parseInt(frames[0].name) ? frames[0] : frames.at(-1);
  goTo((framesByName.get(target.value.trim()) ?? nearestEnd).index);
  target.value = place.frame.name;
  target.blur();
};

addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.ctrlKey || event.metaKey || (event.altKey && event.key.startsWith("Arrow"))) return;
  const stride = event.shiftKey ? 10 : 1;
  const action = {
    ArrowLeft: () => goTo(place.frame.index - stride),
    ArrowRight: () => goTo(place.frame.index + stride),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    "[": () => goToChange(-1),
    "]": () => goToChange(1),
    "/": () => (byId("search").focus(), byId("search").select()),
  }[event.key];
  if (action) event.preventDefault();
  action?.();
});

byId("name").textContent = head.name;
addEventListener("hashchange", followAddress);
followAddress();
