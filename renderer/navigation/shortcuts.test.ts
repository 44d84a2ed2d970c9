import { expect, test, vi } from 'vitest';

async function commandOn(system: string, held: string, key: string, code: string) {
  vi.stubGlobal('navigator', { userAgent: system }).resetModules();
  const { commandForKey } = await import('./shortcuts');
  const modifiers = Object.fromEntries(held.split('+').map((name) => [`${name}Key`, true]));
  return commandForKey({ key, code, ...modifiers });
}

test.each([
  ['US', 'ctrl', 's', 'KeyS', 'save'],
  ['US', 'ctrl+shift', 'S', 'KeyS', 'saveAs'],
  ['US', 'ctrl+shift', 'B', 'KeyB', undefined],
  ['US', 'ctrl+shift', '?', 'Slash', undefined],
  ['Russian', 'ctrl', 'ы', 'KeyS', 'save'],
  ['Russian', 'ctrl+shift', 'Я', 'KeyZ', 'redo'],
  ['Russian', 'ctrl', 'б', 'Comma', 'connections'],
  ['Greek', 'ctrl', 'ο', 'KeyO', 'openJob'],
  ['German', 'ctrl+shift', '/', 'Digit7', 'toggleComment'],
  ['German', 'ctrl+shift', '=', 'Digit0', 'zoomIn'],
  ['German', 'ctrl', '-', 'Slash', 'zoomOut'],
  ['German', 'ctrl', 'z', 'KeyY', 'undo'],
  ['German', 'ctrl', 'y', 'KeyZ', undefined],
  ['French', 'ctrl', 'à', 'Digit0', 'zoomReset'],
  ['French', 'ctrl+shift', '.', 'Comma', 'stop'],
  ['Dvorak', 'ctrl', 'o', 'KeyS', 'openJob'],
  ['Dvorak', 'ctrl', ';', 'KeyZ', undefined],
  // Windows reports AltGr as Ctrl and Alt.
  ['Polish', 'ctrl+alt', 'ś', 'KeyS', undefined],
])('on a %s keyboard, %s with %s at %s runs %s', async (_layout, held, key, code, command) => {
  expect(await commandOn('Linux', held, key, code)).toBe(command);
});

test('on a Mac, Option changes the character and the shortcut still works', async () => {
  expect(await commandOn('Macintosh', 'alt+shift', 'Ï', 'KeyF')).toBe('formatDocument');
  expect(await commandOn('Macintosh', 'meta', 'ы', 'KeyS')).toBe('save');
});
