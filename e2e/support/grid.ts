import type { Locator } from '@playwright/test';
import { expect, type AppWindow } from './app-window';

/** The Rows tab, as a user works it. Rows count from 1, and columns go by their heading. */
export class RowsGrid {
  constructor(readonly ui: AppWindow) {}

  get grid() {
    return this.ui.page.getByRole('grid', { name: 'Rows' });
  }

  heading(name: string) {
    return this.grid.getByRole('columnheader', { name: new RegExp(`^${name}( |$)`) });
  }

  row(row: number) {
    return this.grid.locator(`[aria-rowindex="${row + 1}"]`);
  }

  private async place(column: string) {
    // A heading that is drawn anew can leave the page between being found and being read.
    let place = 0;
    const read = async () =>
      (place = await this.heading(column).evaluateAll(
        ([heading]) => [...(heading?.parentElement?.children ?? [])].indexOf(heading) + 1,
      ));
    await expect.poll(read, `the place of the column ${column}`).toBeGreaterThan(0);
    return place;
  }

  async cell(row: number, column: string) {
    return this.row(row).locator(`> :nth-child(${await this.place(column)})`);
  }

  async click(row: number, column: string, options = {}) {
    await (await this.cell(row, column)).click(options);
  }

  /** Types over a cell and presses Enter. */
  async type(row: number, column: string, text: string) {
    await this.click(row, column);
    await this.ui.page.keyboard.type(`${text}\n`);
  }

  get note() {
    return this.ui.page.getByRole('group', { name: 'About the cell' });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.ui.page.keyboard.press(key);
  }

  choose(item: string) {
    return this.ui.page.getByRole('menuitem', { name: item }).click();
  }

  async drag(from: Locator, to: Locator) {
    await from.hover();
    await this.ui.page.mouse.down();
    const box = await to.boundingBox();
    if (!box) throw new Error('The place to drag to is not on screen.');
    const { x, y, width, height } = box;
    await this.ui.page.mouse.move(x + width / 2, y + height / 2, { steps: 2 });
    await this.ui.page.mouse.up();
  }

  clipboard(): Promise<string> {
    return this.ui.app.evaluate(({ clipboard }) => clipboard.readText());
  }

  async paste(text: string) {
    await this.ui.app.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text);
    await this.press('ControlOrMeta+V');
  }

  async expectText(text: string) {
    await expect.poll(() => this.ui.text()).toBe(text);
  }

  async expectInText(text: string) {
    await expect.poll(() => this.ui.text()).toContain(text);
  }

  /** Leaves out the blank row at the end. */
  async expectColumn(column: string, texts: string[]) {
    const cells = async () =>
      this.grid.locator(
        `[role=row]:not(:has([aria-label="New row"])) > [role=gridcell]:nth-child(${await this.place(column)})`,
      );
    await expect.poll(async () => (await cells()).allTextContents()).toEqual(texts);
  }
}
