import { losesOuterSpaces, pubCommand } from '../../shared/message/pub-command';
import { main } from '../bridge/requests';
import { currentSelection } from '../job/selection';
import { copyText, notify } from '../ui/notices';

/** Copies the selected row's message as a `nats pub` command, and says where the command falls short of it. */
export async function copyPubCommand(): Promise<void> {
  const { sinkRow } = currentSelection();
  const preview = sinkRow && (await main.previewMessage(sinkRow));
  if (!preview?.message) {
    notify({ tone: 'info', message: 'Select a row that has a message first.' });
    return;
  }
  const caveats = [
    preview.hidesSecret && '. Put the secret in place of its stars',
    losesOuterSpaces(preview.message) && '. The nats tool will trim the outer spaces of header values',
  ];
  await copyText(pubCommand(preview.message), `the nats pub command${caveats.filter(Boolean).join('')}`);
}
