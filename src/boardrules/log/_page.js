"use strict";
(() => {
  const WIDTH = 420; // The width of a picture at the scale 1.
  const [SMALLEST, LARGEST] = [0.8, 1.4]; // At a smaller scale, a picture's smallest text would be under 11 px.
  const FOLD_MARGIN = 8;
  const byId = (id) => document.getElementById(id);
  const { parts, frames, words, jumps } = JSON.parse(byId("data").textContent);
  const [picture, caption, slider, list] = ["picture", "caption", "slider", "moves"].map(byId);
  const links = [...list.querySelectorAll("a")];
  const scoreCells = byId("scores").querySelectorAll("td");
  const last = frames.length - 1;
  const milestones = [...links.keys()].filter((move) => links[move].parentNode.className === "milestone");
  // Stepping skips a move with nothing to read or see, such as another player's draft.
  const looks = frames.map(([svg, text]) => (picture ? svg : text));
  const steps = [...links.keys()].filter((move) => links[move].parentNode.className !== "quiet" || looks[move] !== looks[move - 1]);
  // A picture's size is in its opening tag, which is one of its first two parts.
  const sizesOf = (some) => [...new Set(some.map(([svg]) => parts[svg].slice(0, 2).map(joined).join("")))].map(measure);
  const before = (moves) => moves.findLast((move) => move < current);
  const after = (moves) => moves.find((move) => move > current);
  let current = 0;
  let playTimer = null;
  let hashTimer = null;
  let isFolded = false;
  let widths = []; // Two widths: one for the pictures before the last move, and one for the last picture.

  // A part is either a string, or a list with the numbers of the parts that it consists of.
  const joined = (number) => (typeof parts[number] === "string" ? parts[number] : parts[number].map(joined).join(""));

  // A picture's size, and the height at which a wide window may continue it in a second column.
  function measure(svg) {
    const [, width = WIDTH, height = WIDTH] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg)?.map(Number) ?? [];
    const fold = Number(/data-fold="([\d.]+)"/.exec(svg)?.[1] ?? height);
    return { width, height, fold, foldedHeight: Math.max(fold, height - fold + FOLD_MARGIN) };
  }

  function folded(svg) {
    const { width, height, fold, foldedHeight } = measure(svg);
    const column = (x, y, from, to) =>
      `<svg x="${x}" y="${y}" width="${width}" height="${to - from}" viewBox="0 ${from} ${width} ${to - from}">${svg}</svg>`;
    const columns = column(0, 0, 0, fold) + column(width, FOLD_MARGIN, fold, height);
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width} ${foldedHeight}">${columns}</svg>`;
  }

  function draw(svg) {
    picture.style.width = `${widths[Number(current === last)]}px`;
    picture.src = `data:image/svg+xml,${encodeURIComponent(isFolded ? folded(svg) : svg)}`;
    const title = /<title>[^<]*<\/title>/.exec(svg);
    picture.alt = title ? new DOMParser().parseFromString(title[0], "text/html").title : words.table;
  }

  // The largest scale at which the tallest of these pictures fits the window, in one column or in two.
  function scaleFor(columns, sizes) {
    document.body.classList.toggle("folded", columns === 2);
    const isBeside = getComputedStyle(document.body).display === "grid";
    const height = isBeside
      ? byId("table").clientHeight - byId("extras").querySelector("summary").offsetHeight
      : document.documentElement.clientHeight - document.querySelector("main").offsetTop - byId("controls").offsetHeight;
    const tallest = sizes.reduce((most, size) => Math.max(most, (columns === 2 ? size.foldedHeight : size.height) / size.width), 0);
    return Math.min(LARGEST, byId("table").clientWidth / columns / WIDTH, (height - 1) / tallest / WIDTH);
  }

  // All moves share one layout and one scale, so that the table stays in its place. Only the last picture,
  // which adds the result, may be smaller.
  function fit() {
    const [all, midway] = [frames, frames.slice(0, -1)].map(sizesOf);
    const [single, double] = [1, 2].map((columns) => scaleFor(columns, all));
    isFolded = all.some(({ fold, height }) => fold < height) && double >= SMALLEST && (single < SMALLEST || double > 1.2 * single);
    const columns = isFolded ? 2 : 1;
    widths = [midway, all].map((sizes) => WIDTH * columns * Math.max(scaleFor(columns, sizes), SMALLEST));
    draw(joined(frames[current][0]));
  }

  function expandCaption(isExpanded) {
    byId("more").setAttribute("aria-expanded", isExpanded);
    caption.scrollTop = 0;
    byId("more").hidden = true; // The text may fit if the button takes none of its room.
    byId("more").hidden = !isExpanded && caption.scrollHeight <= caption.clientHeight + 2;
  }

  // scrollIntoView would move the whole page, and take the table out of sight on a phone.
  function follow() {
    const [link, box] = [links[current], list].map((element) => element.getBoundingClientRect());
    if (link.top < box.top || link.bottom > box.bottom) {
      list.scrollTop += link.top - box.top - Math.max(0, box.height - link.height) / 3;
    }
  }

  function show(move) {
    const hadFocus = document.activeElement === links[current];
    links[current].removeAttribute("aria-current");
    links[current].tabIndex = -1;
    current = Math.max(0, Math.min(last, move));
    links[current].setAttribute("aria-current", "step");
    links[current].tabIndex = 0;
    if (hadFocus) links[current].focus({ preventScroll: true });

    const [svg, text, scores] = frames[current].map(joined);
    if (picture) draw(svg);
    byId("text").textContent = text;
    scores.split(" ").forEach((score, seat) => (scoreCells[seat].textContent = score));
    document.body.classList.toggle("midway", current < last);
    document.body.classList.toggle("opening", current === 0 && last > 0);
    caption.replaceChildren(...links[current].cloneNode(true).childNodes);
    expandCaption(false);
    document.dispatchEvent(new CustomEvent("move", { detail: current }));

    slider.value = current;
    slider.setAttribute("aria-valuetext", current ? words.move.replace("{number}", current) : words.setUp);
    byId("count").textContent = `${String(current).padStart(String(last).length, "\u2007")} / ${last}`;
    for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", target() === current);
    follow();
    // The lists around the move get their true heights only once they are drawn.
    requestAnimationFrame(() => requestAnimationFrame(follow));
  }

  // Browsers limit how often the URL may change, so the update is debounced.
  function go(move) {
    show(move);
    clearTimeout(hashTimer);
    hashTimer = setTimeout(() => history.replaceState(null, "", `#${current}`), 200);
  }

  function pause() {
    clearTimeout(playTimer);
    playTimer = null;
    byId("play").setAttribute("aria-label", words.play);
    byId("play").classList.remove("playing");
  }

  function play() {
    if (current === last) return pause();
    byId("play").setAttribute("aria-label", words.pause);
    byId("play").classList.add("playing");
    const reading = Math.min(600 + 25 * caption.textContent.length, 4000);
    playTimer = setTimeout(() => (go(targets.next()), play()), reading / byId("speed").value);
  }

  function toggle() {
    if (playTimer !== null) return pause();
    go(current === last ? 0 : targets.next());
    play();
  }

  function seek(move) {
    pause();
    go(move);
  }

  function showLinked() {
    pause();
    show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : 0);
  }

  const targets = {
    first: () => 0,
    back: () => before(milestones) ?? 0,
    previous: () => before(steps) ?? 0,
    next: () => after(steps) ?? last,
    ahead: () => after(milestones) ?? last,
    last: () => last,
  };
  // After its last target, a jump button wraps around to its first.
  jumps.forEach((moves, kind) => (targets[`jump-${kind}`] = () => after(moves) ?? moves[0]));
  for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => seek(target());
  byId("play").onclick = toggle;
  byId("more").onclick = () => (pause(), expandCaption(byId("more").getAttribute("aria-expanded") === "false"));
  window.onresize = () => (picture && fit(), expandCaption(false), follow());
  slider.oninput = () => seek(Number(slider.value));
  window.onhashchange = showLinked;

  list.onclick = (event) => {
    const link = event.target.closest("li")?.firstChild;
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    seek(links.indexOf(link));
    window.scrollTo(0, 0);
  };

  // A control that kept the focus after a click would capture the space bar, so it is blurred.
  let isPointing = false;
  document.onpointerdown = () => (isPointing = true);
  document.onclick = (event) => isPointing && event.target.closest("button, summary")?.blur();
  byId("speed").onchange = (event) => isPointing && event.target.blur();

  document.onkeydown = (event) => {
    isPointing = false;
    // Leave browser shortcuts alone, and also the elements that use these keys themselves.
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select, pre")) return;
    const [left, right] = event.shiftKey ? ["back", "ahead"] : ["previous", "next"];
    // A layout without Latin letters, such as Korean, types no N, so the physical key counts too.
    const key = event.code === "KeyN" && !/^[a-z]$/i.test(event.key) ? "n" : event.key;
    const id = { ArrowLeft: left, ArrowRight: right, Home: "first", End: "last", n: "jump-0", N: "jump-0" }[key];
    if (id in targets) seek(targets[id]());
    else if (event.key === " " && !event.target.matches("button, summary")) toggle();
    else return;
    event.preventDefault();
  };

  // Only the current move is in the tab order.
  links.forEach((link, move) => Object.assign(link, { href: `#${move}`, tabIndex: -1 }));
  byId("back").hidden = byId("ahead").hidden = milestones.length === 0;
  byId("controls").hidden = byId("keys").hidden = false;
  document.body.classList.add("live");
  if (picture) fit();
  showLinked();
})();
