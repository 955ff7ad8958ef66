"use strict";
// One task on the page, answered by touch, mouse or keyboard. Texts only ever go in as textContent.

const LONGEST_SOURCE_ABOVE = 200;
const byId = (id) => document.getElementById(id);

function speak(language) {
  document.documentElement.lang = language;
}
speak(navigator.language.startsWith("ja") ? "ja" : "en");
byId("language").addEventListener("click", (event) => {
  speak(document.documentElement.lang === "ja" ? "en" : "ja");
  event.currentTarget.blur();
});

// The key's place comes first: an input method reports "Process", and a keypad without Num Lock "End".
function typedCharacter(event) {
  const place = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  return place ? place[1] : event.key.normalize("NFKC").toLowerCase();
}

function isForPage(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input[type=text]"));
}

class TaskView {
  constructor(onScore) {
    this.onScore = onScore;
    this.legends = [...document.querySelectorAll(".legend")];
    this.scales = [];
    this.cell = 0;
  }

  show(task, scores) {
    byId("source").textContent = task.source;
    byId("task").classList.toggle("long", task.source.length > LONGEST_SOURCE_ABOVE);
    byId("outputs").replaceChildren(...task.texts.map((text, index) => this.output(text, index + 1)));
    this.scales = [...byId("outputs").querySelectorAll(".scale")];
    this.scales.forEach((scale, cell) => {
      for (const input of scale.querySelectorAll("input")) {
        input.checked = Number(input.value) === scores[cell];
        input.addEventListener("click", () => {
          this.onScore(cell, Number(input.value));
          this.moveTo(cell + 1);
          input.blur();
        });
      }
    });
    this.moveTo(this.firstBlank());
  }

  output(text, position) {
    const card = byId("output").content.firstElementChild.cloneNode(true);
    card.querySelector(".text").textContent = text;
    for (const input of card.querySelectorAll("input")) input.name = "output" + position + "_" + input.name;
    return card;
  }

  firstBlank() {
    const blank = this.scales.findIndex((scale) => !scale.querySelector(":checked"));
    return blank < 0 ? this.scales.length : blank;
  }

  isComplete() {
    return this.firstBlank() === this.scales.length;
  }

  // Past the last scale, a stray digit overwrites nothing.
  moveTo(cell) {
    this.cell = cell;
    this.scales.forEach((scale, index) => scale.classList.toggle("current", index === cell));
    const criterion = Math.min(cell, this.scales.length - 1) % this.legends.length;
    this.legends.forEach((legend, index) => (legend.hidden = index !== criterion));
  }

  reveal() {
    this.scales[this.cell]?.scrollIntoView({ block: "nearest" });
  }

  // Returns whether the key meant something here.
  press(event) {
    const character = typedCharacter(event);
    const inputs = [...(this.scales[this.cell]?.querySelectorAll("input") ?? [])];
    const chosen = inputs.find((input) => input.value === character || input.dataset.key === character);
    const row = this.legends.length;
    const step = { arrowleft: -1, backspace: -1, arrowright: 1, arrowup: -row, arrowdown: row }[character];
    if (chosen && !event.repeat) chosen.click();
    if (step) this.moveTo(Math.max(0, Math.min(this.cell + step, this.scales.length - 1)));
    if (!chosen && !step) return false;
    this.reveal();
    event.preventDefault();
    return true;
  }
}
