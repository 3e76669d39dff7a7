const STOPPED = "The review has stopped, so that was not saved. Run the command again to go on.";
const ROLES = ["usual", "clip"];
let listener = "", current = null, previous = null, leadsIntoClip = false;

function report(message) {
  $("error").textContent = message;
  $("error").hidden = !message;
}

function setHeard(heard) {
  for (const button of $("choices").children) button.disabled = !heard;
  const task = current?.compared ? "Judge the second against the first." : "Choose what fits best.";
  $("hint").textContent = heard ? task : "Listen to the end first.";
}

function play(role) {
  leadsIntoClip = false;
  const audio = $(role), wasPlaying = !audio.paused;
  for (const other of ROLES) $(other).pause();
  if (wasPlaying) return;
  audio.currentTime = 0;
  audio.play().catch((error) => {
    if (error.name === "NotSupportedError") report("This clip could not be played. Skip it.");
  });
}

function choiceButton({ name, definition }, key, choice) {
  const button = $("choice").content.firstElementChild.cloneNode(true);
  button.dataset.key = button.querySelector("kbd").textContent = key;
  button.querySelector("bdi").textContent = name;
  button.querySelector("small").textContent = definition;
  button.onclick = () => act(async () => {
    await request("/answer", { token: current.token, choice });
    previous = current;
    await advance();
  });
  return button;
}

async function show(trial, alreadyHeard = false) {
  const roles = !trial ? [] : trial.compared ? ROLES : ["clip"];
  const blobs = await Promise.all(roles.map(async (role) => (await request(`/audio/${trial.token}/${role}`)).blob()));
  current = trial;
  $("welcome").hidden = true;
  $("actions").hidden = $("standing").hidden = $("progress").hidden = false;
  $("trial").hidden = $("skip").hidden = !trial;
  $("finished").hidden = Boolean(trial);
  $("back").disabled = !previous || previous === trial;
  for (const role of ROLES) {
    $(role).pause();
    URL.revokeObjectURL($(role).src);
    if (roles.includes(role)) $(role).src = URL.createObjectURL(blobs[roles.indexOf(role)]);
    $(`play-${role}`).hidden = !roles.includes(role);
  }
  if (!trial) return;
  $("question").textContent = trial.question;
  $("choices").replaceChildren(
    ...trial.choices.map((choice, index) => choiceButton(choice, index + 1, index)),
    choiceButton({ name: "none of these", definition: "" }, 0, null),
  );
  setHeard(alreadyHeard);
  $("question").focus({ preventScroll: true });
  scrollTo(0, 0);
  play(roles[0]);
  leadsIntoClip = trial.compared;
}

async function advance() {
  const { done, total, trial } = await (await request("/next", { listener })).json();
  await show(trial);
  $("who").textContent = listener;
  $("count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} answered`;
  $("progress").value = total ? done / total : 0;
}

for (const role of ROLES) {
  const audio = $(role), button = $(`play-${role}`);
  button.onclick = () => play(role);
  audio.onplay = audio.onpause = audio.onemptied = audio.ontimeupdate = () => {
    button.classList.toggle("playing", !audio.paused);
    button.querySelector("progress").value = audio.currentTime / audio.duration || 0;
  };
}
$("usual").onended = () => leadsIntoClip && play("clip");
$("clip").onended = () => setHeard(true);
$("back").onclick = () => act(() => show(previous, true));
$("skip").onclick = () => act(async () => {
  await request("/skip", { token: current.token });
  await advance();
});
$("welcome").onsubmit = (event) => {
  event.preventDefault();
  listener = $("name").value;
  act(advance);
};

addEventListener("keydown", (event) => {
  if (!$("welcome").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  // A focused button takes Space for itself.
  if (event.key === " " && event.target.closest("button")) return;
  const key = event.key.toLowerCase();
  const named = { " ": "play-clip", u: "play-usual", b: "back", s: "skip" }[key];
  const button = named ? $(named) : [...$("choices").children].find((choice) => choice.dataset.key === key);
  if (!button || button.closest("[hidden]")) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
