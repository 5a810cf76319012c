"use strict";

/** An element whose text stays text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The one tooltip. Its last two lines are a figure and its interval. */
const tip = {
  box: document.getElementById("tip"),
  onHide: null,

  show(lines, beside, onHide = null) {
    this.hide();
    this.onHide = onHide;
    this.box.replaceChildren(...lines.map((line) => element("div", {}, line)));
    this.box.hidden = false;
    const { offsetWidth: width, offsetHeight: height } = this.box;
    const gap = 8;
    const left = Math.min((beside.left + beside.right - width) / 2, document.documentElement.clientWidth - width - gap);
    const above = beside.top - height - gap;
    this.box.style.left = `${Math.max(gap, left)}px`;
    this.box.style.top = `${above < gap ? beside.bottom + gap : above}px`;
  },

  hide() {
    this.box.hidden = true;
    this.onHide?.();
    this.onHide = null;
  },
};

/** A click on a heading sorts by the ranks in its column: upward, downward, and then as it was. */
function makeSortable(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headings = [...table.tHead.rows[0].cells];
  if (rows.length < 2) return;
  for (const heading of headings.filter((each) => each.textContent)) {
    const button = element("button", { type: "button", title: "Sort by this column" }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const order = { null: "ascending", ascending: "descending" }[heading.getAttribute("aria-sort")];
      headings.forEach((each) => each.removeAttribute("aria-sort"));
      if (order) heading.setAttribute("aria-sort", order);
      const rank = (row) => {
        const { rank } = row.cells[heading.cellIndex].dataset;
        return rank === undefined ? rows.length : order === "ascending" ? Number(rank) : -rank;
      };
      body.append(...(order ? [...rows].sort((a, b) => rank(a) - rank(b)) : rows));
    });
  }
}

/** Where the clipboard is closed to a page, the command is left selected, to copy by hand. */
function addCopyButton(code) {
  const button = element("button", { type: "button", className: "copy", title: "Copy the command" }, "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
  code.after(button);
}

document.querySelectorAll(".summary table").forEach(makeSortable);
document.querySelectorAll(".command code").forEach(addCopyButton);

// Pointing at anything else puts the tooltip away. A tap counts as pointing.
document.addEventListener("pointerover", () => tip.hide(), true);
document.addEventListener("scroll", () => tip.hide(), true);
document.addEventListener("keydown", (event) => event.key === "Escape" && tip.hide());
for (const kind of ["pointerover", "click"]) {
  document.addEventListener(kind, (event) => {
    const mark = event.target.closest("[data-tip]");
    if (mark) tip.show(mark.dataset.tip.split("\n"), mark.getBoundingClientRect());
  });
}

// Not every browser lets the style sheet unfold these.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("body:not(.brief) details:not([open])");
  folded.forEach((each) => (each.open = true));
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});
