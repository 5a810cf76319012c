/** A live page loads itself again when there is a newer one, and keeps what its reader had chosen. */
const KEPT = "as-it-was";
const BETWEEN_LOOKS = 150; // milliseconds

/** What tells an element from the others of its kind, from one answer to the next. */
function placeOf(each) {
  const heading = (inner, tag) => inner?.querySelector(tag)?.textContent.replace(/[\d,]+/g, "");
  const own = each.name || heading(each, ":scope > summary");
  return JSON.stringify([heading(each.closest("section"), "h2"), heading(each.closest("figure"), "h3"), own]);
}

function byPlace(selector) {
  return [...document.querySelectorAll(selector)].map((each) => [placeOf(each), each]);
}

function remember() {
  const choices = (selector, chosen) => Object.fromEntries(byPlace(selector).map(([at, each]) => [at, chosen(each)]));
  // The news above may grow, so the scroll is counted from the answer once that has reached the top.
  const top = document.querySelector("main").getBoundingClientRect().top;
  const state = {
    scroll: top < 0 ? { intoAnswer: -top } : { fromTop: scrollY },
    sorts: choices("th[aria-sort]", (each) => [each.textContent, each.getAttribute("aria-sort")]),
    filters: choices(".filter select", (each) => each.selectedIndex && each.selectedOptions[0].textContent),
    folds: choices("details", (each) => each.open),
    sideways: choices(".scroll", (each) => each.scrollLeft),
  };
  sessionStorage.setItem(KEPT, JSON.stringify(state));
}

function restore({ scroll, sorts, filters, folds, sideways }) {
  for (const [at, fold] of byPlace("details")) fold.open = folds[at] ?? fold.open;
  for (const [at, heading] of byPlace(".summary thead th")) {
    const [text, order] = sorts[at] ?? [];
    const clicks = heading.textContent === text ? 1 + (order === "descending") : 0;
    for (let click = 0; click < clicks; click++) heading.querySelector("button")?.click();
  }
  for (const [at, select] of byPlace(".filter select")) {
    const option = [...select.options].find((each) => each.textContent === filters[at]);
    if (!option) continue;
    option.selected = true;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  }
  for (const [at, box] of byPlace(".scroll")) box.scrollLeft = sideways[at] ?? 0;
  const top = document.querySelector("main").getBoundingClientRect().top + scrollY;
  scrollTo(0, scroll.fromTop ?? top + scroll.intoAnswer);
}

async function look() {
  try {
    const latest = (await fetch("/", { method: "HEAD" })).headers.get("ETag");
    if (latest === `"${document.body.dataset.version}"`) return setTimeout(look, BETWEEN_LOOKS);
    remember();
    location.reload();
  } catch {
    document.querySelector(".status").textContent = "Grandline has stopped, so this page no longer follows your saves.";
  }
}

history.scrollRestoration = "manual";
const asItWas = JSON.parse(sessionStorage.getItem(KEPT));
if (asItWas) restore(asItWas);
look();
