// The inspector: polls the app's screen, and turns the user's input into the commands that an agent uses.

const POLL_INTERVAL_MS = 300;
/** Pixels can change while the tree does not, so a screenshot of this age is replaced regardless. */
const MAX_SCREENSHOT_AGE_MS = 3000;
/** Shorter than the default, because the user can already see that a control is disabled or covered. */
const ACTION_TIMEOUT_MS = 1000;
const MIN_DRAG_DISTANCE = 10;
/** In points: a status bar with a large-title navigation bar, and a tab bar with the home indicator. */
const MAX_TOP_BAR_HEIGHT = 160;
const MAX_BOTTOM_BAR_HEIGHT = 100;
const MIN_LONG_PRESS_MS = 500;
const LONG_PRESS_MS = 800;
const OPPOSITE_DIRECTIONS = { up: "down", down: "up", left: "right", right: "left" };

const token = new URLSearchParams(location.search).get("token");
const screenView = new ScreenView(getById("screen"), getById("tree"));
const rendered = { version: null, screenshotTime: 0, logs: "", actions: "" };
let commandQueue = Promise.resolve();

const hasAction = (element, action) => Boolean(element?.actions?.includes(action));

async function sendRequest(path, parameters) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  try {
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(parameters) });
    return response.status === 401 ? { error: await response.text() } : await response.json();
  } catch {
    return { error: "The inspector's server does not respond. Check that mobile-bridge inspector is running." };
  }
}

function renderMessage(id, { text = "", error }) {
  getById(id).textContent = error ?? text;
  getById(id).classList.toggle("error", Boolean(error));
}

/** Sends requests in the order of the user's input, so that an assertion reads the result of the previous action. */
function enqueueRequest(path, parameters) {
  commandQueue = commandQueue.then(async () => renderMessage("reply", await sendRequest(path, parameters)));
}

function runCommand(command, parameters = {}) {
  enqueueRequest("command", { command, arguments: parameters });
}

function runAction(command, element, parameters = {}) {
  runCommand(command, { target: element?.ref, timeout: ACTION_TIMEOUT_MS, ...parameters });
}

async function refreshScreen() {
  const since = performance.now() - rendered.screenshotTime < MAX_SCREENSHOT_AGE_MS ? rendered.version : null;
  const { version = null, view, logs, error, code } = await sendRequest("screen", { since });
  rendered.version = version;
  document.body.classList.toggle("disconnected", Boolean(error));
  // A crash is reported only once, and the next poll would overwrite it in the status line.
  if (error) return renderMessage(code === "crashed" ? "reply" : "status", { error });
  if (view) {
    rendered.screenshotTime = performance.now();
    renderMessage("status", { text: [view.app, view.route, `${view.width}x${view.height}`].filter(Boolean).join(" · ") });
    screenView.renderView(view);
    renderProperties();
    renderActions();
    highlightLocatorMatches();
  }
  updateLogs(logs);
}

function updateLogs(lines) {
  const serializedLines = JSON.stringify(lines);
  if (serializedLines === rendered.logs) return;
  rendered.logs = serializedLines;
  const list = getById("logs");
  const isScrolledToEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 4;
  renderLogs(list, lines);
  if (isScrolledToEnd) list.scrollTop = list.scrollHeight;
}

function renderProperties() {
  const { bounds, ...properties } = screenView.hoveredElement ?? screenView.selectedElement ?? {};
  if (bounds) properties.bounds = `${bounds.width}x${bounds.height} at ${bounds.x},${bounds.y}`;
  const formatValue = (value) => (typeof value === "object" ? Object.values(value).join(", ") : String(value));
  const createTerm = ([name, value]) => [createNode("dt", "", name), createNode("dd", "", formatValue(value))];
  getById("properties").replaceChildren(...Object.entries(properties).flatMap(createTerm));
}

/** Replaces the buttons only when they differ, because a click on a button that is being replaced is lost. */
function renderActions() {
  const element = screenView.selectedElement;
  getById("selection").hidden = !element;
  const serializedActions = JSON.stringify([element?.ref, element?.can_scroll]);
  if (!element || serializedActions === rendered.actions) return;
  rendered.actions = serializedActions;
  const createButton = (name, onclick) => Object.assign(createNode("button", "", name), { onclick });
  const buttons = [
    createButton("Tap", () => runAction("tap", element)),
    createButton("Hold", () => runAction("tap", element, { hold: LONG_PRESS_MS })),
    createButton("Assert", () => enqueueRequest("assertion", { ref: element.ref })),
  ];
  if (hasAction(element, "enter_text")) {
    buttons.push(createButton("Clear", () => runAction("enter_text", element, { text: "" })));
  }
  for (const direction of element.can_scroll ?? []) {
    buttons.push(createButton(`Scroll ${direction}`, () => runAction("scroll", element, { direction })));
  }
  getById("actions").replaceChildren(...buttons);
}

/** A disabled submit button also blocks the Enter key, so an empty input never erases the app's field. */
function updateSubmitButton() {
  getById("submit-value").disabled = getById("value").value === "";
}

function clearValueInput() {
  getById("value").value = "";
  updateSubmitButton();
}

function submitValue(event) {
  event.preventDefault();
  const element = screenView.selectedElement;
  const { value } = getById("value");
  clearValueInput();
  if (hasAction(element, "enter_text")) runAction("enter_text", element, { text: value });
  else runAction("set_value", element, { value });
}

async function selectElement(element) {
  screenView.selectElement(element?.ref);
  renderProperties();
  renderActions();
  if (!element) return;
  getById("value-form").hidden = !hasAction(element, "enter_text") && !hasAction(element, "set_value");
  getById("submit-value").textContent = hasAction(element, "enter_text") ? "Enter text" : "Set value";
  getById("value").type = element.secure ? "password" : "text";
  clearValueInput();
  getById("copy").textContent = "Copy";
  renderMessage("locator", {});
  const { locator, error } = await sendRequest("best-locator", { ref: element.ref });
  if (screenView.selectedElement?.ref === element.ref) renderMessage("locator", { text: locator, error });
}

async function highlightLocatorMatches() {
  const locator = getById("locator-input").value;
  const result = locator.trim() ? await sendRequest("find", { locator }) : {};
  if (locator !== getById("locator-input").value) return;
  renderMessage("match-result", result);
  screenView.setHighlight("matched", result.refs ?? []);
}

/**
 * Taps by ref where that is certain to hit what the user clicked, because a ref is checked and exports as a locator.
 * Otherwise the app resolves the point: near the top or bottom of a list, a row can lie under a bar that is not in the
 * tree, and a tap by ref would scroll it into view.
 */
function sendTap({ element, start, durationMs }) {
  const hold = durationMs >= MIN_LONG_PRESS_MS ? LONG_PRESS_MS : undefined;
  const isNearEdge = ({ bounds }) =>
    start.y < bounds.y + MAX_TOP_BAR_HEIGHT || start.y > bounds.y + bounds.height - MAX_BOTTOM_BAR_HEIGHT;
  const mayBeUnderBar = screenView.getElementPath(element).filter(isScroller).some(isNearEdge);
  const needsHitTest = element?.covered || (mayBeUnderBar && element.text && element.enabled !== false);
  if (hasAction(element, "tap") && !needsHitTest) runAction("tap", element, { hold });
  else runAction("tap", undefined, { x: Math.floor(start.x), y: Math.floor(start.y), hold });
}

function getSliderValue({ bounds, min, max }, x) {
  const fraction = Math.min(1, Math.max(0, (x - bounds.x) / bounds.width));
  return (min + fraction * (max - min)).toFixed(max - min >= 10 ? 0 : 2);
}

/** Prefers `set_value` and `scroll` to `swipe`, because their results do not depend on momentum when replayed. */
function sendDrag({ element, start, end }) {
  const [deltaX, deltaY] = [end.x - start.x, end.y - start.y];
  const isHorizontal = Math.abs(deltaX) > Math.abs(deltaY);
  const distance = Math.round(Math.abs(isHorizontal ? deltaX : deltaY));
  const direction = isHorizontal ? (deltaX > 0 ? "right" : "left") : deltaY > 0 ? "down" : "up";
  const scrollDirection = OPPOSITE_DIRECTIONS[direction];
  const scroller = screenView.getElementPath(element).find(({ can_scroll }) => can_scroll?.includes(scrollDirection));
  if (isHorizontal && element?.role === "slider" && element.max > element.min) {
    runAction("set_value", element, { value: getSliderValue(element, end.x) });
  } else if (scroller) {
    runAction("scroll", scroller, { direction: scrollDirection, distance });
  } else {
    runAction("swipe", element, { direction, distance });
  }
}

function handleGesture(gesture) {
  const { element, start, end } = gesture;
  selectElement(element);
  if (!getById("act-mode").checked) return;
  if (Math.hypot(end.x - start.x, end.y - start.y) >= MIN_DRAG_DISTANCE) return sendDrag(gesture);
  if (hasAction(element, "enter_text")) getById("value").focus();
  sendTap(gesture);
}

screenView.onHover = renderProperties;
screenView.onSelect = selectElement;
screenView.onGesture = handleGesture;
getById("value").oninput = updateSubmitButton;
getById("value-form").onsubmit = submitValue;
getById("locator-input").oninput = highlightLocatorMatches;
getById("back").onclick = () => runCommand("go_back");
getById("hide-keyboard").onclick = () => runCommand("press_key", { key: "escape" });
getById("export").onclick = () => runCommand("export_test");
getById("copy").onclick = async () => {
  await navigator.clipboard.writeText(getById("locator").textContent);
  getById("copy").textContent = "Copied";
};

screenView.renderView(undefined);
for (;;) {
  if (!document.hidden) await refreshScreen();
  await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
}
