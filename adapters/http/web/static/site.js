// Every form works without this. It adds the sliders, the drawn range and the live round.
"use strict";

const DAY = 86400000;
const POLL_MS = 2000;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function linkSliders(form) {
  const total = form.querySelector("[data-total]");
  const pairs = all(".chance", form).map((each) => all("input", each));
  const update = () => {
    const stated = pairs.map(([box]) => parseFloat(box.value.replace(",", ".")));
    pairs.forEach(([, slider], at) => (slider.value = Number.isNaN(stated[at]) ? (total ? 0 : 50) : stated[at]));
    const sum = stated.reduce((sofar, each) => sofar + (each || 0), 0);
    if (total && sum) total.textContent = `They add up to ${+sum.toFixed(2)}%, and should make 100%.`;
    if (total && Math.abs(sum - 100) < 0.01) total.textContent = "They add up to 100%.";
  };
  for (const [box, slider] of pairs) {
    slider.addEventListener("input", () => (box.value = `${slider.value}%`));
  }
  form.addEventListener("input", update);
  update();
}

function drawRange(form, svg) {
  const boxes = all("[data-point]", form);
  const [dots, labels, bar] = [all("circle", svg), all("text", svg), svg.querySelector(".wide")];
  const dates = form.dataset.kind === "date";
  const floor = form.dataset.min === "" ? -Infinity : +form.dataset.min;
  const ceiling = form.dataset.max === "" ? Infinity : +form.dataset.max;
  let axis = null;
  let dragged = null;

  // Only for drawing. The server reads what is saved, and asks where it has two readings.
  const read = (box) => {
    if (dates) return Date.parse(box.value) / DAY;
    const [, figures, size] = /^\D*?(-?[\d.,]+) ?(k|m|bn)?/i.exec(box.value) ?? [];
    return parseFloat(figures?.replaceAll(",", "")) * ({ k: 1e3, m: 1e6, bn: 1e9 }[size?.toLowerCase()] ?? 1);
  };
  const write = (value) => {
    if (dates) return new Date(Math.round(value) * DAY).toISOString().slice(0, 10);
    const step = 10 ** Math.floor(Math.log10((axis.high - axis.low) / 40));
    return String(+(Math.round(value / step) * step).toPrecision(12));
  };
  const draw = () => {
    const values = boxes.map(read);
    const known = values.filter(Number.isFinite);
    svg.querySelector(".drawn").classList.toggle("shown", known.length > 0);
    if (!known.length) return;
    const [low, high] = [Math.min(...known), Math.max(...known)];
    // The axis holds still during a drag, or the dot would run from the finger.
    if (dragged === null) {
      const room = (high - low) / 2 || (dates ? 30 : Math.abs(high) / 2 || 1);
      axis = { low: low - room, high: high + room };
    }
    const place = (value) => `${(100 * (value - axis.low)) / (axis.high - axis.low)}%`;
    bar.setAttribute("x1", place(low));
    bar.setAttribute("x2", place(high));
    values.forEach((value, at) => {
      const shown = Number.isFinite(value);
      dots[at].setAttribute("visibility", shown ? "visible" : "hidden");
      dots[at].setAttribute("cx", place(shown ? value : low));
      labels[at].setAttribute("x", place(shown ? value : low));
      labels[at].textContent = shown ? boxes[at].value : "";
    });
  };
  const pointed = (event) => {
    const { left, width } = svg.getBoundingClientRect();
    return axis.low + Math.min(1, Math.max(0, (event.clientX - left) / width)) * (axis.high - axis.low);
  };

  svg.addEventListener("pointerdown", (event) => {
    if (!axis) return;
    const gaps = boxes.map((box) => Math.abs(read(box) - pointed(event))).map((gap) => (Number.isNaN(gap) ? Infinity : gap));
    dragged = gaps.indexOf(Math.min(...gaps));
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (dragged === null) return;
    const values = boxes.map(read);
    const least = Math.max(floor, ...values.slice(0, dragged).filter(Number.isFinite));
    const most = Math.min(ceiling, ...values.slice(dragged + 1).filter(Number.isFinite));
    const wanted = pointed(event);
    const limit = wanted <= least ? least : wanted >= most ? most : null;
    boxes[dragged].value = limit === null || dates ? write(limit ?? wanted) : String(limit);
    draw();
  });
  svg.addEventListener("lostpointercapture", () => {
    dragged = null;
    draw();
  });
  form.addEventListener("input", draw);
  draw();
}

function followRound(box) {
  let last = null;
  const poll = async () => {
    // A failed look is tried again at the next.
    const reply = document.hidden ? null : await fetch(box.dataset.live).catch(() => null);
    if (reply && [401, 403, 404].includes(reply.status)) return location.reload();
    const html = reply?.ok ? await reply.text().catch(() => last) : last;
    if (html !== last) {
      const [fresh, focused] = [document.createElement("div"), box.contains(document.activeElement)];
      fresh.innerHTML = last = html;
      if (fresh.textContent.trim() !== box.textContent.trim()) box.replaceChildren(...fresh.childNodes);
      if (focused) box.querySelector("button")?.focus();
    }
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
}

function showFieldsForKind(select) {
  const update = () => {
    for (const label of all("[data-kinds]")) {
      label.hidden = !label.dataset.kinds.split(",").includes(select.value);
      label.lastElementChild.disabled = label.hidden;
    }
  };
  select.addEventListener("change", update);
  update();
}

// Telegram puts what it vouches for after the #, which only the browser sees.
function signInFromTelegram(form) {
  const vouched = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData");
  if (!vouched) return;
  form.elements.init_data.value = vouched;
  form.submit();
}

for (const form of all("form[data-kind]")) {
  const svg = form.querySelector(".range");
  if (svg) drawRange(form, svg);
  else linkSliders(form);
}
all("[data-live]").forEach(followRound);
all("select[name=kind]").forEach(showFieldsForKind);
all("#mini-app").forEach(signInFromTelegram);
all("[data-print]").forEach((button) => button.addEventListener("click", () => print()));
