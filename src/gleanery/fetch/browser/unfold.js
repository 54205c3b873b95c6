// Runs in every rendered page before its own scripts, and brings the whole list into the document.
(() => {
  const MORE = /^(?:(?:load|show|see|view) (?:\d+ )?more\b.{0,20}|more(?: results)?|(?:点击|點擊)?(?:加载|加載|載入|查看|显示|顯示|展开|展開)?更多.{0,6})$/i;
  const NEXT = /^(?:next(?: page)?|go to next page|下一?[页頁]|后一?页)$/i;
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
  new MutationObserver(() => (changedAt = performance.now()))
    .observe(document, { childList: true, characterData: true, subtree: true });

  // The visible siblings of one kind that hold the most text.
  function mainRows() {
    let best = [], most = 0;
    for (const parent of document.querySelectorAll("body, body *:not(select, tr)")) {
      if (parent.childElementCount < 2 || !parent.offsetHeight) continue;
      for (const rows of Map.groupBy(parent.children, (child) => child.tagName).values()) {
        const shown = rows.filter((row) => row.offsetHeight);
        const sizes = shown.map((row) => Math.min(row.textContent.trim().length, 200));
        const score = sizes.reduce((sum, size) => sum + size, 0) - Math.max(0, ...sizes);
        if (score > most && !parent.closest("nav, header, footer")) [best, most] = [shown, score];
      }
    }
    return best;
  }

  // A control that only a script can work. The crawl follows real links by itself.
  function control(words, rows) {
    const named = (text) => words.test((text ?? "").replace(/[^\p{L}\p{N}]+/gu, " ").trim());
    const inRow = (node) => rows.slice(0, -1).some((row) => row.contains(node));
    return [...document.querySelectorAll("button, a, input, div, span, li, p")].findLast((node) =>
      node.childElementCount < 4 && node.offsetHeight
      && [node.value?.toString(), node.textContent, node.ariaLabel, node.title].some(named)
      && !node.closest(":disabled, [aria-disabled=true], [class*=disabled], header")
      && /^(#|javascript:|$)/i.test(node.closest("a")?.getAttribute("href") ?? "")
      && !inRow(node));
  }

  function scrollers(node) {
    const found = new Set([document.scrollingElement]);
    for (; node; node = node.parentElement) {
      if (node.scrollHeight > node.clientHeight + 1) found.add(node);
    }
    return [...found];
  }

  function look() {
    const rows = mainRows();
    const scrolled = scrollers(rows[0]).reduce((sum, node) => sum + node.scrollTop, 0);
    return {
      rows,
      texts: rows.map((row) => row.textContent),
      top: rows.length ? rows[0].getBoundingClientRect().top + scrolled : 0,
      length: document.body?.innerText.length ?? 0,
    };
  }

  const press = (node) => (node?.click(), Boolean(node));
  const moves = {
    more: (rows) => press(control(MORE, rows)),
    last(rows) {
      const last = rows.at(-1), from = last?.getBoundingClientRect().top;
      last?.scrollIntoView({ behavior: "instant" });
      return from !== last?.getBoundingClientRect().top;
    },
    bottom(rows) {
      for (const node of scrollers(rows[0])) {
        node.scrollTo({ top: node.scrollHeight, behavior: "instant" });
        node.dispatchEvent(new Event("scroll", { bubbles: true }));
      }
      return true;
    },
    next: (rows) => press(control(NEXT, rows)),
  };

  // Rows that the page took away again: by turning a page, or by drawing only what is in view.
  const earlier = [], pagesSeen = new Set();
  let before, copies, longest = 0;

  function rowsTakenAway(move, now) {
    const shown = new Set(now.texts);
    const gone = copies.filter((_, index) => !shown.has(before.texts[index]));
    if (move === "next") return now.rows.length && !pagesSeen.has(now.texts.join()) ? gone : [];
    // A row whose text merely ticks stays where it was.
    return now.top > before.top + 1 ? gone : [];
  }

  window.__gleanery = {
    activity: () => [timers.size, (performance.now() - changedAt) / 1000],
    make(move) {
      before = look();
      copies = before.rows.map((row) => row.cloneNode(true));
      longest = Math.max(longest, before.length);
      pagesSeen.add(before.texts.join());
      return moves[move](before.rows);
    },
    gained(move) {
      const now = look(), gone = rowsTakenAway(move, now);
      earlier.push(...gone);
      const longer = now.length > longest + 20 || now.rows.length > before.rows.length;
      return gone.length > 0 || (move !== "next" && longer);
    },
    whole() {
      const [first] = mainRows();
      for (const row of earlier) first?.before(row);
      return "<!doctype html>" + document.documentElement.outerHTML;
    },
  };
})();
