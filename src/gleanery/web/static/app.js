// Forms marked data-api are sent to the JSON API, and the server then redraws the page.
import { ask, curlIn, filled, goTo, on, redraw, show, stayLive, tell, whileBusy, words } from "./page.js";
import "./uploads.js";

function setCookie(name, value) {
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=lax`;
}

// A first like needs a profile to go to, so the browser gets a name, which its user can change.
function userName() {
  const held = document.cookie.match(/(?:^|; )gleanery-user=([^;]+)/)?.[1];
  const name = held ?? `guest-${Math.random().toString(36).slice(2, 7)}`;
  if (!held) setCookie("gleanery-user", name);
  return name;
}

function valueOf(field) {
  const separator = "list" in field.dataset ? /[,，、;；]/ : "lines" in field.dataset && /\n/;
  if (separator) return field.value.split(separator).map((part) => part.trim()).filter(Boolean);
  return field.type === "number" ? field.valueAsNumber : field.value;
}

function bodyOf(form) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  const add = (name, value) => (body[name] = [...(body[name] ?? []), value]);
  for (const field of [...form.elements].filter((one) => one.name)) {
    if (field.type === "checkbox" && !field.hasAttribute("value")) body[field.name] = field.checked;
    else if (field.checked === false && ["checkbox", "radio"].includes(field.type)) {
      if (field.dataset.unticked) add(field.dataset.unticked, field.value);
    } else if (field.value === "") continue;
    else if (field.type === "checkbox" || Array.isArray(body[field.name])) add(field.name, valueOf(field));
    else body[field.name] = valueOf(field);
  }
  form.dispatchEvent(new CustomEvent("gleanery:body", { detail: body, bubbles: true }));
  return body;
}

async function call(line, body) {
  const [method, url] = line.replace("{user}", userName).split(" ");
  const headers = { "Content-Type": "application/json" };
  return (await (await ask(url, { method, headers, body: JSON.stringify(body) })).json()) ?? {};
}

async function send(form) {
  const { api, cookie, then = "", done = "", undo } = form.dataset;
  const body = bodyOf(form);
  const result = await call(api, body);
  if (cookie) setCookie(cookie, body.name.trim());
  const said = { message: filled(done, result), options: { undo } };
  if (then) return goTo(then.replace(/\{(collection|name)\}/, (_, key) => encodeURIComponent(result[key])), said);
  await redraw(form);
  show(said);
  // The button has gone with its row. From here, Tab reaches Undo.
  if (undo) document.querySelector("#toast").focus({ preventScroll: true });
}

// After an action the next row slides under the pointer, and must not take the second of two clicks.
const SETTLING = 700;
let last = { until: 0 };

function isRepeat(button, { clientX: x, clientY: y, detail: isPointer }) {
  const isInPlace = isPointer && Math.hypot(x - last.x, y - last.y) < 8;
  const isAlike = button.form?.dataset.undo && button.textContent === last.label;
  return performance.now() < last.until && (isAlike || (isInPlace && !button.closest("#toast")));
}

on("click", "main :is(button, a), #toast button", (button, event) => {
  if (isRepeat(button, event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    document.querySelector("#toast:has([data-undoes])")?.focus({ preventScroll: true });
  } else last = { x: event.clientX, y: event.clientY, label: button.textContent, until: 0 };
});

async function act(form) {
  if (form.ariaBusy) return;
  const click = form.matches(":has([name])") ? {} : last;
  click.until = Infinity;
  await whileBusy(form, () => send(form));
  click.until = performance.now() + SETTLING;
}

// A cURL command's cookies must not get into a URL, which the browser's history keeps.
on("submit", "form[action='/add']", (form, event) => {
  const login = curlIn(form.elements.url);
  if (!login) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  whileBusy(form, async () => location.assign(`/add?draft=${(await call("POST /api/drafts", { login })).id}`));
});

on("submit", "form:not([data-upload])", (form, event) => {
  const { api, cookie, filter, confirm: question } = form.dataset;
  if (api === undefined && cookie === undefined && filter === undefined) {
    form.ariaBusy = "true";
    return;
  }
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  if (api) {
    if (!question || confirm(question)) act(form);
  } else if (cookie) {
    setCookie(cookie, fields.get("name").trim());
    location.reload();
  } else {
    const url = new URL(location);
    url.searchParams.append("where", [...fields.values()].join(""));
    url.searchParams.delete("offset");
    location.assign(url);
  }
});

on("click", "[data-undoes]", (button) => {
  const [line, body] = JSON.parse(button.dataset.undoes);
  whileBusy(document.querySelector("#main"), async () => {
    await call(line, body);
    await redraw(button);
    tell(words.undone);
    document.querySelector("#main").focus({ preventScroll: true });
  });
});

on("click", "[data-closes]", (button) => button.closest("#toast, #notice").replaceChildren());
on("paste", "[data-paste-submits]", (field) => setTimeout(() => field.form.requestSubmit()));

on("change", "[data-submits]", (field) => {
  if (!field.form.dataset.api) sessionStorage.focus = [...document.querySelectorAll("[data-submits]")].indexOf(field);
  field.form.requestSubmit();
});

on("click", "[data-opened]", (link) => {
  const body = JSON.stringify({ record: Number(link.closest("[data-record]").dataset.record) });
  navigator.sendBeacon(link.dataset.opened, new Blob([body], { type: "application/json" }));
});

// Fetched rather than followed, so that a long export shows as busy and a failure is readable.
on("click", "[data-download]", (link, event) => {
  event.preventDefault();
  whileBusy(link, async () => {
    const url = new URL(link.href);
    link.dispatchEvent(new CustomEvent("gleanery:download", { detail: url, bubbles: true }));
    const answer = await ask(url);
    const download = decodeURIComponent(answer.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const said = JSON.parse(answer.headers.get("Gleanery-Notes") ?? "[]");
    tell(said.join("\n"), { lasts: said.length > 1 });
  });
});

on("gleanery:download", "[data-chosen-columns]", (_, { detail: url }) => {
  const ticked = [...document.querySelectorAll("#export-columns :checked")];
  if (!ticked.length) url.searchParams.append("columns", ""); // The server says what is wrong.
  if (ticked.length < document.querySelectorAll("#export-columns input").length)
    for (const box of ticked) url.searchParams.append("columns", box.value);
});

on("gleanery:body", "[data-api$='/runs']", (_, { detail: body }) => {
  body.cluster = document.querySelector("#on-nodes")?.checked;
});

addEventListener("pageshow", ({ persisted }) => {
  for (const element of document.querySelectorAll("[aria-busy]")) element.ariaBusy = null;
  // After Back, the browser refills controls with the choice that led away from this page.
  for (const form of document.querySelectorAll("form[autocomplete=off]")) form.reset();
  if (persisted && document.querySelector("[data-live], [data-undo], .hit")) redraw(document.body);
});

show(JSON.parse(sessionStorage.carried || "{}"));
document.querySelectorAll("[data-submits]")[sessionStorage.focus]?.focus();
sessionStorage.carried = sessionStorage.focus = "";
setTimeout(stayLive, 500);
