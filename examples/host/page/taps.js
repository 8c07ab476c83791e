// Decides which taps count. The second half of a double tap does not, and nor does a late tap, which was
// aimed at something that has since gone or moved. A quick tap on a control that stayed in place always counts.
const DOUBLE_TAP_MS = 500;
const NEW_MS = 300;  // Nobody can react this soon to a button that has appeared in an empty place.
const REPLACED_MS = 1000;  // A person who is about to tap a control may take this long to notice that it has gone.
const CONTROLS = "button, a, [role=button]";

let layouts = [];  // Where the controls were before each recent change of the page.
let lastTap = { time: -Infinity, box: new DOMRect() };

// The picture is drawn anew at each move, so its parts are known by their data, and not by their elements.
function describe(element) {
  const { cell, mark, action } = element.dataset;
  return { id: cell ?? mark ?? action ?? element, box: element.getBoundingClientRect() };
}
const holds = (box, { clientX: x, clientY: y }) => box.left <= x && x < box.right && box.top <= y && y < box.bottom;
const isSamePlace = (one, other) => ["x", "y", "width", "height"].every((key) => Math.abs(one[key] - other[key]) < 3);

// Call this before any change that can add, remove or move a control.
export function rememberLayout() {
  const dock = document.getElementById("dock"), time = performance.now();
  // The dock covers what scrolls under it, so its controls and its background come first.
  const front = [...[...dock.querySelectorAll(CONTROLS)].map(describe), { box: dock.getBoundingClientRect() }];
  const back = [...document.querySelectorAll(`:is(header, #picture) :is(${CONTROLS})`)].map(describe);
  layouts = [...layouts.filter((each) => time - each.time < REPLACED_MS), { time, controls: [...front, ...back] }];
}

function isLate(control, tap) {
  const { id, box } = describe(control), isInPicture = control instanceof SVGElement;
  return layouts.some(({ time, controls }) => {
    const age = performance.now() - time, before = controls.find((each) => holds(each.box, tap));
    // A part of the picture, such as a badge, can be seen and aimed at before it can be used.
    if (!before?.id) return !isInPicture && age < NEW_MS;
    // A pile that now means another action is still the same pile, unless the tap repeats the last one.
    const isSame = before.id === id || (isInPicture && isSamePlace(before.box, box) && !holds(lastTap.box, tap));
    return !isSame && age < REPLACED_MS;
  });
}

export function tapCounts(control, tap) {
  const isDouble = performance.now() - lastTap.time < DOUBLE_TAP_MS && holds(lastTap.box, tap);
  if (isDouble || (!control.closest("dialog") && isLate(control, tap))) return false;
  lastTap = { time: performance.now(), box: control.getBoundingClientRect() };
  return true;
}

addEventListener("click", (tap) => {
  const control = tap.target.closest("button, a");
  if (!control || !tap.detail || tapCounts(control, tap)) return;  // `detail` is 0 for the keyboard.
  tap.preventDefault();
  tap.stopPropagation();
}, true);
// When a person scrolls, the old positions no longer say what they are aiming at.
for (const scroll of ["pointercancel", "wheel"]) addEventListener(scroll, () => (layouts = []));
addEventListener("keydown", (key) => key.repeat && key.key === "Enter" && key.preventDefault(), true);
