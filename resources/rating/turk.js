// One row of the task sheet. The platform submits the radio buttons by their names.

const bytes = Uint8Array.from(atob(byId("data").value), (character) => character.charCodeAt(0));
const view = new TaskView(() => {});
view.show(JSON.parse(new TextDecoder().decode(bytes)), []);
document.addEventListener("keydown", (event) => isForPage(event) && view.press(event));
