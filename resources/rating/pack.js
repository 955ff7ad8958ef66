// A rater's whole assignment. Every answer goes into the browser's storage as it is given.

const work = JSON.parse(byId("work").textContent);
const STORAGE_KEY = "rating-" + work.code;
const view = new TaskView(giveScore);
let state = load();
let clock = performance.now();

function load() {
  const fresh = { about: null, number: 0, scores: {}, seconds: {}, completion: "" };
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? fresh;
  } catch {
    return fresh;
  }
}

function save() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
  } catch {
    byId("unsaved").hidden = false;
  }
}

function show() {
  const task = work.tasks[state.number];
  const page = !state.about ? "welcome" : task ? "rating" : "finished";
  for (const id of ["welcome", "rating", "finished"]) byId(id).hidden = id !== page;
  byId("save-early").hidden = page !== "rating";
  byId("place").textContent = page === "rating" ? state.number + 1 + " / " + work.tasks.length : "";
  if (page === "rating") showTask(task);
  if (page === "finished") showEnd();
  window.scrollTo(0, 0);
}

function showTask(task) {
  byId("progress").value = state.number / work.tasks.length;
  byId("practice").hidden = !task.practice;
  byId("back").disabled = state.number === 0;
  view.show(task, state.scores[task.code] ?? []);
  document.activeElement.blur();
  clock = performance.now();
}

function showEnd() {
  byId("completion").textContent = state.completion;
  byId("answers").value = answersFile();
  byId("save").focus();
}

function giveScore(cell, score) {
  const code = work.tasks[state.number].code;
  (state.scores[code] ??= [])[cell] = score;
  state.seconds[code] = (state.seconds[code] ?? 0) + (performance.now() - clock) / 1000;
  clock = performance.now();
  save();
}

function turnTo(number) {
  state.number = number;
  // Made only now, so that it cannot be read from the page beforehand.
  if (number === work.tasks.length) state.completion ||= newCompletionCode();
  save();
  show();
}

function goOn() {
  if (view.isComplete()) return turnTo(state.number + 1);
  view.moveTo(view.firstBlank());
  view.reveal();
}

function newCompletionCode() {
  const letters = "BCDFGHJKLMNPQRSTVWXZ";
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => letters[byte % letters.length]).join("");
}

function answersFile() {
  const names = view.legends.map((legend) => legend.dataset.name);
  const rows = Object.entries(state.scores).map(([task, scores]) => {
    const row = { task, ...state.about, completion: state.completion, seconds: state.seconds[task].toFixed(1) };
    scores.forEach((score, cell) => {
      row["output" + (Math.floor(cell / names.length) + 1) + "_" + names[cell % names.length]] = score;
    });
    return JSON.stringify(row);
  });
  return "[\n" + rows.join(",\n") + "\n]\n";
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answersFile()], { type: "application/json" }));
  link.download = work.file;
  link.click();
}

byId("welcome").addEventListener("submit", (event) => {
  event.preventDefault();
  state.about = Object.fromEntries(new FormData(event.target));
  turnTo(0);
});
byId("next").addEventListener("click", goOn);
byId("back").addEventListener("click", () => turnTo(state.number - 1));
byId("save").addEventListener("click", download);
byId("save-early").addEventListener("click", (event) => {
  download();
  event.currentTarget.blur();
});
document.addEventListener("keydown", (event) => {
  if (byId("rating").hidden || !isForPage(event)) return;
  if ((event.key === "Enter" || event.code.endsWith("Enter")) && !event.target.matches("button")) {
    event.preventDefault();
    goOn();
  } else if (event.key === "Backspace" && view.cell === 0 && state.number > 0) {
    turnTo(state.number - 1);
  } else {
    view.press(event);
  }
});
// The same page in a second tab must not overwrite this one's answers with older ones.
window.addEventListener("storage", (event) => {
  if (event.key !== STORAGE_KEY) return;
  state = load();
  show();
});
window.addEventListener("beforeunload", (event) => {
  if (!byId("unsaved").hidden) event.preventDefault();
});
show();
