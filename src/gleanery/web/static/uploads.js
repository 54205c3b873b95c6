// Files and folders, dropped anywhere on a page that has a form marked data-upload, or chosen in it.
import { ask, filled, goTo, on, redraw, show, tell, whileBusy, words } from "./page.js";

const MOST_FILES = 1000; // The server's limit for one request.
const zone = () => document.querySelector("form[data-upload]");
let picked = [];

async function filesOf(entry) {
  if (entry.isFile) return [[await new Promise((done, fail) => entry.file(done, fail)), entry.fullPath]];
  const [reader, found] = [entry.createReader(), []];
  // Each call gives only some of a folder's entries.
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; )
    for (const child of some) found.push(...(await filesOf(child)));
  return found;
}

/** One file is imported at once. For several, the form asks where they are to go. */
function pick(form, files) {
  if (files.length > MOST_FILES) return tell(filled(words.tooManyFiles, { most: MOST_FILES }), { isError: true });
  if (!files.length) return tell(words.noFiles, { isError: true });
  picked = files;
  const { asks } = form.dataset;
  const previews = asks === "always" || form.querySelector("[data-previews]:checked");
  if (!previews && !(asks === "several" && files.length > 1)) return upload(form, false);
  showPicked();
  (form.elements.name ?? form.querySelector(".picked button")).focus();
  if (previews) upload(form, true);
}

function showPicked() {
  const form = zone();
  if (!form?.querySelector(".picked")) return;
  const names = picked.map(([, path]) => path.replace(/^\//, ""));
  const panel = form.querySelector(".picked");
  panel.hidden = !picked.length;
  panel.querySelector("p").textContent = filled(words.picked, {
    count: names.length,
    names: names.slice(0, 8).join(", ") + (names[8] ? " …" : ""),
  });
  form.querySelector(".outcome").replaceChildren();
  if (picked.length) for (const one of [form.closest("details"), form.querySelector("details")]) if (one) one.open = true;
}

function upload(form, isPreview) {
  return whileBusy(form, async () => {
    const body = new FormData(form);
    body.set("dry_run", isPreview);
    for (const [file, path] of picked) body.append("files", file, path);
    const answer = await ask(form.dataset.upload, { method: "POST", body });
    const notice = await answer.text();
    if (isPreview) return (form.querySelector(".outcome").innerHTML = notice);
    picked = [];
    const onward = "follows" in form.dataset && answer.headers.get("Gleanery-Location");
    if (onward) return goTo(onward, { notice });
    await redraw(form);
    show({ notice });
    document.querySelector("#notice").focus();
  });
}

on("change", "[data-upload] [type=file]", (input) => {
  pick(input.form, [...input.files].map((file) => [file, file.webkitRelativePath || file.name]));
  input.value = ""; // Or choosing the same file again, once it is edited, would do nothing.
});

on("click", "[data-folder]", ({ form }) => {
  const input = form.querySelector("[type=file]");
  input.webkitdirectory = true;
  input.click();
});
on("cancel", "[type=file]", (input) => (input.webkitdirectory = false));
on("change", "[type=file]", (input) => (input.webkitdirectory = false));

on("submit", "[data-upload]", (form, event) => {
  event.preventDefault();
  if (picked.length) upload(form, event.submitter?.value === "preview");
});

on("click", "[data-unpicks]", () => {
  picked = [];
  showPicked();
});

// Left to itself, the browser would open the file in place of the page.
for (const type of ["dragover", "drop"])
  addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type !== "drop") return;
    if (!zone()) return tell(words.noDropHere, { isError: true });
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesOf(entry) : [[file, file.name]];
    });
    await Promise.all(found).then(
      (files) => pick(zone(), files.flat()),
      (error) => tell(error.message, { isError: true }),
    );
  });

document.addEventListener("gleanery:drawn", () => picked.length && zone()?.querySelector(".picked[hidden]") && showPicked());
