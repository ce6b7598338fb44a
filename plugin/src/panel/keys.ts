/** Tab goes from list to list, and the arrow keys move within and between them. */

const ROWS = ".vaultfate-search, .vaultfate-section > summary, [open] :is(.vaultfate-card, .vaultfate-list > .vaultfate-more)";

const stopsIn = (row: Element) =>
  row.matches(".vaultfate-card") ? [...row.querySelectorAll<HTMLElement>("a, button")] : [row as HTMLElement];

/** Of each list's cards, Tab reaches only the one that has the keyboard, or else the first. */
export function limitTabs(panel: HTMLElement): void {
  for (const list of panel.querySelectorAll(".vaultfate-list")) {
    const cards = [...list.querySelectorAll(".vaultfate-card")];
    const current = cards.find((card) => card.contains(panel.doc.activeElement)) ?? cards[0];
    for (const card of cards) for (const stop of stopsIn(card)) stop.tabIndex = card === current ? 0 : -1;
  }
}

export function moveByArrow(panel: HTMLElement, event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const rows = [...panel.querySelectorAll(ROWS)];
  const row = rows.find((each) => each.contains(target));
  if (!row || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.tagName === "INPUT" && !["ArrowDown", "ArrowUp"].includes(event.key)) return;
  const [at, across] = [rows.indexOf(row), stopsIn(row).indexOf(target)];
  const other = { ArrowDown: rows[at + 1], ArrowUp: rows[at - 1], Home: rows[0], End: rows.at(-1) }[event.key];
  const beside = { ArrowRight: stopsIn(row)[across + 1], ArrowLeft: stopsIn(row)[across - 1] }[event.key];
  const next = other ? (stopsIn(other)[across] ?? stopsIn(other)[0]) : beside;
  if (!next) return;
  event.preventDefault();
  next.focus();
}
