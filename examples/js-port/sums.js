// What six cards add up to (PS-6.2, PS-8).

const worth = (card) => (card === "elephant" || card === "tarzan" ? 10 : card); // PS-8.2, PS-8.3

const total = (values) => values.reduce((a, b) => a + b, 0);

/** PS-8.4, PS-8.5: the values that the card in this column of a row may take. */
function choices(row, column) {
  if (row[column] !== "wild") return [worth(row[column])];
  const isPlain = (card) => card !== "wild";
  const left = row.slice(0, column).findLast(isPlain);
  const right = row.slice(column + 1).find(isPlain);
  const nearest = [left, right].filter((card) => card !== undefined);
  return nearest.length ? nearest.map(worth) : [0];
}

/** PS-8.1. A wild's choice affects only its own column, so each column is made lowest by itself. */
function columnSum(grid, column) {
  const above = choices(grid.slice(0, 3), column);
  const below = choices(grid.slice(3), column);
  return Math.min(...above.flatMap((a) => below.map((b) => (a === b ? 0 : a + b))));
}

const gridSum = (grid, edition) => total(edition === "full" ? [0, 1, 2].map((column) => columnSum(grid, column)) : grid);

module.exports = { gridSum };
