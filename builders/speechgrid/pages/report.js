// Links within the page, and what unfolds.
const card = document.getElementById("card-text"), unfold = document.getElementById("unfold");

function unfoldCard() {
  card.classList.remove("folded");
  unfold.hidden = true;
}

if (card) {
  unfold.onclick = unfoldCard;
  card.addEventListener("focusin", unfoldCard);
  if (card.scrollHeight <= card.clientHeight) unfoldCard();
}

for (const button of document.querySelectorAll(".tables .more")) {
  button.onclick = () => {
    for (const line of button.parentNode.querySelectorAll("tr[hidden]")) line.hidden = false;
    button.hidden = true;
  };
}

// A link must reach its clip even when the filters hide it, and the keys then start from there.
function arrive() {
  const target = document.getElementById(location.hash.slice(1)), isClip = target?.matches(".clip");
  setFilters(isClip && target.hidden ? {} : chosenFilters());
  if (isClip) {
    focusClip(target);
    scrollToClip(target);
  } else if (target) {
    lastClip = null;
    target.scrollIntoView();
  }
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  location.hash = link.hash;
  if ("finding" in link.dataset) setFilters({ finding: link.dataset.finding });
  if ("card" in link.dataset) unfoldCard();
  arrive();
});

// An entry of the history that has filters was seen before, and the browser puts the reader back where they were.
addEventListener("hashchange", () => history.state || arrive());
if (history.state) setFilters(history.state.filters);
else arrive();
