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
    const field = one("input[type=search]");
    if (!field) return location.assign("/ask");
    field.focus();
    field.select();
  }

  function toggle(button) {
    const panel = document.getElementById(button.dataset.toggle);
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    if (!panel.hidden) one("input:not([type=hidden])", panel)?.focus();
  }

  // It gives the keys back to the page. A search field keeps its words, which the browser would clear.
  function escape() {
    const item = currentItem();
    if (one(":popover-open")) return one(":popover-open").hidePopover();
    for (const button of (item ?? document).querySelectorAll("[data-toggle][aria-expanded=true]")) toggle(button);
    if (item) item.focus();
    else document.activeElement?.blur();
  }

  // The cards that were reviewed on this page, the latest last.
  const reviewed = [];
  const undo = () => (one("[data-undo]") ?? one(`[id="${reviewed.pop()}"] [data-key=u]`))?.click();

  const shortcuts = new Map([
    ["/", search],
    ["?", () => one("#keys").togglePopover()],
    ["u", undo],
    ["j", () => move(1)],
    ["k", () => move(-1)],
    ["[", () => one("a[rel=prev]")?.click()],
    ["]", () => one("a[rel=next]")?.click()],
  ]);

  function whileTyping(event) {
    if (event.key === "ArrowDown" && event.target.type === "search") {
      event.preventDefault();
      move(1);
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.target.form?.requestSubmit();
    }
  }

  let afterG = false;
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) {
      one("[aria-busy]")?.removeAttribute("aria-busy");
      event.preventDefault();
      return escape();
    }
    const takesNoSlash = event.key === "/" && event.target.matches("select, [type=checkbox], [type=range]");
    if (event.target.matches("input, textarea, select") && !takesNoSlash) return whileTyping(event);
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
      // A key that is held down may move, but must not decide on one item after another.
      if (!event.repeat || "jk".includes(event.key)) action();
    }
  });

  // A double click is one action. Its second half may even land on the next page, on the button that undoes the first.
  document.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest("button, .button")) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // So is a form that is sent again before its answer has come. Those of htmx say so themselves.
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (one("[aria-busy]")) return event.preventDefault();
    (event.submitter ?? event.target).setAttribute("aria-busy", "true");
  });
  window.addEventListener("pageshow", () => one("[aria-busy]")?.removeAttribute("aria-busy"));

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button");
    if (button?.dataset.toggle) {
      toggle(button);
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

  // A longer list replaces the short one. The window stays where it is, and the keyboard goes to the first new item.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.requestConfig.elt.matches("[data-more]")) return;
    const top = scrollY;
    const seen = document.querySelectorAll("#results [data-item]").length;
    document.addEventListener("htmx:afterSwap", () => {
      document.querySelectorAll("#results [data-item]")[seen]?.focus({ preventScroll: true });
      scrollTo(0, top);
    }, { once: true });
  });

  // A reviewed card is replaced. The keyboard goes on to the next one that waits, or stays on one that waits again.
  document.addEventListener("htmx:load", ({ target }) => {
    if (!target.matches?.(".decision")) return;
    if (!target.matches(".unreviewed")) reviewed.push(target.id);
    const next = target.matches(".unreviewed") ? null : one(`#${target.id} ~ .decision.unreviewed`);
    (next ?? target).focus({ preventScroll: true, focusVisible: true });
    (next ?? target).scrollIntoView({ block: "nearest" });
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
