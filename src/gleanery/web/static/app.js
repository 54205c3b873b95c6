// Forms marked data-api are sent to the JSON API, and the server then redraws the page.
import { drawCharts } from "./charts.js";

const toast = document.querySelector("#toast");
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

function tell(message, isError = false) {
  toast.textContent = message;
  toast.className = isError ? "error" : "";
  clearTimeout(tell.timer);
  if (!isError) tell.timer = setTimeout(() => (toast.textContent = ""), 4000);
}

async function ask(url, options) {
  const answer = await fetch(url, options).catch(() => {
    throw new Error(document.documentElement.dataset.offline);
  });
  if (answer.ok) return answer;
  const { detail, code } = await answer.json().catch(() => ({}));
  const isTooLarge = answer.status === 413 && (!detail || code === "web.too_large");
  throw new Error(isTooLarge ? document.documentElement.dataset.tooLarge : (detail ?? answer.statusText));
}

async function whileBusy(element, work) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  tell("");
  await work().catch((error) => tell(error.message, true));
  element.ariaBusy = null;
}

async function redraw(ids) {
  const html = await (await ask(location.href)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement.id;
  // When a run ends, the rest of the page is out of date too.
  for (const id of ids.every((id) => fresh.querySelector(`#${id}[data-live]`)) ? ids : ["main"]) {
    const [before, after] = [document.getElementById(id), fresh.getElementById(id)];
    if (id === "main" || before.innerHTML !== after.innerHTML) before.replaceWith(after);
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
  await drawCharts();
}

function setCookie(name, value) {
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=lax`;
}

// A first like needs a profile to go to, so the browser gets a name, which its user can change.
function guest() {
  const name = `guest-${Math.random().toString(36).slice(2, 7)}`;
  setCookie("gleanery-user", name);
  return name;
}

function valueOf(field) {
  const separator = "list" in field.dataset ? /[,，、;；]/ : "lines" in field.dataset && /\n/;
  if (separator) return field.value.split(separator).map((part) => part.trim()).filter(Boolean);
  return field.type === "number" ? field.valueAsNumber : field.value;
}

function bodyOf(form) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  const columns = [...form.querySelectorAll("[data-column]")]
    .map((field) => [field.dataset.column, field.disabled ? "" : field.value])
    .filter(([before, after]) => before !== after);
  if (columns.length) body.columns = Object.fromEntries(columns);
  for (const field of form.querySelectorAll("[name]")) {
    if (field.type === "checkbox" && !field.hasAttribute("value")) body[field.name] = field.checked;
    else if (field.checked === false && ["checkbox", "radio"].includes(field.type)) continue;
    else if (field.value === "" || ("ifEdited" in field.dataset && !columns.length)) continue;
    else if (field.type === "checkbox" || Array.isArray(body[field.name]))
      body[field.name] = [...(body[field.name] ?? []), valueOf(field)];
    else body[field.name] = valueOf(field);
  }
  return JSON.stringify(body);
}

async function send(form) {
  const [method, url] = form.dataset.api.replace("{user}", guest).split(" ");
  const content =
    "upload" in form.dataset
      ? { body: new FormData(form) }
      : { body: bodyOf(form), headers: { "Content-Type": "application/json" } };
  const result = (await (await ask(url, { method, ...content })).json()) ?? {};
  const collection = result.collection ?? Object.keys(result.collections ?? {})[0];
  const remarks = (result.remarks ?? []).map(
    ({ file, line, message }) => `${file.split(/[\\/]/).pop()}${line ? `:${line}` : ""} ${message}`,
  );
  const { then = "", done = "" } = form.dataset;
  if (then && (collection || !then.includes("{"))) {
    sessionStorage.remarks = remarks.slice(0, 20).join("\n");
    return location.assign(then.replace("{collection}", encodeURIComponent(collection)));
  }
  await redraw(["main"]);
  tell(remarks.slice(0, 20).join("\n") || done, remarks.length > 0);
}

on("submit", "form", (form, event) => {
  const { api, cookie, filter, confirm: question } = form.dataset;
  if (api === undefined && cookie === undefined && filter === undefined) {
    form.ariaBusy = "true";
    return;
  }
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  if (cookie) {
    setCookie(cookie, fields.get("value").trim());
    location.reload();
  } else if (api) {
    if (!question || confirm(question)) whileBusy(form, () => send(form));
  } else {
    const url = new URL(location);
    url.searchParams.append("where", [...fields.values()].join(""));
    url.searchParams.delete("offset");
    location.assign(url);
  }
});

on("change", "[data-submits]", (field) => field.form.requestSubmit());
on("change", "[data-keeps]", (box) => (box.nextElementSibling.disabled = !box.checked));
on("paste", "[data-paste-submits]", (field) => setTimeout(() => field.form.requestSubmit()));
on("click", "#toast", () => tell(""));

on("click", "[data-fills]", ({ form, dataset }) => {
  for (const [name, value] of Object.entries(JSON.parse(dataset.fills))) form.elements[name].value = value;
  form.elements[1].focus();
});

on("click", "[data-opened]", (link) => {
  const body = JSON.stringify({ record: Number(link.closest("[data-record]").dataset.record) });
  navigator.sendBeacon(link.dataset.opened, new Blob([body], { type: "application/json" }));
});

on("click", "[data-ticked]", (link) => {
  const url = new URL((link.dataset.ticked ||= link.href));
  for (const box of document.querySelectorAll("[name=numbers]:checked")) url.searchParams.append("number", box.value);
  link.href = url;
});

// Fetched rather than followed, so that a long export shows as busy and a failure is readable.
on("click", "[data-download]", (link, event) => {
  event.preventDefault();
  whileBusy(link, async () => {
    const answer = await ask(link.href);
    const download = decodeURIComponent(answer.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
});

addEventListener("pageshow", () => {
  for (const element of document.querySelectorAll("[aria-busy]")) element.ariaBusy = null;
});

async function stayLive() {
  const ids = [...document.querySelectorAll("[data-live]")].map((element) => element.id);
  // A part is not swapped under a finger, under the keyboard's focus or while it is sending.
  const isInUse = document.querySelector("[data-live] :is(:active, :focus-visible, [aria-busy])");
  if (ids.length && !document.hidden && !isInUse) await redraw(ids).catch((error) => tell(error.message, true));
  setTimeout(stayLive, 1000);
}

if (sessionStorage.remarks) tell(sessionStorage.remarks, true);
sessionStorage.remarks = "";
setTimeout(stayLive, 500);
drawCharts();
