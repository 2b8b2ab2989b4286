// The recording as data: each frame's steps, and the game after it. `data.rs` describes the JSON.

const [head, skips, rawFrames] = JSON.parse(document.getElementById("data").textContent);

/** A plain value stays a number or its text. Anything else gets its keys and values in two arrays. */
function decode(node) {
  if (!Array.isArray(node)) return node ?? undefined;
  const [label, entries, more] = node;
  const keys = entries.filter((_, index) => index % 2 === 0);
  return { label, keys, values: keys.map((_, index) => decode(entries[2 * index + 1])), more, owner: -1 };
}

const isTree = (node) => typeof node === "object";
const child = (node, key) => (isTree(node) ? node.values[node.keys.indexOf(key)] : undefined);
const descend = (node, keys) => keys.reduce(child, node);
const startsWith = (keys, start) => start.every((key, index) => key === keys[index]);

/** The keys of each path in the table. A parent comes before its children. */
const paths = [];
for (const [parent, key] of head.paths) paths.push(parent === null ? [key] : [...paths[parent], key]);

/**
 * Puts a change into the game of one frame, and notes what was there. The frames share all that is the same,
 * so a node is copied when a frame first writes to it.
 */
function apply(node, change, frame, depth = 0) {
  const own = node.owner === frame ? node : { ...node, values: node.values.slice(), owner: frame };
  const key = change.keys[depth];
  const index = own.keys.indexOf(key);
  if (depth + 1 < change.keys.length) {
    own.values[index] = apply(own.values[index], change, frame, depth + 1);
    return own;
  }
  change.before = own.values[index];
  if (index < 0) {
    own.keys = [...own.keys, key];
    own.values.push(change.after);
  } else if (change.after === undefined && depth > 0) {
    own.keys = own.keys.toSpliced(index, 1);
    own.values.splice(index, 1);
  } else {
    own.values[index] = change.after;
  }
  return own;
}

const OTHER_ACTORS = { host: "the host", edit: "an edit of the host's", loop: "the loop", start: "the first save" };
const actor = (by) => head.systems[by] ?? { name: OTHER_ACTORS[by], place: by === "loop" ? null : "before the frame", kind: by };

function messages([shown, more] = [[], 0]) {
  const message = ([kind, text, by, frame, turn]) => ({ kind, text, by: actor(by), frame: String(frame), turn });
  return { shown: shown.map(message), more };
}

const states = head.start.filter(([, , isState]) => isState).map(([path]) => paths[path][0]);
const start = decode(["", head.start.flatMap(([path, node]) => [paths[path][0], node]), 0]);

const frames = [];
for (const [name, delta, rawSteps, leftOut, unread, fault] of rawFrames) {
  const frame = { index: frames.length, name: String(name), delta, leftOut, unread, fault, game: frames.at(-1)?.game ?? start };
  frame.steps = rawSteps.map((raw) => {
    if (!Array.isArray(raw)) return { reason: skips[raw][0], skipped: skips[raw][1].map(actor), changes: [] };
    const [by, turn, patches, read, pushed, dropped = []] = raw;
    const changes = [];
    for (let index = 0; index < patches.length; index += 2) {
      const change = { keys: paths[patches[index]], before: undefined, after: decode(patches[index + 1]) };
      frame.game = apply(frame.game, change, frame.index);
      changes.push(change);
    }
    return { frame, by: actor(by), turn, changes, read: messages(read), pushed: messages(pushed), dropped };
  });
  frames.push(frame);
}

const framesByName = new Map(frames.map((frame) => [frame.name, frame]));
const stepAt = (frameName, turn) => framesByName.get(frameName)?.steps.find((step) => step.turn === turn);

/** The keys of a path as it is written, if it begins with an item. */
function keysOf(text) {
  const item = start.keys.filter((name) => text.startsWith(name)).sort((a, b) => b.length - a.length)[0];
  const steps = text.slice(item?.length).match(/\.[^.[]+|\[(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\[[^\]]*\]|[^\]"[])*\]/g) ?? [];
  return item !== undefined && item + steps.join("") === text ? [item, ...steps] : null;
}

/** A value on one line, of about `room` characters. */
function describe(node, room = 80) {
  if (!isTree(node)) return node === undefined ? "nothing" : String(node);
  const isList = node.keys.every((key, index) => key === `[${index}]`);
  let text = "";
  let shown = 0;
  for (; shown < node.keys.length && text.length < room; shown++) {
    const key = isList ? "" : `${bare(node.keys[shown])}: `;
    text += `${shown ? ", " : ""}${key}${describe(node.values[shown], room - text.length - 10)}`;
  }
  const more = node.keys.length - shown + node.more;
  if (more) text += shown ? `, … ${more} more` : "…";
  if (isList) return node.label ? `${node.label}(${text})` : `[${text}]`;
  return `${node.label} { ${text} }`.trimStart();
}

const bare = (key) => (key.startsWith(".") ? key.slice(1) : key.startsWith("[") ? key.slice(1, -1) : key);

const histories = new Map();

/** Each step that has changed the value, with its changes to it. */
function historyOf(keys) {
  const text = keys.join("");
  if (histories.has(text)) return histories.get(text);
  const narrow = (change) => {
    if (change.keys[0] !== keys[0]) return [];
    if (startsWith(change.keys, keys)) return [change];
    if (!startsWith(keys, change.keys)) return [];
    const [before, after] = [change.before, change.after].map((node) => descend(node, keys.slice(change.keys.length)));
    return describe(before, Infinity) === describe(after, Infinity) ? [] : [{ keys, before, after }];
  };
  const entries = [];
  for (const step of frames.flatMap((frame) => frame.steps)) {
    const changes = step.changes.flatMap(narrow);
    if (changes.length) entries.push({ step, changes });
  }
  histories.set(text, entries);
  return entries;
}

