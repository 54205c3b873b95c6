// Ticked rows are kept for the tab, over pages, filters and redraws.
import { filled, on } from "./page.js";

const held = () => new Set(JSON.parse(sessionStorage.ticks ?? "[]"));

function showTicks(ticks = held()) {
  sessionStorage.ticks = JSON.stringify([...ticks]);
  for (const box of document.querySelectorAll("[data-tick]")) box.checked = ticks.has(box.value);
  const count = document.querySelector("#ticked strong");
  if (!count) return;
  count.parentElement.hidden = !ticks.size;
  count.textContent = filled(count.dataset.text, { count: ticks.size });
  // Ticks stand in place of the filter, which may have changed since they were made.
  const query = new URLSearchParams([...ticks].map((number) => ["number", number]));
  for (const link of document.querySelectorAll("[data-ticked]")) {
    link.dataset.ticked ||= link.href;
    link.href = ticks.size ? `${link.pathname}?${query}` : link.dataset.ticked;
  }
}

on("change", "[data-tick]", (box) => {
  const ticks = held();
  ticks[box.checked ? "add" : "delete"](box.value);
  showTicks(ticks);
});

on("click", "[data-unticks]", () => showTicks(new Set()));
on("gleanery:body", "[data-ticks]", (_, { detail: body }) => (body.numbers = [...held()]));
document.addEventListener("gleanery:drawn", () => showTicks());
addEventListener("pageshow", () => showTicks());
showTicks();
