// The timeline and the plot, which both have the frames from left to right.

const percent = (count) => `${(100 * count) / frames.length}%`;
const stretch = (first, count) => `left: ${percent(first)}; width: ${percent(count)}`;
const playhead = () => element(".playhead", { style: `left: ${percent(place.frame.index + 0.5)}` });

/** Has the pointer choose a frame. A drag outlasts the chart, since that is drawn again as the frame changes. */
function draggable(chart) {
  chart.onpointerdown = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const choose = ({ clientX }) => goTo(Math.floor(((clientX - left) / width) * frames.length));
    const drag = new AbortController();
    addEventListener("pointermove", choose, { signal: drag.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => drag.abort(), { signal: drag.signal });
    event.preventDefault();
    document.activeElement.blur();
    choose(event);
  };
  return chart;
}

/** The stretches of frames that have the same label, as `[label, first, count]`. */
function runs(labelOf) {
  const all = [];
  for (const frame of frames) {
    const label = labelOf(frame);
    if (all.length && all.at(-1)[0] === label) all.at(-1)[2]++;
    else all.push([label, frame.index, 1]);
  }
  return all.filter(([label]) => label);
}

const ticks = (kind, labelOf) =>
  runs(labelOf).map(([title, first, count]) => element(`.tick.${kind}`, { title, style: stretch(first, count) }));

/** The lanes that are the same whatever is chosen, each as its name and its marks. */
function fixedLanes() {
  const ofHost = (frame) => frame.steps.filter((step) => step.by?.place === "before the frame");
  const inputs = [
    ticks("quiet", (frame) => ofHost(frame).some((step) => step.changes.length) && "a value from the host changed"),
    ticks("", (frame) => ofHost(frame).flatMap((step) => step.pushed.shown.map((message) => message.text)).join(", ")),
    ticks("fault", (frame) => frame.fault),
    head.ending && element(`.tick.${head.ending.kind}`, { title: head.ending.text, style: "left: 100%" }),
  ];
  const bands = (state) => {
    const all = runs((frame) => String(child(frame.game, state)).split("::").at(-1));
    const variants = [...new Set(all.map(([variant]) => variant))];
    const style = (variant, first, count) => `${stretch(first, count)}; --hue: ${210 + 67 * variants.indexOf(variant)}`;
    return all.map((run) => element(".band", { title: run[0], style: style(...run) }, run[0]));
  };
  return [["inputs", inputs], ...states.map((state) => [state, bands(state)])];
}

function timelineView() {
  const changed = new Set(place.keys ? historyOf(place.keys).map((entry) => entry.step.frame) : []);
  const lanes = [...fixedLanes(), ["chosen value", ticks("changed", (frame) => changed.has(frame) && "it changed")]];
  const labelled = [...new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * (frames.length - 1))))];
  const label = (index) => {
    const style = `left: ${percent(index + 0.5)}; translate: -${(100 * index) / Math.max(frames.length - 1, 1)}%`;
    return element("span", { style }, frames[index].name);
  };
  const marks = [lanes.map(([, marks]) => element(".lane", {}, marks)), element(".lane.axis", {}, labelled.map(label))];
  return [
    lanes.map(([name]) => dim(name)),
    draggable(element(".lanes", { style: `grid-row-end: span ${lanes.length + 1}` }, marks, playhead())),
  ];
}

function plotView(keys) {
  const numbers = frames.map((frame) => descend(frame.game, keys));
  const known = numbers.filter(Number.isFinite);
  if (known.length === 0) return null;
  const [low, high] = [Math.min, Math.max].map((pick) => known.reduce((a, b) => pick(a, b)));
  const height = (number) => (high === low ? 50 : 100 - (100 * (number - low)) / (high - low));
  // A value holds for a whole frame, so the line has steps. It has a gap where there is no number.
  const step = (number, index) =>
    Number.isFinite(number) ? `${Number.isFinite(numbers[index - 1]) ? "V" : `M${index} `}${height(number)}h1` : "";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", `0 0 ${frames.length} 100`);
  svg.setAttribute("preserveAspectRatio", "none");
  path.setAttribute("d", numbers.map(step).join(""));
  svg.append(path);
  const bounds = [element(".dim.high", {}, String(high)), element(".dim.low", {}, String(low))];
  return draggable(element(".plot", { role: "img", ariaLabel: `From ${low} to ${high}` }, svg, bounds, playhead()));
}

