const filters = document.getElementById("filters");
const menus = [...filters.querySelectorAll("select")];
const clips = [...document.querySelectorAll(".clip")];
const facets = new Map(clips.map((clip) => [clip, JSON.parse(clip.dataset.facets)]));

for (const menu of menus) {
  const values = new Set(clips.flatMap((clip) => facets.get(clip)[menu.name]).filter(Boolean));
  menu.append(...[...values].sort().map((value) => new Option(value, value)));
  menu.hidden = values.size < (menu.name === "finding" ? 1 : 2);
}

function applyFilters() {
  const query = filters.elements.words.value.trim().toLowerCase();
  const fits = (facet) =>
    facet.words.join("\n").toLowerCase().includes(query) &&
    menus.every((menu) => !menu.value || facet[menu.name].includes(menu.value));
  const matching = new Set(clips.filter((clip) => fits(facets.get(clip))));
  // A match keeps its reference beside it, or there would be nothing to compare it with.
  const references = new Set([...matching].map((clip) => clip.dataset.reference));
  for (const clip of clips) clip.hidden = !matching.has(clip) && !references.has(clip.id);
  for (const row of document.querySelectorAll(".script")) row.hidden = !row.querySelector(".clip:not([hidden])");
  document.getElementById("shown").textContent = `${matching.size} of ${clips.length} match`;
  document.getElementById("no-match").hidden = matching.size > 0;
}

function follow(clip, audio) {
  clip.querySelector(".playhead").style.left = `${(100 * audio.currentTime) / clip.dataset.span}%`;
  if (!audio.paused) requestAnimationFrame(() => follow(clip, audio));
}

function play(clip, startS) {
  const audio = clip.querySelector("audio");
  for (const other of document.querySelectorAll("audio")) if (other !== audio && !other.paused) other.pause();
  if (startS !== undefined) audio.currentTime = startS;
  // Moving on before a clip has started aborts it, which is no fault.
  audio.play().catch((error) => { if (error.name !== "AbortError") throw error; });
}

for (const clip of clips.filter((each) => each.querySelector("audio"))) {
  const audio = clip.querySelector("audio"), button = clip.querySelector(".play"), plots = clip.querySelector(".plots");
  audio.onplay = audio.onpause = () => {
    clip.classList.toggle("playing", !audio.paused);
    button.setAttribute("aria-pressed", !audio.paused);
    follow(clip, audio);
  };
  button.onclick = () => (audio.paused ? play(clip) : audio.pause());
  plots.onclick = (event) => {
    const box = plots.getBoundingClientRect();
    button.focus({ preventScroll: true });
    play(clip, ((event.clientX - box.left) / box.width) * clip.dataset.span);
  };
}

function neighbour(clip, key) {
  const playable = clips.filter((each) => !each.hidden && each.querySelector("audio"));
  const at = playable.indexOf(clip), elsewhere = (other) => other.parentNode !== clip.parentNode;
  if (key === "ArrowRight") return playable[at + 1];
  if (key === "ArrowLeft") return playable[at - 1];
  if (key === "ArrowDown") return playable.slice(at).find(elsewhere);
  const above = key === "ArrowUp" && playable.slice(0, at).findLast(elsewhere);
  return above && playable.find((other) => other.parentNode === above.parentNode);
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select")) return;
  const clip = event.target.closest(".clip");
  const next = clip && neighbour(clip, event.key);
  if (event.key === "/") {
    filters.elements.words.focus();
  } else if (next) {
    next.querySelector(".play").focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest" });
    play(next, 0);
  } else return;
  event.preventDefault();
});

// A finding's link must reach its clip even when the filters hide it.
document.getElementById("findings").onclick = (event) => {
  const link = event.target.closest("a");
  if (link && document.getElementById(link.hash.slice(1)).hidden) {
    filters.reset();
    applyFilters();
  }
};
const card = document.getElementById("card-text"), unfold = document.getElementById("unfold");
if (card) {
  unfold.onclick = () => {
    card.classList.remove("folded");
    unfold.hidden = true;
  };
  if (card.scrollHeight <= card.clientHeight) unfold.click();
}

filters.oninput = applyFilters;
filters.onsubmit = (event) => event.preventDefault();
applyFilters();
