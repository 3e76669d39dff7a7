// The form that asks for a listener's name. A page defines advance(), which shows their next trial, and clear().
// The tab keeps the name, but not for another page at the same address, nor once --listener names someone else.
const NAME_KEY = `${document.title} ${$("name").defaultValue}`;
let listener = "";

function storage() {
  try {
    return sessionStorage;
  } catch {
    // The browser is set to store nothing.
    return null;
  }
}

function showStanding(done, total, verb) {
  storage()?.setItem(NAME_KEY, listener);
  $("welcome").hidden = true;
  $("actions").hidden = $("standing").hidden = $("progress").hidden = false;
  $("who").textContent = listener;
  $("count").textContent = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} ${verb}`;
  $("progress").value = total ? done / total : 0;
}

// What came before is done with, whether or not the next trial loads. `outcome` says what became of it.
function moveOn(outcome = "") {
  return advance().catch((error) => {
    clear();
    report(`${outcome} The next trial could not be loaded. ${error.message}`.trim(), () => moveOn(outcome));
  });
}

function resume() {
  listener = storage()?.getItem(NAME_KEY) ?? "";
  if (!listener) return;
  $("name").value = listener;
  act(advance);
}

$("welcome").onsubmit = (event) => {
  event.preventDefault();
  listener = $("name").value;
  act(advance);
};
$("leave").onclick = () => act(() => {
  storage()?.removeItem(NAME_KEY);
  clear();
  $("actions").hidden = $("standing").hidden = $("progress").hidden = true;
  $("welcome").hidden = false;
  $("name").value = "";
  $("name").focus();
});

