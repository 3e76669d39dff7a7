const STOPPED = "The review has stopped. Run the command again to go on.";
const ROLES = ["usual", "clip"];
const KEYS = { " ": "play-clip", u: "play-usual", b: "back", escape: "cancel", s: "skip" };
// `previous` is the trial that was answered last, with the `choice` that was made.
let current = null, previous = null, unheard = new Set();

const isChanging = () => current !== null && current === previous;

showWaiting = () => {
  for (const button of $("choices").children) button.disabled = Boolean(resting) || unheard.size > 0;
  $("back").disabled = Boolean(resting) || !previous;
  $("skip").disabled = $("cancel").disabled = Boolean(resting);
  const hint = hintText();
  if ($("hint").textContent !== hint) $("hint").textContent = hint;
};

function hintText() {
  if (!current?.compared) return unheard.size ? "Listen to the end first." : "Choose what fits best.";
  if (unheard.size === 2) return "Listen to both to the end first.";
  if (unheard.size) return `Listen to the ${unheard.has("usual") ? "usual delivery" : "clip"} to the end too.`;
  return "Judge the second against the first.";
}

function choiceButton({ name, definition }, key, choice) {
  const button = $("choice").content.firstElementChild.cloneNode(true);
  button.dataset.key = button.querySelector("kbd").textContent = key;
  button.querySelector("bdi").textContent = name;
  button.querySelector("small").textContent = definition;
  if (isChanging() && choice === previous.choice) button.setAttribute("aria-current", true);
  else button.querySelector(".tag").remove();
  button.onclick = () => act(async () => {
    await save("Your answer", "/answer", { token: current.token, choice });
    previous = { ...current, choice };
    await moveOn("Your answer was saved.");
  });
  return button;
}

const rolesOf = (trial) => (!trial ? [] : trial.compared ? ROLES : ["clip"]);
const soundsOf = (trial) => Promise.all(rolesOf(trial).map((role) => request(`/audio/${trial.token}/${role}`)));

function clear() {
  pauseAll();
  current = null;
  for (const id of ["trial", "finished", "skip"]) $(id).hidden = true;
  $("back").hidden = false;
  rest();
}

function show(trial, sounds) {
  const roles = rolesOf(trial);
  current = trial;
  unheard = new Set(isChanging() ? [] : roles);
  for (const role of ROLES) {
    URL.revokeObjectURL($(role).src);
    if (roles.includes(role)) $(role).src = URL.createObjectURL(sounds[roles.indexOf(role)]);
    $(`play-${role}`).hidden = !roles.includes(role);
  }
  $("trial").hidden = false;
  $("changing").hidden = !isChanging();
  $("back").hidden = $("skip").hidden = isChanging();
  $("question").textContent = trial.question;
  $("choices").replaceChildren(
    ...trial.choices.map((choice, index) => choiceButton(choice, index + 1, index)),
    choiceButton({ name: "none of these", definition: "" }, 0, null),
  );
  markWaiting();
  $("question").focus({ preventScroll: true });
  scrollTo(0, 0);
  play($(`play-${roles[0]}`));
}

async function advance() {
  const next = await request("/next", { listener }), sounds = await soundsOf(next.trial);
  previous = next.previous;
  clear();
  showStanding(next.done, next.total, "answered");
  if (next.trial) return show(next.trial, sounds);
  $("finished").hidden = false;
  $("thanks").focus();
}

for (const role of ROLES) {
  const audio = $(role), other = ROLES.find((each) => each !== role);
  connect($(`play-${role}`));
  // A pause keeps its place, but a comparison starts each side from its beginning.
  audio.addEventListener("play", () => $(other).ended || ($(other).currentTime = 0));
  audio.onerror = () => rolesOf(current).includes(role) && report("This clip could not be played. Skip it.");
  audio.onended = () => {
    if (!current || !audio.ended) return;
    unheard.delete(role);
    showWaiting();
    const isClipDue = unheard.has("clip") || !$("clip").played.length;
    if (role === "usual" && isClipDue) play($("play-clip"));
  };
}
$("back").onclick = () => act(async () => {
  const sounds = await soundsOf(previous);
  clear();
  show(previous, sounds);
});
$("cancel").onclick = () => act(() => moveOn("Your answer stays as it was."));
$("skip").onclick = () => act(() => request("/skip", { token: current.token }).then(() => moveOn()));

shortcuts((key) => $(KEYS[key]) ?? [...$("choices").children].find((choice) => choice.dataset.key === key));
resume();
