// Runs in every page before its own scripts: tells when it is still, copies it out, and acts on it.
(() => {
  const LONGEST_TIMER = 3000;

  // A page that waits on a short timer has not finished.
  const timers = new Set();
  const { setTimeout: startTimer, clearTimeout: stopTimer } = window;
  window.setTimeout = (callback, delay = 0, ...rest) => {
    const id = startTimer(callback, delay, ...rest);
    if (delay <= LONGEST_TIMER) {
      timers.add(id);
      startTimer(() => timers.delete(id), delay);
    }
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), stopTimer(id));

  let changedAt = 0;
  const changes = new MutationObserver(() => (changedAt = performance.now()));
  const observe = (root) => changes.observe(root, { childList: true, characterData: true, subtree: true });
  observe(document);

  // A request counts from now, and not only once the relay has heard of it.
  for (const [owner, name] of [[window, "fetch"], [XMLHttpRequest.prototype, "send"]]) {
    const original = owner[name];
    owner[name] = function (...given) {
      changedAt = performance.now();
      return original.apply(this, given);
    };
  }
  addEventListener("load", () => (changedAt = performance.now()));

  const shadows = new WeakMap();
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    shadows.set(this, root);
    observe(root);
    return root;
  };

  // The tree as it is drawn: shadow roots in their hosts, and slotted nodes in their slots.
  function childrenOf(element) {
    const slotted = element.assignedNodes?.() ?? [];
    return slotted.length ? slotted : [...(shadows.get(element) ?? element.shadowRoot ?? element).childNodes];
  }
  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host;
  const box = (element) => element.getBoundingClientRect();
  const roleOf = (element) => element.getAttribute("role");

  function nearest(element, roles) {
    return childrenOf(element).filter((child) => child instanceof Element).flatMap((child) =>
      roles.includes(roleOf(child)) ? [child] : nearest(child, roles));
  }

  function isHidden(element, style) {
    if (style.display === "none" || style.visibility === "hidden") return true;
    // Table widgets size their columns with flat copies of a row.
    return element.localName === "tr" && box(element).height < 3;
  }

  // A grid of positioned boxes, as rows of cells. Pinned columns draw one row in several parts.
  function gridRows(grid) {
    const isGrid = ["grid", "table", "treegrid"].includes(roleOf(grid)) && grid.localName !== "table";
    const parts = isGrid ? nearest(grid, ["row"]).filter((row) => row.localName !== "tr") : [];
    const rows = new Map();
    for (const part of parts) {
      const cells = nearest(part, ["gridcell", "cell", "columnheader", "rowheader"]).filter((cell) => box(cell).width);
      if (!cells.length) continue;
      const isHead = roleOf(cells[0]) === "columnheader";
      // A sticky header stays above the rows that have scrolled under it.
      const place = Math.round(box(cells[0]).top) - (isHead ? 1e9 : 0);
      rows.set(place, [...(rows.get(place) ?? []), ...cells]);
    }
    const inOrder = [...rows].sort(([a], [b]) => a - b);
    return [parts, inOrder.map(([, cells]) => cells.sort((a, b) => box(a).left - box(b).left))];
  }

  // A widget whose body scrolls under its headings keeps them in a table of their own.
  function detachedHeads(tables) {
    const drawn = (table) => [...table.rows].filter((row) => box(row).height >= 3);
    const isHead = (row) => row.querySelector("th") && (!row.querySelector("td") || row.closest("thead"));
    const heads = new Map();
    tables.forEach((table, index) => {
      const above = tables[index - 1], rows = drawn(table);
      if (!above || !rows.length || rows.some(isHead) || !drawn(above).length) return;
      const isAligned = Math.abs(box(above).left - box(table).left) < 20;
      if (isAligned && drawn(above).every(isHead)) heads.set(table, above);
    });
    return heads;
  }

  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
  const UNDRAWN = /^(?:script|style|noscript|template)$/;
  let numbered = [];

  function snapshot() {
    numbered = [];
    const heads = detachedHeads([...document.querySelectorAll("table")].filter((table) => box(table).height));
    const moved = new Set(heads.values());

    function inner(element, cursor) {
      return childrenOf(element).map((child) => markup(child, cursor)).join("");
    }

    function mark(element, isPointer) {
      return ` data-gleanery="${numbered.push(element) - 1}${isPointer ? "p" : ""}"`;
    }

    function asTable(rows) {
      const cell = (each) => {
        const tag = roleOf(each) === "columnheader" ? "th" : "td";
        return `<${tag}${mark(each)}>${inner(each, "auto")}</${tag}>`;
      };
      const row = (cells) => `<tr${mark(parentOf(cells[0]))}>${cells.map(cell).join("")}</tr>`;
      return rows.length ? `<table>${rows.map(row).join("")}</table>` : "";
    }

    function markup(node, outerCursor) {
      if (node instanceof Text) return escaped(node.data);
      if (!(node instanceof Element) || moved.has(node)) return "";
      const tag = node.localName;
      if (tag === "script" && node.type.includes("json")) return node.outerHTML;
      // A placeholder keeps its siblings' positions, which selectors may count on.
      if (UNDRAWN.test(tag)) return "<template></template>";
      const style = getComputedStyle(node);
      if (tag === "slot") return inner(node, style.cursor);
      let attributes = [...node.attributes].map(({ name, value }) => ` ${name}="${escaped(value)}"`).join("");
      if (node.getRootNode().host || document.body?.contains(node)) {
        attributes += isHidden(node, style) && tag !== "option" ? " hidden" : "";
      }
      attributes += mark(node, style.cursor === "pointer" && outerCursor !== "pointer");
      if (VOID.test(tag)) return `<${tag}${attributes}>`;
      const [parts, rows] = gridRows(node);
      const table = asTable(rows);
      parts.forEach((part) => moved.add(part));
      const head = heads.get(node)?.tHead ?? heads.get(node)?.tBodies[0];
      const headings = head ? `<thead>${inner(head, "auto")}</thead>` : "";
      return `<${tag}${attributes}>${table}${headings}${inner(node, style.cursor)}</${tag}>`;
    }

    return `<!doctype html>${markup(document.documentElement, "auto")}`;
  }

  function scrollers(node) {
    const found = new Set([document.scrollingElement]);
    for (; node; node = parentOf(node)) {
      if (node.scrollHeight > node.clientHeight + 1) found.add(node);
    }
    return [...found];
  }

  // Returns whether anything moved.
  function scroll(number, where) {
    const row = numbered[number], boxes = scrollers(row), before = boxes.map((each) => each.scrollTop);
    if (where === "row") row?.scrollIntoView({ behavior: "instant" });
    for (const each of where === "row" ? [] : boxes) {
      each.scrollTo({ top: where === "top" ? 0 : each.scrollHeight, behavior: "instant" });
      // A list too short to scroll may still wait for this before it loads more.
      if (where === "bottom") each.dispatchEvent(new Event("scroll", { bubbles: true }));
    }
    return boxes.some((each, index) => each.scrollTop !== before[index]);
  }

  function click(number) {
    let target = numbered[number];
    // The handler may be on any of the wrappers, and an event bubbles through them all.
    while (target.childElementCount === 1 && target.firstElementChild instanceof HTMLElement) {
      target = target.firstElementChild;
    }
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      target.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, composed: true, detail: 1 }));
    }
  }

  // Frameworks watch the native setter and these events, not the property.
  function enter(number, value) {
    const field = numbered[number];
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, value);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    field.focus();
  }

  // No page gets a second window. Where it would have led is what a record's link is learned from.
  let opened = null;
  const note = (url) => (opened = url ? new URL(url, document.baseURI).href : opened);
  window.open = (url) => {
    note(url);
    const location = { set href(to) { note(to); }, assign: note, replace: note };
    return { get location() { return location; }, set location(to) { note(to); }, focus() {}, close() {} };
  };
  const { click: clickLink } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    return this.target === "_blank" ? note(this.href) : clickLink.call(this);
  };

  window.__gleanery = {
    activity: () => [timers.size, document.readyState === "complete" ? (performance.now() - changedAt) / 1000 : 0],
    snapshot,
    scroll,
    enter,
    click: (number) => ((opened = null), click(number)),
    opened: () => opened,
    zone: () => Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
})();
