// Every form is sent without leaving the page, so a refused one keeps its input and says why in place.
"use strict";

const withoutHash = () => location.pathname + location.search;
let drawnAt = withoutHash();

// A filter that leads to another page stays an ordinary form, since only the page's main part is replaced.
htmx.onLoad(() => {
  drawnAt = withoutHash();
  for (const form of document.querySelectorAll("main form:not([hx-boost], [hx-post], [method=dialog])")) {
    if (form.getAttribute("method") === "post" || form.getAttribute("action") === location.pathname) {
      form.setAttribute("hx-boost", "true");
      htmx.process(form);
    }
  }
});

function clearRefusal() {
  document.getElementById("refusal")?.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

// The reason goes below the field that it names, or else below the button that was pressed.
function showRefusal(form, button, reason) {
  const field = [...form.elements].find((one) => one.name && one.name === reason.dataset.field && one.labels?.length);
  let above = field?.closest("label") ?? button ?? form;
  while (above.parentElement.matches(".fields, .row, .ask, .head, .actions, .offer, p, form:not([class])")) above = above.parentElement;
  const note = Object.assign(document.createElement("p"), { id: "refusal", className: "note bad", role: "alert" });
  note.append(...reason.querySelector("span").childNodes);
  const bar = above.closest(".bulk");
  if (bar) bar.append(note);
  else above.after(note);
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", note.id);
  field?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt: form, triggeringEvent, verb } = detail.requestConfig;
  if (!form.matches("form")) return;
  clearRefusal();
  // The notice is about the form before this one.
  document.querySelector("#notice .toast")?.remove();
  if (detail.xhr.status < 400) {
    if (verb === "get") history.pushState(null, "", detail.xhr.responseURL);
    drawnAt = withoutHash();
    return;
  }
  detail.shouldSwap = false;
  const reason = new DOMParser().parseFromString(detail.xhr.responseText, "text/html").querySelector("[data-field]");
  // A proxy's own error page holds no reason.
  if (reason) showRefusal(form, triggeringEvent?.submitter, reason);
  else htmx.trigger(form, "htmx:sendError");
});

// What a form produced, such as a new token, is brought into view.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches("main")) setTimeout(() => target.querySelector("[data-result]")?.scrollIntoView({ block: "nearest" }));
});

addEventListener("popstate", () => {
  if (withoutHash() !== drawnAt) location.reload();
});

// A form that leads back to its own page keeps the reader's place on it.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const parts = (address) => address?.split(/[?&]/).filter((part) => !part.endsWith("=")).sort().join();
  if (parts(detail.xhr.getResponseHeader("HX-Redirect")) === parts(withoutHash())) sessionStorage.setItem("scrolled", scrollY);
});
if (sessionStorage.getItem("scrolled")) scrollTo(0, Number(sessionStorage.getItem("scrolled")));
sessionStorage.removeItem("scrolled");
