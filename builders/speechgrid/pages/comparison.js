const filters = document.getElementById("filters"), plotted = document.querySelector("#plotted select");
const rows = [...document.querySelectorAll(".row")];

for (const player of document.querySelectorAll(".player")) connect(player);

function applyMenus() {
  const { config, disagree } = filters.elements;
  for (const row of rows) {
    row.hidden = (config.value && row.dataset.config !== config.value) || (disagree.checked && !("disagree" in row.dataset));
    if (row.hidden && row.querySelector(".playing")) pauseAll();
  }
  document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  document.querySelectorAll(".config").forEach((plots, at) => (plots.hidden = at !== plotted.selectedIndex));
}

addEventListener("input", applyMenus);
addEventListener("pageshow", applyMenus);
filters.onsubmit = (event) => event.preventDefault();
applyMenus();

// Phones draw no scroll bar, so a table that is cut off has to say so.
for (const box of document.querySelectorAll(".scrolls")) {
  box.after(Object.assign(document.createElement("p"), { className: "sideways soft", textContent: "This table scrolls sideways →" }));
  new ResizeObserver(() => box.classList.toggle("cut", box.scrollWidth > box.clientWidth + 1)).observe(box);
}

// The keys act on the row that has the focus if it is in view, and otherwise on the first that is.
function currentRow() {
  const inView = (row) => row.getBoundingClientRect().bottom > 80 && row.getBoundingClientRect().top < innerHeight;
  return [document.activeElement.closest(".row"), ...rows].find((row) => row && inView(row));
}

function moveToRow(step) {
  const shown = rows.filter((row) => !row.hidden), row = currentRow();
  const next = row?.contains(document.activeElement) ? shown[shown.indexOf(row) + step] : (row ?? shown[0]);
  if (!next) return;
  pauseAll();
  (next.querySelector(".player") ?? next).focus({ preventScroll: true });
  next.scrollIntoView();
}

function playAlong(step) {
  const players = [...(currentRow()?.querySelectorAll(".player") ?? [])];
  const at = players.indexOf(document.activeElement), next = players[at < 0 ? 0 : at + step];
  if (!next) return;
  next.focus();
  play(next, { fromStart: true });
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select")) return;
  const key = event.key.toLowerCase();
  const rowStep = { j: 1, k: -1 }[key], playerStep = { arrowright: 1, arrowleft: -1 }[key];
  if (rowStep) moveToRow(rowStep);
  else if (playerStep && currentRow() && !event.target.closest(".scrolls")) playAlong(playerStep);
  else if (key === " " && !event.target.closest("button, input, summary") && document.querySelector(".playing")) pauseAll();
  else return;
  event.preventDefault();
});
