// Filters, links to closed cards, reading curves, copying and printing. The page can be read without any of this.
"use strict";
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const menu = document.querySelector("nav");
  const filters = document.querySelector(".filters");
  const control = (name) => filters.querySelector(`[name=${name}]`);
  const fields = ["verdict", "lemma", "text"].map(control);
  const claims = all(".claim");
  const landmarks = all("h1, h2, h3, .card");
  const links = all("a[href]");
  let arrivedAt = null;

  function filter(values = fields.map((field) => field.value)) {
    fields.forEach((field, k) => field.value === values[k] || (field.value = values[k]));
    const [verdict, lemma, typed] = values;
    const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
    for (const claim of claims) {
      claim.hidden = !(
        (!verdict || claim.dataset.verdict === verdict) &&
        (!lemma || claim.closest(".result").dataset.lemma === lemma) &&
        claim.dataset.find.includes(text)
      );
    }
    for (const group of all(".result, .steps")) group.hidden = !group.querySelector(".claim:not([hidden])");
    for (const view of all(".view")) view.hidden = Boolean(verdict || text);
    const shown = claims.filter((claim) => !claim.hidden).length;
    filters.querySelector("output").textContent = `${shown} of ${claims.length} claims`;
    document.querySelector(".nothing").hidden = shown > 0;
    control("clear").disabled = values.every((value) => !value);
  }

  // A shorter list would leave the reader somewhere past its end.
  function refilter(values) {
    const section = filters.closest("section");
    const top = Math.max(section.getBoundingClientRect().top, menu.offsetHeight);
    filter(values);
    scrollBy(0, section.getBoundingClientRect().top - top);
    remember();
  }

  // Cards open and close, so a place is kept as a landmark and its distance from the top of the window.
  function remember() {
    if (arrivedAt !== location.hash) return;
    const index = landmarks.findIndex((mark) => mark.offsetParent && mark.getBoundingClientRect().bottom > innerHeight / 3);
    const top = landmarks[index]?.getBoundingClientRect().top;
    const focus = links.indexOf(document.activeElement);
    history.replaceState({ index, top, focus, values: fields.map((field) => field.value) }, "");
  }

  function recall({ index, top, focus, values }) {
    filter(values);
    const mark = landmarks[index];
    if (mark) scrollBy(0, mark.getBoundingClientRect().top - top);
    const place = links[focus] ?? mark?.querySelector("summary") ?? mark;
    if (place?.matches("h1, h2, h3")) place.tabIndex = -1;
    place?.focus({ preventScroll: true });
  }

  // A mail program or a chat may have percent-encoded the link.
  function targetOf(hash) {
    try {
      return document.getElementById(decodeURIComponent(hash.slice(1)));
    } catch {
      return null;
    }
  }

  function reveal(hash) {
    const target = targetOf(hash);
    if (!target) return;
    // A result of which the filters hide a part could look better than it is.
    const whole = target.matches(".claim") ? null : target.closest(".result");
    if (target.closest("[hidden]") || whole?.querySelector("[hidden]")) filter(["", "", ""]);
    if (target.matches("details")) target.open = true;
    target.scrollIntoView();
    remember();
  }

  // Only an address that was visited before has a state.
  function arrive() {
    arrivedAt = location.hash;
    if (!history.state) return reveal(location.hash);
    const target = targetOf(location.hash);
    if (target?.matches("details")) target.open = true;
    recall(history.state);
  }

  // A formula that cannot break shrinks, as far as it stays legible.
  function fit(card) {
    for (const line of all(".formulas li, .inline li", card)) {
      line.style.fontSize = "";
      for (let size = 95; line.scrollWidth > line.clientWidth + 1 && size >= 55; size -= 8) line.style.fontSize = `${size}%`;
    }
  }

  // A line's first path has a place for each of its points, in the order of their texts.
  function pointsOf(chart) {
    return (chart.points ??= all("[data-points]", chart).flatMap((line) => {
      const places = line.querySelector("path").getAttribute("d").slice(1).split(/[ML]/);
      return line.dataset.points.split(" ").map((text, k) => {
        const [x, y] = places[k].split(" ").map(Number);
        return { x, y, line: line.dataset.line, texts: text.split(",") };
      });
    }));
  }

  function show(chart, point) {
    if (!point) return;
    if (!chart.marker) {
      chart.marker = chart.appendChild(document.createElementNS(chart.namespaceURI, "circle"));
      chart.marker.setAttribute("r", 5);
      chart.marker.classList.add("marker");
    }
    chart.shown = point;
    chart.marker.setAttribute("cx", point.x);
    chart.marker.setAttribute("cy", point.y);
    chart.nextSibling.textContent = `${point.line}: ${point.texts[1]} at ${chart.dataset.x} = ${point.texts[0]}`;
  }

  function pointAt(chart, event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
    const distance = (point) => Math.hypot(3 * (point.x - x), point.y - y);
    show(chart, pointsOf(chart).reduce((near, point) => (near && distance(near) <= distance(point) ? near : point), null));
  }

  function stepAlong(chart, event) {
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    show(chart, pointsOf(chart)[pointsOf(chart).indexOf(chart.shown) + move]);
  }

  for (const chart of all(".chart[data-x]")) {
    const figure = document.createElement("figure");
    const reading = document.createElement("output");
    chart.replaceWith(figure);
    figure.append(chart, reading);
    chart.tabIndex = 0;
    for (const name of ["pointermove", "pointerdown"]) chart.addEventListener(name, (event) => pointAt(chart, event));
    chart.addEventListener("keydown", (event) => stepAlong(chart, event));
  }

  async function copy(code, button) {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent + "\n");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  }

  filters.hidden = false;
  for (const event of ["input", "change"]) filters.addEventListener(event, () => refilter());
  control("clear").onclick = () => refilter(["", "", ""]);
  control("open").onclick = () => {
    for (const card of all("details", filters.closest("section"))) card.open = !card.closest("[hidden]");
    for (const card of all(".cause")) card.open = true;
  };
  control("close").onclick = () => {
    const above = all(".result:not([hidden])").filter((result) => result.getBoundingClientRect().top < innerHeight / 3);
    all("details.card").forEach((card) => (card.open = false));
    above.at(-1)?.scrollIntoView();
  };
  for (const code of all(".command code, .recipe code")) {
    const button = document.createElement("button");
    button.textContent = "Copy";
    button.onclick = () => copy(code, button);
    code.before(button);
  }

  // Whatever is scrolled to or gets the focus stays clear of the bars at the top.
  new ResizeObserver(() => {
    const style = document.documentElement.style;
    const sticks = getComputedStyle(filters).position === "sticky";
    style.setProperty("--menu", `${menu.offsetHeight}px`);
    style.setProperty("--filters", `${sticks ? filters.offsetHeight : 0}px`);
  }).observe(filters);

  history.scrollRestoration = "manual";
  addEventListener("hashchange", arrive);
  addEventListener("pageshow", () => (filter(), requestAnimationFrame(arrive)));
  addEventListener("scrollend", remember);
  addEventListener("pagehide", remember);
  addEventListener("click", (event) => {
    const hash = event.target.closest("a")?.getAttribute("href");
    if (hash) remember();
    if (hash === location.hash) reveal(hash); // which changes no hash
  });
  addEventListener("toggle", (event) => event.target.open && fit(event.target), true);

  // Paper cannot unfold, so all that the filters show is printed open.
  let closed = [];
  addEventListener("beforeprint", () => (closed = all("details:not([open])")).forEach((d) => (d.open = true)));
  addEventListener("afterprint", () => closed.forEach((d) => (d.open = false)));

  filter();
})();
