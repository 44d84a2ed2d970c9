import { example, expect, test, type AppWindow } from '../support/app-window';
import { nativeJob } from '../support/native-job';

const cutShortTexts = (ui: AppWindow) =>
  ui.acks
    .getByRole('cell')
    .evaluateAll((cells) =>
      cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent),
    );

for (const badRow of [1, 40]) {
  test(`a run that halts at row ${badRow} shows that row, and not the last of the unsent`, async ({
    launch,
    file,
  }) => {
    const rows = Array.from({ length: 200 }, (_, at) => [at + 1 === badRow ? 'lost' : 'a.b', null, 'x']);
    const streams = 'sandbox { streams { A { subjects = ["a.>"] } } }';
    const ui = await launch(file('halts.conf', nativeJob(rows, { bench: streams })));
    await ui.chooseTarget(/Sandbox/);
    await ui.publish();
    await expect(ui.totals).toContainText(`${200 - badRow} unsent`);
    await expect(ui.acks.getByRole('cell', { name: 'no-stream' })).toBeInViewport({ ratio: 0.9 });
  });
}

test('long ids get the room that the subjects leave', async ({ launch }) => {
  const ui = await launch(example('row-kinds.conf'));
  await ui.publish();
  await ui.expectAcks('Id', ['lsn-100', 'lsn-101-old', 'lsn-101-new', 'lsn-102']);
  await expect.poll(() => cutShortTexts(ui)).toEqual([]);
});

test("a dead-lettered row shows its dead letter's sequence", async ({ launch }) => {
  const ui = await launch(example('dead-letters.conf'));
  await ui.publish();
  await ui.expectAcks('Sequence', ['1', 'dlq #1', '2', 'dlq #2', '3']);
});
