// Conveniences only: every page works without a script, except for copying and reading a file.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// The address names the page's space, however it was reached. A page that was drawn in another time zone than the
// browser's is asked for again, and the server keeps the zone.
if (document.body.dataset.space) {
  const address = new URL(location);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const told = address.searchParams.has("timezone");
  if (!document.querySelector("[data-no-space]")) address.searchParams.set("space", document.body.dataset.space);
  address.searchParams.delete("timezone");
  history.replaceState(null, "", address);
  if (zone !== document.body.dataset.timezone && !told) {
    address.searchParams.set("timezone", zone);
    location.replace(address);
  }
}

async function copy(button) {
  const text = button.parentElement.querySelector("pre");
  getSelection().selectAllChildren(text);
  // A plain http address has no clipboard; the text is then left selected.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text.textContent);
    const label = button.textContent;
    button.textContent = button.dataset.copy;
    setTimeout(() => (button.textContent = label), 1500);
  }
}

async function readFiles(input) {
  const field = input.form.elements[input.dataset.into];
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    const texts = await Promise.all([...input.files].map(async (file) => decoder.decode(await file.arrayBuffer())));
    // Each further file starts with a line that names it, so that the server reads it by itself.
    texts.forEach((text, index) => {
      const { name } = input.files[index];
      if (!field.value.trim()) [field.value, input.form.elements.name.value] = [text, name];
      else field.value += `\n\n<!-- file: ${name} -->\n${text}`;
    });
    input.value = "";
  } catch {
    complain(input.dataset.unreadable);
  }
}

function complain(text) {
  const toast = Object.assign(document.createElement("p"), { className: "toast bad", role: "alert", textContent: text });
  document.getElementById("notice").replaceChildren(toast);
}

document.addEventListener("click", ({ target }) => {
  all("details.menu[open]").forEach((menu) => (menu.open = menu.contains(target)));
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-dismiss]")) target.closest(".toast").remove();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-all]")) {
    all(`input[name="${target.dataset.all}"]`, target.form).forEach((box) => (box.checked = target.checked));
  }
  if (target.matches("[data-into]")) readFiles(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    all("details.menu[open]").forEach((menu) => {
      menu.open = false;
      menu.querySelector("summary").focus();
    });
    all(".toast").forEach((toast) => toast.remove());
  }
});

// A live part stands still while nobody looks, or while somebody is using it.
document.addEventListener("htmx:beforeRequest", (event) => {
  const part = event.target;
  const inUse = part.contains(document.activeElement) || !getSelection().isCollapsed;
  if (part.matches("[data-live]") && (document.hidden || inUse)) event.preventDefault();
});

// A form is sent once. hx-sync would let go at the response, before the page that it redirects to has loaded.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.matches("form.htmx-request")) event.preventDefault();
});

document.addEventListener("htmx:sendError", () => complain(document.body.dataset.offline));

// What was unfolded stays so when a form loads the page again. So does a tool call that the address points to.
document.addEventListener("submit", () => {
  sessionStorage.setItem("unfolded", all("details[id][open]").map((part) => part.id).join(" "));
});
for (const id of sessionStorage.getItem("unfolded")?.split(" ") ?? []) document.getElementById(id)?.setAttribute("open", "");
sessionStorage.removeItem("unfolded");
document.getElementById(location.hash.slice(1))?.querySelector(".turns details")?.setAttribute("open", "");
