import { commands, shortcutOf, type CommandId } from '../../shared/view/commands';
import { keyName } from '../ui/key-name';

const onMac = navigator.userAgent.includes('Macintosh');

export function shortcutLabel(id: CommandId): string {
  return shortcutOf(id)?.replace('CmdOrCtrl', onMac ? 'Cmd' : 'Ctrl') ?? '';
}

export function commandForKey(event: KeyboardEvent): CommandId | undefined {
  // Many layouts need Shift to type a digit or a mark, as German does for /. It is then no part of the shortcut.
  const shiftIsModifier = event.shiftKey && !/^[\d,./=-]$/.test(event.key);
  const pressed = [
    onMac && event.metaKey && 'Cmd',
    event.ctrlKey && 'Ctrl',
    event.altKey && 'Alt',
    shiftIsModifier && 'Shift',
    keyName(event),
  ]
    .filter(Boolean)
    .join('+');
  return (Object.keys(commands) as CommandId[]).find((id) => shortcutLabel(id) === pressed);
}
