// A player is a button with its audio as the next element. Only one plays at a time.
const audioOf = (player) => player.nextElementSibling;

function pauseAll() {
  for (const audio of document.querySelectorAll("audio")) if (!audio.paused) audio.pause();
}

function play(player, { fromStart = false } = {}) {
  const audio = audioOf(player);
  pauseAll();
  if (fromStart) audio.currentTime = 0;
  // Moving on aborts a clip, and a browser may want a click first. Audio that is at fault fires `error`.
  audio.play().catch(() => {});
}

function connect(player) {
  const audio = audioOf(player);
  player.addEventListener("click", () => (audio.paused ? play(player) : audio.pause()));
  audio.onplay = audio.onpause = audio.ontimeupdate = () => {
    player.classList.toggle("playing", !audio.paused);
    player.setAttribute("aria-pressed", !audio.paused);
    player.querySelector("progress").value = audio.currentTime / audio.duration || 0;
  };
}

