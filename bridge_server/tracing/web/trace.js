// The trace page: a list of steps, and the result, screen and log of the selected step.

const CLASS_BY_DIFF_MARK = { "+": "success", "-": "error", "~": "warn", ">": "warn" };

function readDataBlocks(kind) {
  return [...document.querySelectorAll(`[data-kind=${kind}]`)].map((block) => JSON.parse(block.textContent));
}

const [header] = readDataBlocks("header");
const steps = readDataBlocks("step");
const screenView = new ScreenView(getById("screen"), getById("tree"));
const stepRows = steps.map(createStepRow);
let selectedIndex = 0;

function formatDuration(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

function createStepRow(step, index) {
  const className = step.error ? "error" : step.kind === "assertion" ? "success" : "";
  const segments = step.call.split(/(?<=\))(?=\.)/).map((segment) => createNode("span", "call-segment", segment));
  const call = createNode("span", "", step.error ? "✕ " : "", ...segments);
  const row = createNode("li", className, call, createNode("time", "", formatDuration(step.seconds)));
  const title = `Started at ${formatDuration(step.at)}`;
  return Object.assign(row, { role: "option", title, onclick: () => selectStep(index) });
}

function createResultRows({ reply, error }) {
  const splitLines = (text) => (text ? text.split("\n") : []);
  return [
    ...splitLines(reply).map((line) => createNode("li", CLASS_BY_DIFF_MARK[line[0]] ?? "", line)),
    ...splitLines(error).map((line) => createNode("li", "error", line)),
  ];
}

function selectStep(index) {
  const step = steps[index];
  if (!step) return;
  stepRows[selectedIndex].ariaSelected = false;
  selectedIndex = index;
  stepRows[index].ariaSelected = true;
  stepRows[index].scrollIntoView({ block: "nearest" });
  getById("result").replaceChildren(...createResultRows(step));
  getById("route").textContent = step.view?.route ? `· ${step.view.route}` : "";
  screenView.renderView(step.view);
  screenView.selectElement(step.element);
  renderLogs(getById("logs"), step.logs ?? []);
}

function formatSummary() {
  const lastStep = steps.at(-1);
  const failureCount = steps.filter((step) => step.error).length;
  const parts = [
    steps.find((step) => step.view)?.view.app,
    new Date(header.started).toLocaleString(),
    `${steps.length} ${steps.length === 1 ? "step" : "steps"}`,
    failureCount && `${failureCount} failed`,
    lastStep && formatDuration(lastStep.at + lastStep.seconds),
  ];
  return parts.filter(Boolean).join(" · ");
}

document.title = getById("title").textContent = header.title ?? "Trace";
getById("summary").textContent = formatSummary();
for (const row of stepRows) getById("steps").append(row);
addArrowKeyListener(document, (offset) => selectStep(selectedIndex + offset));
screenView.renderView(undefined);
selectStep(Math.max(0, steps.findLastIndex((step) => step.error)));
