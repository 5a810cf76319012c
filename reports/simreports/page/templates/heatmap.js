const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const MOST_NUMBERED_AT_A_GLANCE = 16; // columns

/** Only certainty reads as 0% or 100%, and an average of samples is never certain. */
function percent(share) {
  if (isNaN(share)) return "";
  return share < 0.005 ? "<1%" : share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** Gives a heatmap its tooltip, its arrow keys and its filter. */
class Heatmap {
  constructor(figure) {
    this.figure = figure;
    this.data = JSON.parse(figure.querySelector("script").textContent);
    this.table = figure.querySelector("table");
    this.body = this.table.tBodies[0];
    this.names = this.table.tHead.rows[0];
    // The places, in the whole heatmap, of the rows and columns that the table shows.
    this.rows = [...Array(this.body.rows.length).keys()];
    this.columns = [...Array(this.names.cells.length - 1).keys()];

    this.table.setAttribute("role", "grid");
    this.enterAt(this.cellAt(0, 0));
    for (const kind of ["pointerover", "click", "focusin"]) {
      this.body.addEventListener(kind, (event) => this.point(event.target));
    }
    this.body.addEventListener("focusout", () => tip.hide());
    this.body.addEventListener("keydown", (event) => this.move(event));
    // Focus scrolls a cell into view, and scrolling puts the tooltip away.
    document.addEventListener("scroll", () => this.point(this.body.querySelector(":focus-visible")), true);

    figure.querySelector(".hint").hidden = false;
    const filter = figure.querySelector(".filter");
    filter.hidden = !filter.children.length;
    filter.addEventListener("change", (event) => this.choose(event.target));
    for (const kind of ["pointermove", "click"]) {
      figure.querySelector(".overview")?.addEventListener(kind, (event) => this.pointInOverview(event));
    }
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    [figure, this.table].forEach((each) => watcher.observe(each));
  }

  /** A table that is not too wide needs no box to scroll in, and its names stick to the window. */
  fit() {
    const box = this.table.parentElement;
    box.classList.toggle("fits", this.table.offsetWidth <= box.offsetWidth);
  }

  cellAt(row, column) {
    return column < 0 || column >= this.columns.length ? undefined : this.body.rows[row]?.cells[column + 1];
  }

  /** The Tab key stops at one cell only. */
  enterAt(cell) {
    const last = this.body.querySelector("[tabindex='0']");
    if (last) last.tabIndex = -1;
    if (cell) cell.tabIndex = 0;
  }

  move(event) {
    const [down, across] = ARROWS[event.key] ?? [];
    if (down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = this.cellAt(event.target.parentElement.sectionRowIndex + down, event.target.cellIndex - 1 + across);
    if (!next) return;
    this.enterAt(next);
    next.focus();
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  point(cell) {
    if (cell?.tagName !== "TD" || cell.matches(".average")) return;
    const row = cell.parentElement;
    const lit = [cell, row.cells[0], this.names.cells[cell.cellIndex]];
    const light = (on) => lit.forEach((each) => each.classList.toggle("pointed", on));
    const lines = this.lines(this.rows[row.sectionRowIndex], this.columns[cell.cellIndex - 1]);
    tip.show(lines, cell.getBoundingClientRect(), () => light(false));
    light(true);
  }

  pointInOverview({ target, clientX: x, clientY: y }) {
    const box = target.getBoundingClientRect();
    const place = (share, { length }) => Math.max(0, Math.min(length - 1, Math.floor(share * length)));
    const row = place((y - box.top) / box.height, this.data.rows);
    const column = place((x - box.left) / box.width, this.data.columns);
    tip.show(this.lines(row, column), new DOMRect(x, y));
  }

  lines(row, column) {
    const { titles, rows, columns, cells, grid } = this.data;
    const [, , figure, interval] = cells[grid[row][column]];
    const titled = [rows[row], columns[column], figure || "none"].map((text, place) =>
      titles[place] ? `${titles[place]}: ${text}` : text,
    );
    return [...titled, interval];
  }

  choose(select) {
    this[select.name] = select.value.split(",").map(Number);
    const { rows, columns, cells, grid } = this.data;
    const name = (scope, text) => element("th", { scope }, element("span", {}, text));
    const line = (row) => this.columns.map((column) => cells[grid[row][column]]);
    const cell = ([className, text]) => element("td", { className }, text);
    this.names.replaceChildren(this.names.cells[0], ...this.columns.map((column) => name("col", columns[column])));
    this.body.replaceChildren(...this.rows.map((row) => element("tr", {}, name("row", rows[row]), ...line(row).map(cell))));
    this.table.style.setProperty("--columns", this.columns.length);
    this.enterAt(this.cellAt(0, 0));
    const narrowed = this.rows.length < rows.length || this.columns.length < columns.length;
    const ranks = narrowed && this.data.isOfWins;
    this.figure.classList.toggle("narrowed", narrowed);
    this.figure.classList.toggle("ranked", ranks);
    this.figure.classList.toggle("few", this.columns.length <= MOST_NUMBERED_AT_A_GLANCE);
    const count = `The table shows ${this.rows.length} of ${rows.length} rows and ${this.columns.length} of ${columns.length} columns.`;
    this.figure.querySelector(".showing").textContent = ranks ? this.strongest() : narrowed ? count : "";
    if (ranks) this.addAverages();
  }

  /** A fighter's mean chance against these others. NaN if there is nobody else among them. */
  average(row, others) {
    const chances = others.map((column) => this.data.cells[this.data.grid[row][column]][4]).filter((each) => each !== null);
    return chances.reduce((sum, each) => sum + each, 0) / chances.length;
  }

  addAverages() {
    this.names.append(element("th", { scope: "col", className: "average" }, element("span", {}, "Average")));
    this.rows.forEach((row, place) => {
      this.body.rows[place].append(element("td", { className: "average" }, percent(this.average(row, this.columns))));
    });
    this.table.style.setProperty("--columns", this.columns.length + 2);
  }

  /** Names the best of the rows against the columns and, if those are other fighters, the best of them in return. */
  strongest() {
    const best = (side, others) => {
      const averages = side.map((row) => [this.average(row, others), this.data.rows[row]]);
      const [average, name] = averages.filter(([each]) => !isNaN(each)).sort(([a], [b]) => b - a)[0] ?? [];
      return name && `${name} (wins ${percent(average)} on average)`;
    };
    const [ofRows, ofColumns] = [best(this.rows, this.columns), best(this.columns, this.rows)];
    if (!ofRows) return "A fighter alone has nobody to fight.";
    if (String(this.rows) === String(this.columns)) return `Strongest of those shown: ${ofRows}.`;
    return `Strongest against these columns: ${ofRows}. Strongest against these rows: ${ofColumns}.`;
  }
}

document.querySelectorAll("figure.heatmap").forEach((figure) => new Heatmap(figure));
