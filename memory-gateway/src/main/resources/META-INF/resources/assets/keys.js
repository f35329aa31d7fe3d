// The command palette and the keyboard shortcuts. A list marks its entries with data-item, and a control in an entry
// names its key with data-key.
"use strict";

const palette = document.getElementById("palette");
const typed = palette.querySelector("[name=q]");
const searchFor = document.getElementById("search-for");
const choices = () => all("#choices a:not([hidden])");
const chosen = () => palette.querySelector("[aria-selected=true]");
let going = false;

function choose(choice) {
  choices().forEach((link, index) => Object.assign(link, { id: link.id || `choice-${index}`, role: "option" }));
  for (const link of all("#choices a")) link.ariaSelected = link === choice;
  typed.setAttribute("aria-activedescendant", choice.id);
  choice.scrollIntoView({ block: "nearest" });
}

function filterChoices() {
  const words = typed.value.trim();
  for (const link of all("#commands a")) {
    link.hidden = !link.querySelector("span").textContent.toLowerCase().includes(words.toLowerCase());
  }
  searchFor.hidden = !words;
  searchFor.search = new URLSearchParams(new FormData(typed.form));
  searchFor.querySelector("q").textContent = words;
  document.getElementById("suggestions").replaceChildren();
  choose(choices()[0]);
}

function openPalette() {
  typed.value = "";
  palette.showModal();
  filterChoices();
}

function moveAmongItems(step) {
  const items = all("main [data-item]");
  const at = items.indexOf(document.activeElement.closest("[data-item]"));
  items[at < 0 ? 0 : at + step]?.focus({ focusVisible: true });
}

// An answer loads the page again, where the entry in the same place is then focused.
function press(item, key) {
  const control = all("[data-key]", item).find((one) => one.dataset.key === key);
  if (control?.matches("button")) sessionStorage.setItem("item", all("main [data-item]").indexOf(item));
  control?.click();
  if (control?.matches("summary")) control.parentElement.querySelector("textarea").focus();
  return Boolean(control);
}

function focusSearch() {
  const field = document.querySelector("main input[type=search]");
  if (field) field.focus();
  else palette.querySelector("[data-go=s]").click();
}

// Returns whether the key was a shortcut.
function shortcut({ key, target, repeat }) {
  const destination = going && all("[data-go]").find((link) => link.dataset.go === key);
  const afterG = going;
  going = key === "g";
  if (destination) destination.click();
  else if (afterG) return false;
  else if (key === "/") focusSearch();
  else if (key === "?") openPalette();
  else if (key === "j" || key === "k") moveAmongItems(key === "j" ? 1 : -1);
  else return !repeat && target.matches("[data-item]:focus-visible") && press(target, key);
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const modified = event.ctrlKey || event.metaKey;
  if (event.isComposing || event.altKey) return;
  if (modified && key === "k") {
    event.preventDefault();
    if (palette.open) palette.close();
    else openPalette();
  } else if (modified && key === "Enter" && target.matches("textarea")) {
    target.closest("details, form")?.querySelector("button")?.click();
  } else if (palette.open) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) choose(choices().at((choices().indexOf(chosen()) + step) % choices().length));
    if (key === "Enter" && target === typed) chosen().click();
    if (step || (key === "Enter" && target === typed)) event.preventDefault();
  } else if (target.matches("textarea, select, input:not([type=checkbox])")) {
    if (key === "Escape") target.blur();
  } else if (!modified && shortcut(event)) {
    event.preventDefault();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-palette]")) openPalette();
  if (target === palette) palette.close();
});
typed.addEventListener("input", filterChoices);

if (sessionStorage.getItem("item")) {
  const items = all("main [data-item]");
  (items[sessionStorage.getItem("item")] ?? items.at(-1))?.focus({ focusVisible: true });
  sessionStorage.removeItem("item");
}
