// The grid's filters. Each entry of the browser's history has its own, so Back returns to what was shown.
const filters = document.getElementById("filters");
const menus = [...filters.querySelectorAll("select")];
const clips = [...document.querySelectorAll(".clip")];

// Case, accents, spacing and the shape of a quotation mark or a dash make no difference to a search.
function plain(text) {
  return text
    .replace(/[‘’‚‛ʼ′´`]/g, "'").replace(/[“”„‟«»″]/g, '"').replace(/[‐-―−]/g, "-")
    .normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f\p{Cf}]/gu, "").normalize("NFC")
    .replace(/\s+/g, " ").trim();
}

const facets = new Map(clips.map((clip) => {
  const facet = JSON.parse(clip.dataset.facets);
  const labels = facet.label.map((id, at) => ({ id, words: plain(id), evidence: facet.evidence[at] }));
  return [clip, { ...facet, labels, words: facet.words.map(plain), names: facet.names.map(plain) }];
}));

for (const menu of menus) {
  const offered = clips.map((clip) => facets.get(clip)[menu.name]);
  const values = [...new Set(offered.flat().filter(Boolean))].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  menu.append(...values.map((value) => new Option(value, value)));
  // A menu is of use only if some choice in it leaves a clip out.
  menu.hidden = values.every((value) => offered.every((own) => own.includes(value)));
}

const chosenFilters = () => Object.fromEntries(new FormData(filters));

function fits(facet, chosen, query) {
  const has = (text) => text.includes(query);
  const inWords = facet.words.some(has), searched = facet.labels.filter((label) => has(label.words));
  if (!inWords && !searched.length && !facet.names.some(has)) return false;
  if (["voice", "language", "finding"].some((name) => chosen[name] && !facet[name].includes(chosen[name]))) return false;
  if (!chosen.label && !chosen.evidence) return true;
  // Evidence belongs to one label: the one in the menu, or else one that the search found, or else any.
  const meant = chosen.label
    ? facet.labels.filter((label) => label.id === chosen.label)
    : !inWords && searched.length ? searched : facet.labels;
  return meant.some((label) => !chosen.evidence || label.evidence === chosen.evidence);
}

function applyFilters() {
  const chosen = chosenFilters(), query = plain(chosen.words);
  const matching = new Set(clips.filter((clip) => fits(facets.get(clip), chosen, query)));
  // A match keeps its reference beside it, or there would be nothing to compare it with.
  const references = new Set([...matching].map((clip) => clip.dataset.reference));
  for (const clip of clips) {
    clip.hidden = !matching.has(clip) && !references.has(clip.id);
    clip.classList.toggle("beside", !clip.hidden && !matching.has(clip));
    if (clip.hidden) clip.querySelector("audio")?.pause();
  }
  for (const row of document.querySelectorAll(".script")) row.hidden = !row.querySelector(".clip:not([hidden])");
  document.getElementById("shown").textContent = `${matching.size} of ${clips.length} match`;
  document.getElementById("no-match").hidden = matching.size > 0;
  document.getElementById("clear").hidden = !Object.values(chosen).some(Boolean);
  try {
    history.replaceState({ filters: chosen }, "");
  } catch (error) {
    if (error.name !== "SecurityError") throw error; // Safari limits how often a page may do this.
  }
}

function setFilters(chosen) {
  for (const field of [filters.elements.words, ...menus]) field.value = chosen[field.name] ?? "";
  // The page may have been written again since, without that choice.
  for (const menu of menus) if (menu.selectedIndex < 0 || menu.hidden) menu.value = "";
  applyFilters();
}

filters.oninput = applyFilters;
filters.onsubmit = (event) => event.preventDefault();
document.getElementById("clear").onclick = () => {
  setFilters({});
  filters.focus({ preventScroll: true });
};
addEventListener("popstate", () => history.state && setFilters(history.state.filters));

