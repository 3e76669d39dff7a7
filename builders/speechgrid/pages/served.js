const $ = (id) => document.getElementById(id);
// When the screen changes, the page rests for longer than a double press takes, and for as long as presses keep coming.
const REST_MS = 700, RUN_GAP_MS = 350;
let busy = false, resting = 0, restEndsMs = 0, isPressStale = false, showWaiting = () => {};

const isWaiting = () => Boolean(busy || resting);

// A page defines STOPPED, its message for a server that has gone.
async function request(path, body) {
  const isBlob = body instanceof Blob;
  const headers = { "Content-Type": isBlob ? "application/octet-stream" : "application/json" };
  const options = body && { method: "POST", headers, body: isBlob ? body : JSON.stringify(body) };
  const unanswered = () => {
    throw Object.assign(new Error(STOPPED), { isUnanswered: true });
  };
  const response = await fetch(path, options).catch(unanswered);
  const isJson = response.headers.get("Content-Type") === "application/json";
  const content = await (isJson ? response.json() : response.blob()).catch(unanswered);
  if (!response.ok) throw new Error(content.error ?? `The server answered with status ${response.status}.`);
  return content;
}

// Only this says that `what` was not saved. A request that got no reply may still have arrived.
function save(what, path, body) {
  return request(path, body).catch((error) => {
    throw new Error(`${what} was not saved${error.isUnanswered ? ", as far as this page can tell" : ""}. ${error.message}`);
  });
}

// `retry` is the action of the banner's button, if it is to have one.
function report(message, retry = null) {
  // The banner moves what lies under it, both when it comes and when it goes.
  if (message || !$("error").hidden) rest();
  $("message").textContent = message;
  $("error").hidden = !message;
  $("retry").hidden = !retry;
  $("retry").onclick = () => act(retry);
  if (retry) $("retry").focus({ preventScroll: true });
}

// One action at a time.
async function act(action) {
  if (busy) return;
  busy = true;
  markWaiting();
  report("");
  try {
    await action();
  } catch (error) {
    report(error.message);
  }
  busy = false;
  markWaiting();
}

// A page calls this whenever it changes what a press would do.
function rest(durationMs = REST_MS) {
  isPressStale = true;
  restEndsMs = Math.max(restEndsMs, performance.now() + durationMs);
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = 0;
    markWaiting();
  }, restEndsMs - performance.now());
  markWaiting();
}

function markWaiting() {
  // Not `disabled`, which would take the focus away.
  for (const button of document.querySelectorAll("button")) button.setAttribute("aria-disabled", isWaiting());
  showWaiting();
}

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// These see every press before the page does. One counts only if it began and ended on a screen that was ready.
addEventListener("pointerdown", () => {
  isPressStale = isWaiting();
  if (resting) rest(RUN_GAP_MS);
}, true);
addEventListener("mousedown", (event) => isWaiting() && swallow(event), true);
addEventListener("click", (event) => {
  const isByPointer = event.detail > 0;
  // A key that only plays cannot be the second half of a press that changed the screen.
  if (!isByPointer && event.target.matches(".player, #replay")) return;
  if (isWaiting() || (isByPointer && isPressStale)) swallow(event);
}, true);
addEventListener("keydown", (event) => {
  const presses = event.key === "Enter" || (event.key === " " && !event.target.matches("input:not([type])"));
  if (!presses || !(isWaiting() || event.repeat)) return;
  if (resting) rest(RUN_GAP_MS);
  swallow(event);
}, true);

// `buttonFor` gives the button that a key, in lower case, stands for.
function shortcuts(buttonFor) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A focused button takes Space for itself.
    if (event.key === " " && event.target.closest("button:not([hidden])")) return;
    const button = buttonFor(event.key?.toLowerCase());
    if (!button || button.closest("[hidden]")) return;
    event.preventDefault();
    if (resting) rest(RUN_GAP_MS);
    if (!event.repeat) button.click();
  });
}

