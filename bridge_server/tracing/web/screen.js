// The screen view that the trace page and the inspector share: an app's screenshot beside its element tree.
// App text enters the page only through `textContent` and `append`, so it is never parsed as markup.

const getById = (id) => document.getElementById(id);

function createNode(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Captures the indentation, ref, role, quoted name and remainder of `@kq4 button "Log In" #login_button disabled`. */
const OUTLINE_LINE_PATTERN = /^( *)(\S+) (\S+)( "(?:[^"\\]|\\.)*")?(.*)$/s;

function createTreeRow(line) {
  const [, indent, ref, role, name = "", remainder] = OUTLINE_LINE_PATTERN.exec(line) ?? [, "", "", "", "", line];
  const row = createNode("li", "", createNode("span", "ref", ref), " ", createNode("span", "role", role));
  row.append(createNode("b", "", name), remainder);
  row.style.setProperty("--depth", indent.length);
  row.role = "option";
  return row;
}

function renderLogs(list, lines) {
  const getLevel = (line) => /^\[(warn|error)\]/.exec(line)?.[1] ?? "";
  list.replaceChildren(...lines.map((line) => createNode("li", getLevel(line), line)));
}

/** Calls `listener` with -1 for the up arrow key and 1 for the down arrow key. */
function addArrowKeyListener(node, listener) {
  node.addEventListener("keydown", (event) => {
    const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!offset) return;
    event.preventDefault();
    event.stopPropagation();
    listener(offset);
  });
}

function intersectBounds(first, second) {
  const x = Math.max(first.x, second.x);
  const y = Math.max(first.y, second.y);
  const width = Math.min(first.x + first.width, second.x + second.width) - x;
  const height = Math.min(first.y + first.height, second.y + second.height) - y;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

function containsPoint({ x, y, width, height }, point) {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

const isScroller = (element) => element.role === "list" || Boolean(element.actions?.includes("scroll"));

/** Maps each ref to the element's visible bounds. A bridge reports bounds before scrollers and the screen clip them. */
function clipElements(elements, screenBounds) {
  const visibleBoundsByRef = new Map();
  const childClipByRef = new Map();
  for (const element of elements) {
    const clip = childClipByRef.get(element.parent) ?? screenBounds;
    const visibleBounds = intersectBounds(element.bounds, clip);
    visibleBoundsByRef.set(element.ref, visibleBounds);
    childClipByRef.set(element.ref, isScroller(element) ? visibleBounds : clip);
  }
  return visibleBoundsByRef;
}

class ScreenView {
  /** Receives the element that the user selects, or undefined. */
  onSelect = (element) => this.selectElement(element?.ref);
  onHover = () => {};
  /** Receives `{element, start, end, durationMs}` when the pointer is released. `element` is the one at `start`. */
  onGesture = ({ element }) => this.onSelect(element);

  #view = { elements: [] };
  #serializedView = "";
  /** By ref: the element, its visible bounds, its box on the screenshot and its row in the tree. */
  #entries = new Map();
  /** The refs that have each CSS class. */
  #highlights = { hovered: [], selected: [], matched: [] };

  constructor(screen, tree) {
    this.screen = screen;
    this.tree = tree;
    this.screenshot = Object.assign(createNode("img", ""), { alt: "The app's screen", draggable: false });
    this.boxes = createNode("div", "boxes");
    screen.append(this.screenshot, this.boxes);

    const getRowElement = (event) => this.getElement(event.target.closest("li")?.dataset.ref);
    screen.onmousemove = (event) => this.#setHovered(this.#findElementAt(this.#getAppPoint(event)), true);
    screen.onpointerdown = (event) => event.button === 0 && this.#trackGesture(event);
    tree.onmousemove = (event) => this.#setHovered(getRowElement(event), false);
    // A click event would be lost if a new snapshot replaced the row between press and release.
    tree.onmousedown = (event) => getRowElement(event) && this.onSelect(getRowElement(event));
    screen.onmouseleave = tree.onmouseleave = () => this.#setHovered(undefined, false);
    addArrowKeyListener(tree, (offset) => {
      const next = this.#view.elements[this.#view.elements.indexOf(this.selectedElement) + offset];
      if (next) this.onSelect(next);
    });
  }

  get selectedElement() {
    return this.getElement(this.#highlights.selected[0]);
  }

  get hoveredElement() {
    return this.getElement(this.#highlights.hovered[0]);
  }

  getElement(ref) {
    return this.#entries.get(ref)?.element;
  }

  /** Returns `element` and its ancestors, innermost first. A Set ends the walk if a faulty bridge reports a cycle. */
  getElementPath(element) {
    const path = new Set();
    for (let current = element; current && !path.has(current); current = this.getElement(current.parent)) {
      path.add(current);
    }
    return [...path];
  }

  /** Without a screenshot, the boxes are drawn as a wireframe. */
  renderView(view) {
    const { width, height, picture: screenshotUrl, elements = [], outline = [] } = view ?? { width: 390, height: 844 };
    const hasScreenshot = screenshotUrl?.startsWith("data:image/") ?? false;
    if (hasScreenshot) this.screenshot.src = screenshotUrl;
    this.screen.classList.toggle("wireframe", !hasScreenshot);
    this.screen.style.setProperty("--aspect-ratio", width / height || 1);

    const serializedView = JSON.stringify([width, height, elements, outline]);
    if (serializedView === this.#serializedView) return;
    this.#serializedView = serializedView;
    this.#view = { width, height, elements };
    this.#entries = new Map();
    const visibleBoundsByRef = clipElements(elements, { x: 0, y: 0, width, height });
    const [boxes, rows] = [new DocumentFragment(), new DocumentFragment()];
    for (const [index, element] of elements.entries()) {
      const entry = this.#createEntry(element, visibleBoundsByRef.get(element.ref), outline[index] ?? element.ref);
      this.#entries.set(element.ref, entry);
      boxes.append(entry.box);
      rows.append(entry.row);
    }
    this.boxes.replaceChildren(boxes);
    this.tree.replaceChildren(rows);
    for (const [className, refs] of Object.entries(this.#highlights)) this.setHighlight(className, refs);
  }

  /** Sets `className` on the boxes and rows of `refs`, and removes it from the others. */
  setHighlight(className, refs) {
    const toggleClass = (ref, isHighlighted) => {
      const { box, row } = this.#entries.get(ref) ?? {};
      for (const node of [box, row]) node?.classList.toggle(className, isHighlighted);
      if (row && className === "selected") row.ariaSelected = isHighlighted;
    };
    for (const ref of this.#highlights[className]) toggleClass(ref, false);
    this.#highlights[className] = refs;
    for (const ref of refs) toggleClass(ref, true);
  }

  selectElement(ref) {
    this.setHighlight("selected", ref ? [ref] : []);
    this.#scrollToRow(ref);
  }

  #createEntry(element, visibleBounds, line) {
    const { x, y, width, height } = visibleBounds;
    const scaleX = (points) => `${(100 * points) / this.#view.width}%`;
    const scaleY = (points) => `${(100 * points) / this.#view.height}%`;
    const box = createNode("div", element.covered ? "covered" : "", element.value ?? element.text ?? element.label ?? "");
    Object.assign(box.style, { left: scaleX(x), top: scaleY(y), width: scaleX(width), height: scaleY(height) });
    box.hidden = !width || !height;
    const row = createTreeRow(line);
    row.classList.toggle("covered", element.covered ?? false);
    row.dataset.ref = element.ref;
    return { element, visibleBounds, box, row };
  }

  /** Captures the pointer, so that a drag that ends outside the screenshot is still reported. */
  #trackGesture(downEvent) {
    const start = this.#getAppPoint(downEvent);
    const element = this.#findElementAt(start);
    this.screen.setPointerCapture(downEvent.pointerId);
    this.screen.onpointercancel = () => (this.screen.onpointerup = null);
    this.screen.onpointerup = (upEvent) => {
      this.screen.onpointerup = null;
      const durationMs = upEvent.timeStamp - downEvent.timeStamp;
      this.onGesture({ element, start, end: this.#getAppPoint(upEvent), durationMs });
    };
  }

  /** Converts an event's position to the app's coordinates. */
  #getAppPoint({ clientX, clientY }) {
    const frame = this.screen.getBoundingClientRect();
    return {
      x: ((clientX - frame.left) / frame.width) * this.#view.width,
      y: ((clientY - frame.top) / frame.height) * this.#view.height,
    };
  }

  /** Elements are ordered from back to front, so the last one that contains `point` is on top. */
  #findElementAt(point) {
    const hits = [...this.#entries.values()].filter(({ visibleBounds }) => containsPoint(visibleBounds, point));
    return (hits.findLast(({ element }) => !element.covered) ?? hits.at(-1))?.element;
  }

  #setHovered(element, shouldScrollToRow) {
    if (element?.ref === this.#highlights.hovered[0]) return;
    this.setHighlight("hovered", element ? [element.ref] : []);
    if (shouldScrollToRow) this.#scrollToRow(element?.ref);
    this.onHover(element);
  }

  /** Scrolls only the tree, because scrolling the page would move the screenshot under the pointer. */
  #scrollToRow(ref) {
    const row = this.#entries.get(ref)?.row;
    if (!row) return;
    const minScrollTop = row.offsetTop + row.offsetHeight - this.tree.clientHeight;
    this.tree.scrollTop = Math.min(row.offsetTop, Math.max(this.tree.scrollTop, minScrollTop));
  }
}
