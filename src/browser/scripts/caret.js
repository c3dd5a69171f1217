// A caret blinks, so no two pictures of it would agree. An animation hides it, and changes nothing that a page observes.

/** @param {boolean} hidden */
export function hideCaret(hidden) {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  const world = /** @type {{caretCover?: Animation}} */ (globalThis);
  world.caretCover?.cancel();
  world.caretCover = hidden ? focus?.animate({ caretColor: ['transparent', 'transparent'] }, { fill: 'forwards' }) : undefined;
}
