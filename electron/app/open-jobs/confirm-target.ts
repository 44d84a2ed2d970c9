import { jobTarget } from '../../../shared/view/target';
import { isLoopback } from '../../engine/nats/loopback';
import {
  type ListedConnection,
  listedConnections,
  connectionWithId,
  guardOf,
  listConnections,
} from '../connections/listed';
import { ask } from '../ipc/questions';
import type { OpenJob } from './open-job';
import { chosenTarget, refreshTargets, ownUrls } from './target';

async function askToPublish(where: string, guard: ListedConnection | undefined): Promise<boolean> {
  const reason = guard
    ? `The connection ${guard.name} is marked “confirm before publishing”.`
    : 'That server is not on this machine.';
  const answer = await ask({
    title: `Publish to ${where}?`,
    detail: `${reason} Its streams will store the messages, and its consumers will get them.`,
    answers: ['Publish'],
  });
  return answer !== undefined;
}

/**
 * Asks before a job's first publish to a host that is not this machine. It asks every time for a server that a
 * connection marked "confirm before publishing" names, by whichever target that server is reached.
 */
export async function confirmTarget(job: OpenJob): Promise<boolean> {
  const { id, label } = chosenTarget(job);
  refreshTargets();
  if (job.target.chosen !== id) {
    job.notify({
      tone: 'error',
      message: `The context ${label} is gone, so nothing was published.`,
      next: 'Choose another target.',
    });
    return false;
  }
  const bridgeContext = listedConnections().contexts.find(
    ({ name }) => name === job.outline?.bridge?.context,
  );
  const connection = id === jobTarget ? bridgeContext : connectionWithId(id);
  const lists = id === jobTarget ? ownUrls(job) : [connection?.url ?? ''];
  const urls = lists.flatMap((list) => list.split(',')).flatMap((url) => url.trim() || []);
  const guard = connection?.confirmsPublishing ? connection : guardOf(urls);
  const { confirmedUrls } = job.target;
  const unconfirmed = urls.filter((url) => !isLoopback(url) && !confirmedUrls.has(url));
  if (unconfirmed.length === 0 && !guard) return true;
  const named = connection ?? guard;
  if (!(await askToPublish(named ? `${named.name} (${named.url})` : unconfirmed.join(', '), guard)))
    return false;
  for (const url of unconfirmed) confirmedUrls.add(url);
  return true;
}

/** The same question for Run All, when each job goes to its own url. */
export async function confirmUrls(urls: readonly string[]): Promise<boolean> {
  listConnections();
  const guard = guardOf(urls);
  const doubtful = [...new Set(urls)].filter((url) => !isLoopback(url) || guardOf([url]));
  return doubtful.length === 0 || askToPublish(doubtful.join(', '), guard);
}
