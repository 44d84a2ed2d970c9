import { createContext, Script } from 'node:vm';
import type { WithinTime } from '../../../shared/pipeline/transform';

let caller: { readonly script: Script; readonly context: { work?: () => unknown } } | undefined;

/**
 * Node can interrupt a regular expression only inside a script that has a timeout. This one fixed script does nothing
 * but call the work, so no text of a job is ever run.
 */
export const withinTime: WithinTime = <Result>(milliseconds: number, work: () => Result) => {
  const { script, context } = (caller ??= { script: new Script('work()'), context: createContext({}) });
  context.work = work;
  try {
    return script.runInContext(context, { timeout: milliseconds }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
};
