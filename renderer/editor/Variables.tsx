import { Variable } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { VariableUse } from '../../shared/hocon/resolve/variables';
import { isSecretKey } from '../../shared/job/secrets/secret-text';
import { createPerJob } from '../ipc/per-job';
import { main } from '../ipc/requests';
import { useMainState } from '../ipc/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { counted } from '../../shared/text/figures';
import { Empty, Status } from '../ui/status';
import { TextField } from '../ui/TextField';

type Values = ReadonlyMap<string, string>;

/** While the dialog is open: the values that it started with. */
const useDialog = createPerJob<{ given?: Values }>({});

export async function editVariables(): Promise<void> {
  useDialog.setState({ given: new Map(await main.variableValues()) });
}

function close(): void {
  useDialog.setState({ given: undefined });
}

function useVariables(): VariableUse[] {
  // What the job defines itself is a substitution, and no variable.
  return (useMainState((state) => state.job?.variables) ?? []).filter(
    ({ suppliedBy }) => suppliedBy !== 'file',
  );
}

function describe({ suppliedBy, default: fallback }: VariableUse): string {
  if (suppliedBy) return 'The environment sets it, and wins over a value given here.';
  return fallback === undefined ? 'It has no default.' : 'Leave it empty for its default.';
}

function VariablesDialog({ given }: { readonly given: Values }): ReactElement {
  const variables = useVariables();
  const [values, setValues] = useState(given);
  const apply = async (): Promise<void> => {
    await main.setVariables([...values].filter(([, value]) => value !== ''));
    close();
  };
  const buttons = (
    <>
      <Button onPress={close}>Cancel</Button>
      <Button look="primary" type="submit" form="variables">
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title="Variables" onClose={close} buttons={buttons}>
      <form
        id="variables"
        className="variables-form"
        onSubmit={(event) => {
          event.preventDefault();
          void apply();
        }}
      >
        {variables.length === 0 && (
          <Empty icon={Variable} title="This job has no variables">
            {'Write ${name}, or "${name:default}" in quotes, where a value should vary.'}
          </Empty>
        )}
        {variables.length > 0 && (
          <p className="soft">Values last while this job is open, and are never stored.</p>
        )}
        {variables.map((variable, index) => {
          const { name } = variable;
          const isSecret = isSecretKey(name);
          return (
            <TextField
              key={name}
              mono
              label={name}
              type={isSecret ? 'password' : 'text'}
              autoFocus={index === 0}
              placeholder={isSecret ? undefined : variable.default}
              description={describe(variable)}
              value={values.get(name) ?? ''}
              onChange={(value) => setValues((before) => new Map(before).set(name, value))}
            />
          );
        })}
      </form>
    </Dialog>
  );
}

/** A strip under the text of a job that has variables, and the dialog that gives them values. */
export function Variables(): ReactElement {
  const variables = useVariables();
  const given = useDialog((dialog) => dialog.given);
  const unset = variables.filter(
    (variable) => !variable.set && !variable.suppliedBy && variable.default === undefined,
  );
  return (
    <>
      {variables.length > 0 && (
        <div className="variables-strip" role="group" aria-label="Variables">
          {unset.length > 0 ? (
            <Status tone="caution">No value for {unset.map(({ name }) => name).join(', ')}</Status>
          ) : (
            <Status tone="quiet" icon={Variable}>
              {counted(variables.length, 'variable')}, {variables.filter(({ set }) => set).length} set here
            </Status>
          )}
          <Button look="link" onPress={() => void editVariables()}>
            Set Variables…
          </Button>
        </div>
      )}
      {given && <VariablesDialog given={given} />}
    </>
  );
}
