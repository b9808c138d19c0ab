// The keyboard, and noticing that a page has fallen behind. Everything else is links, forms and htmx.
(() => {
  "use strict";
  const PULSE_MILLIS = 20_000;
  const DAY_MILLIS = 86_400_000;
  const one = (selector, within = document) => within.querySelector(selector);
  const currentItem = () => document.activeElement?.closest("[data-item]");

    // Every page lies below a secret base. Noted here, it leads bookmarks in; a page that is still open takes a newer one over.
  const BASE = /^\/[^/]+/;
  localStorage.setItem("base", location.pathname.match(BASE)[0]);
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key !== "base" || !newValue) return;
    history.replaceState(history.state, "", location.pathname.replace(BASE, newValue) + location.search + location.hash);
  });

  function move(step) {
    const items = [...document.querySelectorAll("[data-item]")].filter((item) => item.checkVisibility());
    const at = items.indexOf(currentItem());
    const next = at < 0 ? items.find((item) => item.getBoundingClientRect().bottom > 0) : items[at + step];
    next?.focus({ preventScroll: true, focusVisible: true });
    next?.scrollIntoView({ block: "nearest" });
  }

  function search() {
    const field = one("[data-search]");
    if (!field) return location.assign("/ask");
    field.focus();
    field.select();
  }

  const shortcuts = new Map([
    ["/", search],
    ["?", () => one("#keys").togglePopover()],
    ["j", () => move(1)],
    ["k", () => move(-1)],
    ["[", () => one("a[rel=prev]")?.click()],
    ["]", () => one("a[rel=next]")?.click()],
  ]);

  function whileTyping(event) {
    if (event.key === "Escape" && event.target.type !== "search") {
      currentItem()?.focus();
    } else if (event.key === "ArrowDown" && event.target.type === "search") {
      event.preventDefault();
      move(1);
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.target.form?.requestSubmit();
    }
  }

  let afterG = false;
  document.addEventListener("keydown", (event) => {
    if (event.target.matches("input, textarea, select")) return whileTyping(event);
    // Many layouts need AltGr, which Windows reports as Ctrl and Alt, for the brackets.
    if (event.metaKey || event.ctrlKey !== event.altKey) return;
    const key = CSS.escape(event.key);
    const item = currentItem();
    const control = afterG
      ? one(`[data-go=${key}]`)
      : item && one(event.key === "Enter" && event.target === item ? "[data-open]" : `[data-key=${key}]`, item);
    afterG = event.key === "g";
    const action = control ? () => control.click() : shortcuts.get(event.key);
    if (action) {
      event.preventDefault();
      action();
    }
  });

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button");
    if (button?.dataset.toggle) {
      const panel = document.getElementById(button.dataset.toggle);
      panel.hidden = !panel.hidden;
      button.setAttribute("aria-expanded", String(!panel.hidden));
      if (!panel.hidden) one("input:not([type=hidden])", panel).focus();
    } else if (button?.dataset.copy) {
      const copied = await navigator.clipboard.writeText(button.dataset.copy).then(() => true, () => false);
      one(".label", button).textContent = copied ? "copied" : "cannot copy";
    } else if (button?.hasAttribute("data-reload")) {
      location.reload();
    }
  });

  document.addEventListener("change", (event) => {
    if (event.target.matches("[data-submit-on-change] select")) event.target.form.requestSubmit();
  });

  // The slider and the date field are two handles on one value.
  document.addEventListener("input", ({ target }) => {
    const slider = one("[data-days-of]");
    const date = slider && document.getElementById(slider.dataset.daysOf);
    if (target === slider) date.valueAsNumber = slider.valueAsNumber * DAY_MILLIS;
    if (target === date && date.value) slider.value = date.valueAsNumber / DAY_MILLIS;
  });

  // Empty fields would only clutter the address.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "get") return;
    for (const [name, value] of [...detail.formData]) if (!value) detail.formData.delete(name);
  });

  // A reviewed card is replaced, and the keyboard should stay on it.
  document.addEventListener("htmx:load", ({ target }) => {
    if (target.matches?.(".decision")) target.focus({ preventScroll: true });
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const failed = xhr.status >= 400;
    if (failed) {
      const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
      one("#refused").textContent = (one("#failure", page) ?? one("p", page))?.textContent ?? xhr.statusText;
    }
    one("#refused").hidden = !failed;
  });
  document.addEventListener("htmx:sendError", () => (one("#offline").hidden = false));

  // This also tells the worker that the app is still in use.
  async function pulse() {
    const answer = await fetch("/pulse").catch(() => null);
    one("#offline").hidden = Boolean(answer?.ok);
    if (answer?.ok && !one("textarea, #live")) one("#outdated").hidden = (await answer.text()) === document.body.dataset.state;
  }
  setInterval(pulse, PULSE_MILLIS);
  window.addEventListener("focus", pulse);
})();
