const STOPPED = "The arena has stopped. Run the command again to go on.";
// A long reply need not be heard to its end.
const ENOUGH_S = 10;
// The second half of a double click or press must not land on the next trial.
const SETTLE_MS = 700;
const KEYS = { 1: "vote-a", 2: "vote-b", 0: "vote-tie", a: "play-a", b: "play-b", p: "replay", s: "skip" };
let listener = "", token = null, settled = false, queue = [];

function report(message, { retry = false } = {}) {
  $("message").textContent = message;
  $("error").hidden = !message;
  $("retry").hidden = !retry;
}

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
  for (const button of $("choices").children) button.disabled = !settled || unheard.length > 0;
  $("skip").disabled = !settled;
}

function clear() {
  pauseAll();
  for (const audio of document.querySelectorAll("audio")) URL.revokeObjectURL(audio.src);
  for (const id of ["prompt", "replies"]) $(id).replaceChildren();
  [token, settled, queue] = [null, false, []];
  for (const id of ["trial", "finished", "skip", "replay"]) $(id).hidden = true;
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
  update();
  setTimeout(() => {
    settled ||= token === trial.token;
    update();
  }, SETTLE_MS);
  playAll();
}

async function advance() {
  const { done, total, skipped, trial } = await (await request("/next", { listener })).json();
  const sounds = trial ? [...trial.prompt, ...trial.replies].filter(({ audio }) => audio !== null) : [];
  const blobs = await Promise.all(sounds.map(async ({ audio }) => (await request(`/audio/${trial.token}/${audio}`)).blob()));
  sessionStorage.setItem("listener", listener);
  clear();
  $("welcome").hidden = true;
  $("actions").hidden = $("standing").hidden = $("progress").hidden = false;
  $("who").textContent = listener;
  $("count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} voted`;
  $("progress").value = total ? done / total : 0;
  $("finished").hidden = Boolean(trial);
  $("unskip").parentNode.hidden = !skipped;
  $("unskip").textContent = `Go back to the ${skipped.toLocaleString("en")} that you skipped`;
  if (trial) show(trial, blobs);
  $(trial ? "question" : "thanks").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// What came before is done with, whether or not the next trial loads.
async function moveOn(outcome = "") {
  await advance().catch((error) => {
    clear();
    report(`${outcome} The next replies could not be loaded. ${error.message}`, { retry: true });
  });
}

for (const button of $("choices").children) {
  button.onclick = () => act(async () => {
    const response = await request("/vote", { token, choice: button.value }).catch((error) => {
      throw new Error(`Your vote was not saved. ${error.message}`);
    });
    const { saved } = await response.json();
    const outcome = saved ? "Your vote was saved." : "You had already answered those replies, so that vote was not counted.";
    if (!saved) report(outcome);
    await moveOn(outcome);
  });
}
$("skip").onclick = () => act(() => request("/skip", { token }).then(() => moveOn()));
$("unskip").onclick = (event) => event.detail < 2 && act(() => request("/unskip", { listener }).then(() => moveOn()));
$("retry").onclick = () => act(moveOn);
$("replay").onclick = playAll;
$("leave").onclick = (event) => {
  // After the last vote, this may lie under the second half of a double click.
  if (event.detail > 1) return;
  sessionStorage.removeItem("listener");
  location.reload();
};
$("welcome").onsubmit = (event) => {
  event.preventDefault();
  listener = $("name").value;
  act(advance);
};

addEventListener("keydown", (event) => {
  if (!token || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = $(KEYS[event.key.toLowerCase()]);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});

listener = sessionStorage.getItem("listener") ?? "";
if (listener) act(advance);
