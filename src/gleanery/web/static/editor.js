// The point-and-click screen. The site's page is in a frame that runs no script, so its events are heard from here.
import { ask, curlIn, filled, on, redraw, tell } from "./page.js";

const one = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const site = () => one("#site")?.contentDocument;
const said = (key, values = {}) => filled(JSON.parse(one("#editor").dataset.words)[key], values);
const json = (method, body) => ({ method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
const draftId = () => one("[data-draft]").dataset.draft;

let places = {};
let queue = Promise.resolve(true);
let waiting = 0;

/** Do work after all that is under way, so that steps arrive in the order that they were taken. */
function inTurn(work, whenRefused = () => {}) {
  waiting++;
  one("#editor")?.setAttribute("aria-busy", "true");
  queue = queue.then(work).then(
    () => true,
    (error) => {
      whenRefused();
      tell(error.message, { isError: true });
      return false;
    },
  );
  queue.then(() => --waiting || one("#editor")?.removeAttribute("aria-busy"));
}

const send = async (step) => (await ask(`/api/drafts/${draftId()}`, json("PATCH", step))).json();

/** Draw the draft again, leaving the frame, and any part whose state is as it was, alone. */
async function refresh({ but = "" } = {}) {
  const fresh = new DOMParser().parseFromString(await (await ask(location.href)).text(), "text/html");
  if (Boolean(fresh.querySelector("#site")) !== Boolean(one("#site"))) return redraw(document.body);
  const [focused, { scrollLeft = 0, scrollTop = 0 }] = [document.activeElement.id, one("#draft .scroll") ?? {}];
  for (const part of all("[data-part]").filter(({ id }) => id !== but)) {
    const twin = fresh.getElementById(part.id);
    if (!part.dataset.part || part.dataset.part !== twin.dataset.part) part.replaceWith(twin);
  }
  if (one("#collection")) one("#collection").placeholder = fresh.querySelector("#collection").placeholder;
  if (but) return void (one("#undo").ariaDisabled = "false");
  one("#draft .scroll")?.scrollTo(scrollLeft, scrollTop);
  document.getElementById(focused)?.focus({ preventScroll: true });
  const page = one("#draft").dataset.page;
  // Replaced, so that the frame adds nothing to the browser's history.
  if (site() && !site().URL.endsWith(page)) one("#site").contentWindow.location.replace(page);
  else mark();
}

function take(step, { focuses = false } = {}) {
  inTurn(async () => {
    tell("");
    const result = await send(step);
    await refresh();
    const heading = all("#draft th").find((each) => each.dataset.name === result.column);
    if (heading) {
      heading.scrollIntoView({ block: "nearest", inline: "nearest" });
      light(heading.dataset.at);
      if (focuses) heading.querySelector(".fitted input")?.select();
      tell(said("column", result));
    } else if (step.element >= 0 || step.record >= 0 || step.choice) tell(said("list", result));
  });
}

const numbered = (number) => site()?.querySelector(`[data-n="${number}"]`);

function flag(name, elements) {
  if (!site()) return;
  for (const each of all(`[data-${name}]`, site())) each.removeAttribute(`data-${name}`);
  for (const each of elements) each?.setAttribute(`data-${name}`, "");
}

function mark() {
  places = JSON.parse(one("#draft")?.dataset.places ?? "{}");
  flag("record", (places.records ?? []).map(numbered));
  light();
}

/** Light up a column's cells, in the table and on the page. */
function light(at) {
  if (at !== undefined && String(at) === one("#draft .lit")?.dataset.at) return;
  for (const cell of all("#draft [data-at]")) cell.classList.toggle("lit", cell.dataset.at === String(at));
  flag("lit", (places.columns?.[at] ?? []).map(numbered));
}

/** Scroll the table sideways to a column, and leave the window, and so the pointer's target, where it is. */
function reveal(heading) {
  if (!heading) return;
  const [own, outer] = [heading, heading.closest(".scroll")].map((each) => each.getBoundingClientRect());
  heading.closest(".scroll").scrollBy(Math.min(own.left - outer.left, Math.max(own.right - outer.right, 0)), 0);
}

function arm(button) {
  const isOn = button?.ariaPressed === "false";
  for (const each of all("#draft [aria-pressed]")) each.ariaPressed = String(each === button && isOn);
  return isOn;
}

/** Return what was selected, or else the loose text under the pointer among other elements. */
function valueAt({ target, clientX, clientY }) {
  const selected = site().getSelection().toString().trim();
  if (selected) return { value: selected, is_selected: true };
  const isUnder = (node) => {
    const range = site().createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].some(
      (box) => box.left <= clientX && clientX <= box.right && box.top <= clientY && clientY <= box.bottom,
    );
  };
  const isMixed = [...target.children].some((child) => child.textContent.trim() && !child.matches("em, mark, font, sup"));
  const text = isMixed && [...target.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && isUnder(node));
  return { value: text ? text.data.trim() : "" };
}

function clicked(event) {
  event.preventDefault();
  const element = Number(event.target.closest("[data-n]")?.dataset.n ?? 0);
  const armed = one("#draft [aria-pressed=true]");
  const name = armed?.closest("th")?.dataset.name ?? "";
  const value = valueAt(event);
  arm();
  if (armed?.id === "pick") take({ record: element });
  else if (name || !("detail" in one("#draft").dataset)) take({ element, name, ...value }, { focuses: !name });
  else {
    one("#example-value").value = value.value || event.target.innerText.trim();
    one("#example").dataset.element = element;
    one("#example-name").focus();
    tell(said("name"));
  }
}

function listen() {
  const page = site();
  if (!page?.querySelector("[data-n]") || page.isHeard) return;
  page.isHeard = true;
  page.addEventListener("click", clicked);
  page.addEventListener("mouseover", ({ target }) => {
    flag("hovered", [target]);
    const at = places.columns?.findIndex((numbers) => numbers.includes(Number(target.dataset.n)));
    light(at >= 0 ? at : undefined);
    reveal(one("#draft th.lit"));
  });
  page.documentElement.addEventListener("mouseleave", () => flag("hovered", []));
  mark();
  const first = numbered(places.records?.[0] ?? places.columns?.flat()[0]);
  if (first) page.defaultView.scrollBy(0, first.getBoundingClientRect().top - 60);
}

/** Keep the draft in the page's URL, so that Back and a reload find it as it was left. */
function remember(changes = { draft: draftId() }) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(changes)) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

function begin() {
  remember();
  one("#site")?.addEventListener("load", listen);
  if (site()?.readyState === "complete") listen();
}

function lookedFor() {
  const { url, login, form, render } = one("#look").elements;
  if (curlIn(url)) {
    [login.value, url.value] = [curlIn(url), ""];
    login.closest("details").open = true;
  }
  const lines = form.value.split("\n").filter((line) => line.trim());
  return { url: url.value.trim(), login: login.value, form: lines, render: render.checked || null };
}

on("submit", "[data-steps]", (form, event) => {
  event.preventDefault();
  if (form.id !== "look") {
    const element = form.dataset.element ? { element: Number(form.dataset.element) } : {};
    return take({ ...Object.fromEntries(new FormData(form)), ...element });
  }
  inTurn(async () => {
    const asked = lookedFor();
    const { id } = await (await ask("/api/drafts", json("POST", asked))).json();
    remember({ url: asked.url, draft: id });
    tell("");
    await redraw(form);
  });
});

on("gleanery:body", "#start", (_, { detail: body }) => {
  const { url, ...rest } = lookedFor();
  Object.assign(body, rest, { urls: url ? [url] : [] });
});

// Start and Save wait for a name that was typed a moment ago.
document.addEventListener("submit", (event) => {
  if (!waiting || !event.target.matches("#start, #save")) return;
  event.preventDefault();
  event.stopPropagation();
  queue.then((isDone) => isDone && setTimeout(() => document.getElementById(event.target.id).requestSubmit()));
}, true);

// A label is not drawn again, as the user may already be typing the next.
on("change", "#draft th input", (field) => {
  const heading = field.closest("th");
  const [box, name] = all("input", heading);
  const [isKept, wanted] = [box.checked, name.value.trim() || heading.dataset.name];
  const show = (isKept, text) => {
    box.checked = box.defaultChecked = isKept;
    name.disabled = !isKept;
    name.value = name.defaultValue = name.parentElement.dataset.text = heading.dataset.name = text;
    for (const cell of all(`#draft [data-at="${heading.dataset.at}"]`)) cell.classList.toggle("dropped", !isKept);
  };
  inTurn(
    async () => {
      await send({ columns: { [heading.dataset.name]: isKept ? wanted : "" } });
      show(isKept, isKept ? wanted : heading.dataset.name);
      await refresh({ but: "draft" });
    },
    () => show(box.defaultChecked, heading.dataset.name),
  );
});

on("input", ".fitted input", (field) => (field.parentElement.dataset.text = field.value));
on("input", "#example-value", (field) => delete field.form.dataset.element);
on("change", "#look [name=render]", (box) => box.form.requestSubmit());
on("change", "#kept", (list) => take({ page: Number(list.value) }));
on("click", "[data-step]", (button) => take(JSON.parse(button.dataset.step)));
on("click", "#pick", (button) => tell(arm(button) ? said("pick") : ""));

on("click", "[data-corrects]", (button) => {
  const column = button.closest("th").dataset.name;
  const isOn = arm(button);
  one("#example-name").value = isOn ? column : "";
  if (isOn) one("#example-value").focus({ preventScroll: true });
  tell(isOn ? said("correct", { column }) : "");
});

for (const type of ["mouseover", "focusin"])
  on(type, "main", (_, { target }) => light(target.closest("#draft [data-at]")?.dataset.at));
on("keydown", "main", (_, { key }) => key === "Escape" && arm());
document.addEventListener("gleanery:drawn", begin);
begin();
