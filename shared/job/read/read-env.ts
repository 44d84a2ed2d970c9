import { Block } from '../../options/block';
import { scalarOf } from '../../options/option-value';

export function readEnv(root: Block): Block | undefined {
  const env = root.block('env');
  env?.text('job.mode');
  env?.number('parallelism');
  if (!root.entry('env') && root.entry('source')) {
    const message = 'SeaTunnel refuses a job without an env block. An empty one will do.';
    root.findings.warning(
      root.entry('source')?.key ?? root.at,
      'env-missing',
      message,
      root.findings.fixes.add('Add env {}', ['env'], { kind: 'object', entries: [] }, 'first'),
    );
  }
  for (const option of env?.option.options?.filter(
    ({ type, name }) => type === 'integer' && name !== 'parallelism',
  ) ?? []) {
    const value = env?.value(option.name);
    if (value && scalarOf(option, value) === undefined)
      root.findings.warning(
        value,
        'refused-by-seatunnel',
        `SeaTunnel refuses the job, because ${option.name} is not a whole number.`,
      );
  }
  // Flink and Spark take any option of their own under a prefix.
  const own = [...(env?.object.entries ?? [])].filter(([name]) => !/^(flink|spark|execution)\./.test(name));
  if (env)
    new Block({ ...env.object, entries: new Map(own) }, env.option, env.at, env.findings).reportUnknown();
  return env;
}
