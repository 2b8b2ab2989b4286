// The three panels. Names and values from the game enter the page only through `element`, as text.

function element(name, properties, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag || "div"), properties);
  made.classList.add(...classes.filter(Boolean));
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

/** What is chosen. The page's address holds it. */
const place = { frame: frames.at(-1), keys: null, turn: null };

function address({ frame = place.frame, keys = place.keys, turn = null }) {
  const query = new URLSearchParams({ frame: frame.name });
  if (keys) query.set("path", keys.join(""));
  if (turn !== null) query.set("step", turn);
  return `#${query}`;
}

const link = (to, ...text) => element("a", { href: address(to) }, ...text);
const dim = (...text) => element("span.dim", {}, ...text);
const line = (...parts) => element(".line", {}, ...parts);
const stepLink = (step, text) => link({ frame: step.frame, turn: step.turn }, text);
const when = (by, frame) => `${by.place === "before the frame" ? "before" : "in"} frame ${frame}`;

/** The first entries of a list, and a button that shows more. */
function someOf(entries, count, render) {
  const showMore = () => more.replaceWith(...someOf(entries.slice(count), 200, render));
  const more = line(element("button.more", { onclick: showMore }, `… ${entries.length - count} more`));
  return [...entries.slice(0, count).map(render), ...(entries.length > count ? [more] : [])];
}

function transition({ before, after }) {
  if (before === undefined) return [dim("came as "), element("span.after", {}, describe(after))];
  if (after === undefined) return [element("span.after", {}, "gone"), dim(`, was ${describe(before)}`)];
  return [dim(`${describe(before, 40)} → `), element("span.after", {}, describe(after, 40))];
}

const changeLine = (change) => line(link({ keys: change.keys }, change.keys.join("")), " ", transition(change));

const READS = { event: "read", command: "handled", request: "followed" };
const HOST_GIVES = { event: "sent", command: "submitted" };
const gives = (kind, by) => (kind === "request" ? "requested" : by.kind === "host" ? HOST_GIVES[kind] : "pushed");
const messageText = (message) => element("span.message", {}, message.text);
const notListed = (count, frame) => count > 0 && line(dim(`… ${count} more; \`frame ${frame.name} --all\` shows them`));

function readLine(message) {
  const writer = stepAt(message.frame, message.turn);
  const source = `${message.by.name} ${when(message.by, message.frame)}`;
  const origin = [dim(`, ${gives(message.kind, message.by)} by `), writer ? stepLink(writer, source) : dim(source)];
  const hasWaited = message.by.kind === "start" || message.by.kind === "edit";
  return line(dim(`${READS[message.kind]} `), messageText(message), hasWaited ? dim(", which was in a save") : origin);
}

function stepView(step) {
  if (step.skipped) {
    const names = step.skipped.map((system) => system.name).join(", ");
    return element(".step.skipped", {}, `skipped ${names}: ${step.reason}`);
  }
  return element(
    `.step.${step.changes.length ? "changes" : ""}.${step.turn === place.turn ? "chosen" : ""}`,
    {},
    element("strong", {}, step.by.name),
    step.read.shown.map(readLine),
    notListed(step.read.more, step.frame),
    someOf(step.changes, 4, changeLine),
    step.pushed.shown.map((message) => line(dim(`${gives(message.kind, step.by)} `), messageText(message))),
    notListed(step.pushed.more, step.frame),
    step.dropped.map(({ name, count }) => element(".line.lost", {}, `dropped ${count} ${name}: the channel was full`)),
  );
}

function systemsView({ steps, leftOut, unread }) {
  let heading = null;
  const views = steps.flatMap((step) => {
    const own = (step.skipped?.[0] ?? step.by).place ?? heading;
    const isNew = own !== heading;
    heading = own;
    return [isNew && element("h3", {}, own), stepView(step)];
  });
  const lost = unread.map(({ name, count }) => element("p.lost", {}, `${count} ${name} went unread by any system.`));
  return [views.length ? views : element("p.dim", {}, "Nothing happened in this frame."), notListed(leftOut, place.frame), lost];
}

/** The branches that the user has opened or closed, by their paths. */
const toggled = new Map();
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

function gameView(frame, redraw) {
  const [changed, holdsChange, rows] = [new Set(), new Set(), []];
  for (const { keys } of frame.steps.flatMap((step) => step.changes)) {
    changed.add(keys.reduce((text, key) => (holdsChange.add(text), text + key), ""));
  }
  const chosen = place.keys?.join("");
  const addRow = (keys, node) => {
    const text = keys.join("");
    const isBranch = isTree(node) && node.keys.length > 0;
    const leadsToChosen = place.keys && text !== chosen && startsWith(place.keys, keys);
    const isOpen = isBranch && (toggled.get(text) ?? leadsToChosen);
    const toggle = () => (toggled.set(text, !isOpen), redraw(text));
    const marks = [changed.has(text) && "changed", holdsChange.has(text) && "holds-change", text === chosen && "chosen"];
    const button = { onclick: toggle, disabled: !isBranch, name: text, ariaLabel: text, ariaExpanded: isBranch ? String(Boolean(isOpen)) : null };
    rows.push(
      element(
        `.row.${marks.filter(Boolean).join(".")}`,
        { style: `--depth: ${keys.length - 1}` },
        element("button", button, isBranch ? (isOpen ? "▾" : "▸") : ""),
        link({ keys }, keys.at(-1).replace(/^\./, "")),
        element(isTree(node) ? "span.dim" : "span", {}, isOpen ? node.label : describe(node)),
      ),
    );
    if (!isOpen) return;
    // Entries that have come since the first frame are at the end.
    const children = node.keys.every((key) => /^\[\d+\]$/.test(key)) ? node.keys.toSorted(inOrder) : node.keys;
    children.forEach((key) => addRow([...keys, key], child(node, key)));
    const hint = `… ${node.more} more, which this page does not follow; \`show ${frame.name} '${text}' --all\` has them`;
    if (node.more) rows.push(element(".row.cut", { style: `--depth: ${keys.length}` }, dim(hint)));
  };
  frame.game.keys.forEach((key) => addRow([key], child(frame.game, key)));
  return rows;
}

const isBefore = (a, b) => a.frame.index < b.frame.index || (a.frame === b.frame && a.turn < b.turn);

/** What a step could see, and so on back. A chain goes straight down, and is indented where it forks. */
function causesView(step, seen = new Set()) {
  if (seen.has(step)) return [];
  if (seen.add(step).size > 60) return line(dim("and so on; follow the last link"));
  const { shown, more } = step.read;
  if (shown.length === 0 && step.by.borrows) {
    const borrowed = step.by.borrows.map((name) => {
      const last = historyOf([name]).findLast((entry) => isBefore(entry.step, step))?.step;
      const change = last && [dim(", last changed by "), stepLink(last, `${last.by.name} ${when(last.by, last.frame.name)}`)];
      return line(link({ keys: [name] }, name), change || dim(", with no earlier change on this page"));
    });
    const unsaved = step.by.unsaved.map((name) => line(name, dim(", which is not recorded")));
    const all = [...borrowed, ...unsaved];
    return all.length ? [line(dim("read no event, and borrows")), element(".causes", {}, all)] : [];
  }
  const causes = shown.slice(0, 5).map((message) => {
    const writer = stepAt(message.frame, message.turn);
    const deeper = writer?.by === message.by || writer?.by.kind === "loop" ? causesView(writer, seen) : [];
    return [readLine(message), shown.length > 1 ? element(".causes", {}, deeper) : deeper];
  });
  const others = Math.max(shown.length - 5, 0) + more;
  return [causes, others > 0 && line(dim(`and ${others} more`))];
}

function entryLine({ step, changes }) {
  const [first] = changes;
  const inner = first.keys.slice(place.keys.length).join("");
  return element(
    `.line.${step.frame === place.frame ? "chosen" : ""}`,
    {},
    [stepLink(step, step.frame.name), ` ${step.by.name} `, inner && `${inner} `, transition(first)],
    changes.length > 1 && dim(`, and ${changes.length - 1} more`),
  );
}

function valueView({ frame, keys }) {
  if (!keys) {
    return [
      element("p", {}, "Choose a value, to see its history and what caused it."),
      element("p.dim", {}, "← and → move by one frame, and with Shift by ten. Home and End go to the ends. [ and ] go from one change of the chosen value to the next. / searches."),
    ];
  }
  const entries = historyOf(keys);
  const last = entries.findLastIndex((entry) => entry.step.frame.index <= frame.index);
  const first = Math.max(0, last - 5);
  const earlier = element("button.more", {}, `… ${first} earlier`);
  earlier.onclick = () => earlier.replaceWith(...someOf(entries.slice(0, first), 200, entryLine));
  return [
    element(".title", {}, element("strong", {}, keys.join("")), " ", describe(descend(frame.game, keys), 160)),
    plotView(keys),
    element("h3", {}, "Why"),
    last < 0 ? element("p.dim", {}, "It has no change on this page up to this frame.") : entryLine(entries[last]),
    last >= 0 && element(".causes", {}, element(".causes", {}, causesView(entries[last].step))),
    element("h3", {}, `History: ${entries.length} ${entries.length === 1 ? "change" : "changes"}`),
    first > 0 && element("div", {}, earlier),
    someOf(entries.slice(first), 16, entryLine),
  ];
}

