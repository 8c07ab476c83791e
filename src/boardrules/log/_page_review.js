"use strict";
// The review's panel. It goes to a move by changing the URL's fragment, and the page tells it of each move.
(() => {
  const panel = document.getElementById("review");
  const graphs = [...panel.querySelectorAll("svg")].map((svg) => {
    const line = svg.querySelector("polyline");
    return { svg, moves: line.dataset.moves.split(" ").map(Number), xs: Array.from(line.points, (point) => point.x) };
  });

  for (const { svg, moves, xs } of graphs) {
    svg.onclick = (event) => {
      const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      const distances = xs.map((each) => Math.abs(each - x));
      location.hash = moves[distances.indexOf(Math.min(...distances))];
    };
  }

  // On a phone, the panel may be far below the table.
  panel.onclick = (event) => event.target.closest("a, svg") && window.scrollTo(0, 0);

  document.addEventListener("move", ({ detail: move }) => {
    // On a short screen, the open panel takes the place of the list of moves.
    if (move > 0 && document.getElementById("side").offsetHeight === 0) panel.open = false;
    for (const { svg, moves, xs } of graphs) {
      const share = (move - moves[0]) / (moves.at(-1) - moves[0]);
      const cursor = svg.querySelector(".cursor");
      cursor.setAttribute("visibility", share >= 0 && share <= 1 ? "visible" : "hidden");
      cursor.setAttribute("transform", `translate(${xs[0] + share * (xs.at(-1) - xs[0])})`);
    }
  });
})();
