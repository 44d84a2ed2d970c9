import { pubCommand, pubLimit } from '../../shared/message/pub-command';
import { main } from '../ipc/requests';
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
  const sentences = [
    'the nats pub command',
    preview.hidesSecret && 'Put the secret in place of its stars',
    pubLimit(preview.message),
  ];
  await copyText(pubCommand(preview.message), sentences.filter(Boolean).join('. '));
}
