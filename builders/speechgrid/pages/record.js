const STOPPED = "The command has stopped. Your earlier takes are saved: run it again to go on.";
const PROCESSING = { autoGainControl: "gain control", noiseSuppression: "noise suppression", echoCancellation: "echo cancellation" };
const METER_RANGE_DB = 60;
// This much is left out at each end of a take, because the press of a key or a button can be heard there.
const PRESS_S = 0.15;
const BUTTONS = {
  ready: ["record", "skip", "change"],
  recording: ["record"],
  review: ["play", "redo", "keep"],
  finished: ["again", "change"],
};
let state = "", line = null, take = null, microphone = null, blocks = [], level = 0;

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function say(id, message) {
  $(id).textContent = message;
  $(id).hidden = !message;
}

showWaiting = refresh;

function refresh() {
  const canKeep = take && !take.awaits_words && !take.faults.some((fault) => fault.fatal);
  const isClean = canKeep && !take.faults.length;
  $("keep").setAttribute("aria-disabled", isWaiting() || !canKeep);
  $("keep").classList.toggle("primary", Boolean(isClean));
  $("redo").classList.toggle("primary", Boolean(take?.faults.length));
  $("keep-caption").textContent = canKeep && !isClean ? "Keep anyway" : "Keep";
}

function enter(next) {
  const panel = $(["ready", "recording", "review"].includes(next) ? "booth" : next);
  if (state) rest();
  state = next;
  for (const each of document.querySelectorAll(".panel")) each.hidden = each !== panel;
  for (const id of Object.values(BUTTONS).flat()) $(id).hidden = !BUTTONS[state]?.includes(id);
  $("actions").hidden = !BUTTONS[state];
  $("booth").classList.toggle("recording", state === "recording");
  $("record-caption").textContent = state === "recording" ? "Stop" : "Record";
  if (state !== "review") {
    take = null;
    $("audio").pause();
    $("clock").textContent = "";
  }
  // A screen reader must not read the line again into the microphone.
  if (state === "review") $("play").focus({ preventScroll: true });
  else if (state !== "recording") panel?.querySelector("[tabindex]").focus({ preventScroll: true });
  refresh();
}

function tell(...paragraphs) {
  $("status").replaceChildren(...paragraphs);
}

function ready(news = "") {
  enter("ready");
  tell(element("p", "plain", `${news} Press Record, say the line, then press Stop.`));
}

async function setUp() {
  closeMicrophone();
  const { consent, language } = await request("/standing", {});
  if (consent) {
    say("terms", `You agreed on ${consent.time.slice(0, 10)}. Your takes are under ${consent.license}, credited to ${consent.author}.`);
    say("conflict", consent.conflict);
    $("language").value ||= [...$("language").options].some(({ value }) => value === language) ? language : "";
    await listMicrophones();
  }
  enter(consent ? "setup" : "consent");
  scrollTo(0, 0);
}

// A browser names the microphones only once it has been allowed to use one.
async function listMicrophones() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  const named = devices.filter((device) => device.kind === "audioinput" && device.label), chosen = $("device").value;
  $("device").replaceChildren(...named.map(({ label, deviceId }) => new Option(label, deviceId, false, deviceId === chosen)));
  $("devices").hidden = named.length < 2;
}

function microphoneError({ name }) {
  const advice = {
    NotAllowedError: "The microphone is blocked. Allow it for this page, beside the address bar, and in the system's privacy settings.",
    NotFoundError: "No microphone was found. Plug one in.",
    OverconstrainedError: "That microphone is gone. Choose another.",
  };
  throw new Error(`${advice[name] ?? "The microphone could not be opened. Close other programs that use it."} Then try again.`);
}

async function openMicrophone() {
  if (!navigator.mediaDevices) throw new Error("This browser cannot record. Open the address in another.");
  const audio = Object.fromEntries(Object.keys(PROCESSING).map((name) => [name, false]));
  if ($("device").value) audio.deviceId = { exact: $("device").value };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(microphoneError);
  const [track] = stream.getAudioTracks(), settings = track.getSettings();
  microphone = { track };
  // At the microphone's own rate, nothing is resampled, and a narrow one cannot pass for a good one.
  const context = microphone.context = new AudioContext({ sampleRate: settings.sampleRate });
  await request("/microphone", { rate_hz: context.sampleRate });
  await context.audioWorklet.addModule("/capture.js");
  const capture = microphone.capture = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
  capture.port.onmessage = ({ data }) => hear(data);
  microphone.source = context.createMediaStreamSource(stream);
  microphone.source.connect(capture).connect(context.destination);
  track.onended = () => {
    report("The microphone was disconnected.");
    // A take under review is whole, and can still be kept.
    if (state !== "review") setUp().catch((error) => report(error.message));
  };
  const names = (isWanted) => Object.keys(PROCESSING).filter((key) => isWanted(settings[key])).map((key) => PROCESSING[key]).join(" and ");
  const on = names(Boolean), unknown = names((value) => value === undefined);
  say("processing", on ? `This browser kept its ${on} on, which changes the voice. Use another browser if you can.`
    : unknown && `This browser does not say whether it has turned off its ${unknown}.`);
}

function closeMicrophone() {
  microphone?.track.stop();
  microphone?.context?.close();
  microphone = null;
}

function hear({ samples, peak }) {
  if (!microphone) return;
  const rateHz = microphone.context.sampleRate;
  // The bar falls slowly, so that a peak can be seen.
  level = Math.max(peak, level * 0.05 ** (samples.length / rateHz));
  const levelDb = Math.round(Math.max(-METER_RANGE_DB, Math.min(0, 20 * Math.log10(level))));
  $("meter").style.setProperty("--level", `${100 + (100 * levelDb) / METER_RANGE_DB}%`);
  $("meter").setAttribute("aria-valuenow", levelDb);
  if (state !== "recording" || busy) return;
  const seconds = (blocks.push(samples) * samples.length) / rateHz;
  $("clock").textContent = `${Math.floor(seconds)} s`;
  if (seconds >= line.longest_s) {
    act(async () => {
      await stop();
      report(`Recording stopped by itself, because a take of this line may last ${line.longest_s} s at most.`);
    });
  }
}

async function start() {
  if (microphone.track.readyState === "ended") return setUp();
  await microphone.context.resume();
  blocks = [];
  enter("recording");
  tell();
}

async function stop() {
  const rateHz = microphone.context.sampleRate, pressBytes = 2 * Math.round(PRESS_S * rateHz), whole = new Blob(blocks);
  const samples = whole.slice(pressBytes, Math.min(Math.max(0, whole.size - pressBytes), 2 * rateHz * line.longest_s));
  try {
    const received = await request(`/take/${line.id}/${rateHz}`, samples);
    const sound = await request(`/audio/${received.token}`);
    URL.revokeObjectURL($("audio").src);
    $("audio").src = URL.createObjectURL(sound);
    take = received;
  } catch (error) {
    ready();
    throw error;
  }
  enter("review");
  showFaults();
  play();
  if (take.awaits_words) checkWords(take);
}

// Outside `act`, so that the speaker can listen or redo meanwhile.
async function checkWords(checked) {
  const found = await request("/words", { token: checked.token }).catch((error) => ({
    faults: [...checked.faults, { name: "not checked", advice: error.message, fatal: true }],
    awaits_words: false,
  }));
  if (take !== checked) return;
  Object.assign(take, found);
  showFaults();
  refresh();
}

function showFaults() {
  const faults = take.faults.map(({ name, advice, fatal }) => element("p", fatal ? "fatal" : "notice", element("b", "", `${name}.`), ` ${advice}`));
  const good = line.checks_words ? "The level and the words are good." : "The level is good. The words are not checked here, so listen to them.";
  if (take.awaits_words) tell(...faults, element("p", "plain", "Checking the words…"));
  else tell(...(faults.length ? faults : [element("p", "good", good)]));
  $("status").scrollIntoView({ block: "nearest" });
}

function play() {
  const audio = $("audio");
  if (!audio.paused) return audio.pause();
  audio.play().catch(() => {});
}

async function advance(after, news) {
  const { done, total, line: next } = await request("/next", { language: $("language").value, after });
  line = next;
  $("count").textContent = ` · ${done.toLocaleString("en")} of ${total.toLocaleString("en")} recorded`;
  $("progress").hidden = false;
  $("progress").value = done / total;
  scrollTo(0, 0);
  if (line) {
    $("line").textContent = line.text;
    $("line").lang = line.language;
    $("directions").classList.toggle("neutral", line.is_neutral);
    $("directions").replaceChildren(...line.directions.map(([how, meaning]) => element("p", "", element("b", "", how), element("small", "", meaning))));
    return ready(news);
  }
  closeMicrophone();
  enter("finished");
  $("again").hidden = done === total;
  $("thanks").textContent = `Thank you. ${done ? "Your takes are saved" : "Nothing has been saved"}, and the microphone is off.`
    + (done < total ? ` You skipped ${(total - done).toLocaleString("en")}.` : " You can close this page.");
}

// The take is saved, and must not be offered again, whether or not the next line loads.
function moveOn() {
  return advance(line.id, "Saved.").catch((error) => {
    enter("stalled");
    report(`Your take was saved. The next line could not be loaded. ${error.message}`, moveOn);
  });
}

async function begin() {
  try {
    await openMicrophone();
    await advance(null);
  } catch (error) {
    await setUp();
    throw error;
  }
}

const ACTIONS = {
  record: () => (state === "recording" ? stop() : start()),
  play,
  redo: () => ready(),
  keep: async () => {
    await save("Your take", "/keep", { token: take.token });
    await moveOn();
  },
  skip: () => advance(line.id, "Skipped."),
  again: begin,
  change: setUp,
};
for (const [id, action] of Object.entries(ACTIONS)) {
  $(id).onclick = () => $(id).getAttribute("aria-disabled") === "false" && act(action);
}
$("audio").onplay = $("audio").onpause = () => $("play").classList.toggle("playing", !$("audio").paused);
$("consent").onsubmit = (event) => {
  event.preventDefault();
  const { author, license, gender, agreed } = Object.fromEntries(new FormData(event.target));
  act(async () => {
    await request("/consent", { author, license, gender: gender || null, agreed: Boolean(agreed) });
    await setUp();
  });
};
$("setup").onsubmit = (event) => {
  event.preventDefault();
  act(begin);
};

shortcuts((key) => $({ " ": state === "review" ? "play" : "record", r: "redo", k: "keep", s: "skip" }[key]));
addEventListener("beforeunload", (event) => ["recording", "review"].includes(state) && event.preventDefault());

act(setUp);
