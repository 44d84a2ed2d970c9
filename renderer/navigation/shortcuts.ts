import { commands, shortcutOf, type CommandId } from '../../shared/view/commands';

const onMac = navigator.userAgent.includes('Macintosh');

export function shortcutLabel(id: CommandId): string {
  return shortcutOf(id)?.replace('CmdOrCtrl', onMac ? 'Cmd' : 'Ctrl') ?? '';
}

export function commandForKey(event: KeyboardEvent): CommandId | undefined {
  const pressed = [
    (onMac ? event.metaKey : event.ctrlKey) && 'CmdOrCtrl',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
    event.key.length === 1 ? event.key.toUpperCase() : event.key,
  ]
    .filter(Boolean)
    .join('+');
  return (Object.keys(commands) as CommandId[]).find((id) => shortcutOf(id) === pressed);
}
