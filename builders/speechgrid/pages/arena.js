const STOPPED = "The arena has stopped. Run the command again to go on.";
// A long reply need not be heard to its end.
const ENOUGH_S = 10;
const KEYS = { 1: "vote-a", 2: "vote-b", 0: "vote-tie", a: "play-a", b: "play-b", p: "replay", s: "skip" };
let token = null, queue = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const said = (text) => element("p", { className: "said", dir: "auto" }, text);

function player(blob, name, id) {
  const both = $("player").content.cloneNode(true), [button, audio] = both.children;
  button.setAttribute("aria-label", `Play ${name}`);
  if (id) button.id = id;
  audio.src = URL.createObjectURL(blob);
  connect(button);
  button.addEventListener("click", () => (queue = []));
  audio.addEventListener("timeupdate", update);
  audio.onended = () => queue.length && play(queue.shift(), { fromStart: true });
  audio.onerror = () => audio.isConnected && report("This could not be played. Skip it.");
  return both;
}

function playAll() {
  queue = [...$("trial").querySelectorAll(".player")];
  if (queue.length) play(queue.shift(), { fromStart: true });
}

function isHeard(audio) {
  return audio.played.length > 0 && audio.played.end(0) >= Math.min(ENOUGH_S, audio.duration - 0.05);
}

function update() {
  const unheard = [...$("replies").querySelectorAll("audio")].filter((audio) => !isHeard(audio));
  const names = unheard.map((audio) => audio.parentNode.dataset.side).join(" and ");
  const hint = names ? `Listen to ${names} first.` : "Vote for the better reply, or a tie.";
  if ($("hint").textContent !== hint) $("hint").textContent = hint;
  for (const button of $("choices").children) button.disabled = Boolean(resting) || unheard.length > 0;
  $("skip").disabled = Boolean(resting);
}

showWaiting = update;

function clear() {
  pauseAll();
  for (const audio of document.querySelectorAll("audio")) URL.revokeObjectURL(audio.src);
  for (const id of ["prompt", "replies"]) $(id).replaceChildren();
  [token, queue] = [null, []];
  for (const id of ["trial", "finished", "skip", "replay"]) $(id).hidden = true;
  rest();
}

function show(trial, blobs) {
  for (const { caption, text, audio, picture } of trial.prompt) {
    const image = picture && element("img", { src: picture, alt: "The picture that came with the prompt" });
    const sound = audio !== null && player(blobs[audio], caption.toLowerCase());
    $("prompt").append(element("dt", {}, caption), element("dd", {}, sound, text && said(text), image));
  }
  trial.replies.forEach(({ audio, text }, at) => {
    const side = "AB"[at], spoken = audio !== null;
    const heading = element("h2", {}, `Reply ${side}`, spoken && element("kbd", { className: "keys" }, side));
    const written = text ? said(text) : element("p", { className: "soft" }, "This reply is empty.");
    const content = spoken ? player(blobs[audio], `reply ${side}`, `play-${side.toLowerCase()}`) : written;
    const reply = element("div", { className: "reply" }, heading, content);
    reply.dataset.side = side;
    $("replies").append(reply);
  });
  token = trial.token;
  $("trial").hidden = $("skip").hidden = false;
  $("replay").hidden = !blobs.length;
  markWaiting();
  playAll();
}

async function advance() {
  const { done, total, skipped, trial } = await request("/next", { listener });
  const sounds = trial ? [...trial.prompt, ...trial.replies].filter(({ audio }) => audio !== null) : [];
  const blobs = await Promise.all(sounds.map(({ audio }) => request(`/audio/${trial.token}/${audio}`)));
  clear();
  showStanding(done, total, "voted");
  $("finished").hidden = Boolean(trial);
  $("unskip").parentNode.hidden = !skipped;
  $("unskip").textContent = `Go back to the ${skipped.toLocaleString("en")} that you skipped`;
  if (trial) show(trial, blobs);
  $(trial ? "question" : "thanks").focus({ preventScroll: true });
  scrollTo(0, 0);
}

for (const button of $("choices").children) {
  button.onclick = () => act(async () => {
    const { saved } = await save("Your vote", "/vote", { token, choice: button.value });
    const outcome = saved ? "Your vote was saved." : "You had already answered those replies, so that vote was not counted.";
    if (!saved) report(outcome);
    await moveOn(outcome);
  });
}
$("skip").onclick = () => act(() => request("/skip", { token }).then(() => moveOn()));
$("unskip").onclick = () => act(() => request("/unskip", { listener }).then(() => moveOn()));
$("replay").onclick = playAll;

shortcuts((key) => token && $(KEYS[key]));
resume();
