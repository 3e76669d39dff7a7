// Playing the grid's clips, by pointer and by key.
const navBottom = () => document.querySelector("nav").getBoundingClientRect().bottom;
const isPlayable = (clip) => !clip.hidden && clip.querySelector("audio");
let lastClip = null;

function isOnScreen(element) {
  const box = element.getBoundingClientRect();
  return box.height > 0 && box.bottom > navBottom() && box.top < innerHeight;
}

// Where the clear view begins for this clip: under the bar, and under its row's heading if that stays in view.
function viewTop(clip) {
  return navBottom() + (clip.closest(".script").querySelector(".pinned")?.offsetHeight ?? 0);
}

// With the start of its row if both fit, since that has the words and the reference.
function scrollToClip(clip) {
  const row = clip.closest(".script").getBoundingClientRect(), box = clip.getBoundingClientRect();
  const bothFit = box.bottom - row.top <= innerHeight - navBottom();
  scrollBy(0, bothFit ? row.top - navBottom() : box.top - viewTop(clip) - 4);
}

function focusClip(clip) {
  lastClip = clip;
  (clip.querySelector(".play") ?? clip).focus({ preventScroll: true });
}

function follow(clip, audio) {
  clip.querySelector(".playhead").style.left = `${(100 * audio.currentTime) / clip.dataset.span}%`;
  if (!audio.paused) requestAnimationFrame(() => follow(clip, audio));
}

const sounding = () => [...document.querySelectorAll("audio")].find((audio) => !audio.paused);

function play(clip, startS) {
  const audio = clip.querySelector("audio");
  sounding()?.pause();
  focusClip(clip);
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
    const box = plots.getBoundingClientRect(), share = (event.clientX - box.left) / box.width;
    // A clip may be shorter than its row's time axis, and there is nothing to play past its end.
    play(clip, share < clip.dataset.share ? share * clip.dataset.span : 0);
  };
}

function neighbour(clip, key) {
  const at = clips.indexOf(clip), before = clips.slice(0, at).filter(isPlayable), after = clips.slice(at + 1).filter(isPlayable);
  const elsewhere = (other) => other.parentNode !== clip.parentNode;
  if (key === "ArrowRight") return after[0];
  if (key === "ArrowLeft") return before.at(-1);
  if (key === "ArrowDown") return after.find(elsewhere);
  const above = before.findLast(elsewhere);
  return above && before.find((other) => other.parentNode === above.parentNode);
}

// The first clip whose play button can be seen, or else the first of which anything can.
function firstOnScreen() {
  const seen = clips.filter((clip) => isPlayable(clip) && isOnScreen(clip));
  return seen.find((clip) => clip.getBoundingClientRect().top >= viewTop(clip)) ?? seen[0];
}

function playInView(clip, startS) {
  const box = clip.getBoundingClientRect();
  if (box.top < viewTop(clip) || box.bottom > innerHeight) scrollToClip(clip);
  play(clip, startS);
}

// A control keeps the keys that work it, unless the reader has scrolled away from it.
function belongsToControl({ target, key }) {
  if (!isOnScreen(target)) return false;
  if (target.matches("select")) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  return key === " " && target.matches("button, summary");
}

// Whether the key was used. With no clip on the screen, the arrows and Space scroll as on any page.
function pressed(event) {
  const { key, target } = event, search = filters.elements.words;
  if (target === search) {
    if (key !== "Enter") return false;
    const first = clips.find((clip) => !clip.hidden && !clip.matches(".beside"));
    if (first) focusClip(first);
    if (first && !isOnScreen(first)) scrollToClip(first);
    return true;
  }
  if (key === "/") {
    search.focus();
    search.select();
    return true;
  }
  if (event.shiftKey || !(key === " " || key.startsWith("Arrow")) || belongsToControl(event)) return false;
  if (key === " " && event.repeat) return Boolean(sounding() ?? firstOnScreen());
  if (key === " " && sounding()) {
    sounding().pause();
    return true;
  }
  const current = [target.closest(".clip"), lastClip].find((clip) => clip && isOnScreen(clip));
  const next = !current ? firstOnScreen() : key === " " ? current : neighbour(current, key);
  if (next && isPlayable(next)) playInView(next, key === " " ? undefined : 0);
  return Boolean(next);
}

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && pressed(event)) event.preventDefault();
});

