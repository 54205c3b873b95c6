// What every script needs: events, calls to the server, telling the user, and redrawing.
const toast = document.querySelector("#toast");
export const words = JSON.parse(document.documentElement.dataset.words);

export const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

/** Fill the {names} of a sentence from an object. */
export const filled = (text, values) =>
  text.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString() ?? whole);

/** Return a cURL command that was pasted into a box for a URL, which has made spaces of its line breaks. */
export const curlIn = ({ value }) => (/^\s*curl(\.exe)?\s/i.test(value) ? value.replace(/\s[\\^`]\s+(?=-)/g, " ") : "");

/** Show a message. It stays until the next one if it is an error, lasts, or can be undone. */
export function tell(message, { isError = false, lasts = false, undo = "" } = {}) {
  toast.replaceChildren(...(message ? [message] : []));
  toast.className = isError ? "error" : "";
  clearTimeout(tell.timer);
  if (!message) return;
  if (undo) addButton(words.undo).dataset.undoes = undo;
  if (isError || lasts || undo) addButton(words.close).dataset.closes = "";
  else tell.timer = setTimeout(() => tell(""), 6000);
}

const addButton = (textContent) =>
  toast.appendChild(Object.assign(document.createElement("button"), { textContent, className: "small" }));

export async function ask(url, options = {}) {
  const headers = { Accept: "application/json", ...options.headers };
  const answer = await fetch(url, { ...options, headers }).catch(() => {
    throw new Error(words.offline);
  });
  if (answer.ok) return answer;
  const { detail, code } = await answer.json().catch(() => ({}));
  const isTooLarge = answer.status === 413 && (!detail || code === "web.too_large");
  throw new Error(isTooLarge ? words.tooLarge : (detail ?? answer.statusText));
}

export async function whileBusy(element, work) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  tell("");
  await work().catch((error) => tell(error.message, { isError: true }));
  element.ariaBusy = null;
}

// A redraw brings new elements. These names find the same ones again.
const formKey = (form) => (form ? form.id || `${form.dataset.api} ${form.dataset.body}` : "");
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

function keyOf(element) {
  if (element.id) return element.id;
  if (element.matches("details")) return element.firstElementChild.firstChild?.textContent;
  const own = element.name ? element.name + (isTicked(element) ? element.value : "") : element.textContent;
  return [element.tagName, formKey(element.form), element.href, element.ariaLabel, own].join(" ");
}

function isEdited(field) {
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue && !["file", "hidden"].includes(field.type);
  return field.selectedIndex !== Math.max([...field.options].findIndex((one) => one.defaultSelected), 0);
}

const KEPT = "input, select, textarea, button, a, summary, details";

/** Swap an element, keeping what the user has typed, opened, scrolled to and focused in it. */
function swap(before, after, sent) {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const [old, fresh] = [all(before, KEPT), all(after, KEPT)];
  const byKey = new Map(fresh.map((element) => [keyOf(element), element]).reverse());
  const scrolled = all(before, ".scroll").map((one) => one.scrollLeft);
  const focused = before.contains(document.activeElement) && document.activeElement;
  before.replaceWith(after);
  for (const element of old) {
    const twin = byKey.get(keyOf(element));
    if (twin && element.matches("details")) twin.open = element.open;
    else if (twin && element.matches("input, select, textarea") && element.form !== sent && isEdited(element))
      Object.assign(twin, isTicked(element) ? { checked: element.checked } : { value: element.value });
  }
  all(after, ".scroll").forEach((one, at) => (one.scrollLeft = scrolled[at] ?? 0));
  if (!focused) return;
  // A switch such as Hide and Show has another name now, and yet stands where it stood.
  const inPlace = old.length === fresh.length && fresh[old.indexOf(focused)];
  (byKey.get(keyOf(focused)) || inPlace || document.querySelector("#main")).focus({ preventScroll: true });
}

let redraws = 0;
let drawn = "";

/** Draw the page again after the form `sent` was, or else only its parts marked data-live. */
export async function redraw(sent) {
  const turn = ++redraws;
  const html = await (await ask(location.href)).text();
  if (!sent && (turn !== redraws || html === drawn || isInUse())) return;
  drawn = html;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const live = [...document.querySelectorAll("[data-live]")].map((element) => element.id);
  // When a run ends, the rest of the page is out of date too.
  const isPartial = !sent && live.every((id) => fresh.querySelector(`#${id}[data-live]`));
  for (const id of isPartial ? live : ["main"]) {
    const [before, after] = [document.getElementById(id), fresh.getElementById(id)];
    if (!isPartial || before.outerHTML !== after.outerHTML) swap(before, after, sent);
  }
  document.dispatchEvent(new Event("gleanery:drawn"));
}

const isInUse = () =>
  document.querySelector("[aria-busy], [data-live] :is(:active, select:focus, :read-write:focus)") ||
  (!getSelection().isCollapsed && getSelection().anchorNode.parentElement?.closest("[data-live]"));

/** Keep the live parts up to date: each second during a run, and every few otherwise. */
export async function stayLive(fault = "") {
  if (document.querySelector("[data-live]") && !document.hidden) {
    const now = await redraw().then(() => "", (error) => error.message);
    if (now !== fault) tell(now, { isError: true });
    fault = now;
  }
  setTimeout(stayLive, document.querySelector("main progress") ? 1000 : 2500, fault);
}

/** Go to another page, which shows what has just happened. */
export function goTo(url, carried) {
  sessionStorage.carried = JSON.stringify(carried);
  location.assign(url);
}

export function show({ message, options, notice }) {
  if (message) tell(message, options);
  if (notice) document.querySelector("#notice").innerHTML = notice;
}
