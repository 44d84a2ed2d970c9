import { Plus, Trash2 } from 'lucide-react';
import { useState, type FormEvent, type ReactElement } from 'react';
import type { JobCommand } from '../../shared/edit/command';
import type { Template } from '../../shared/message/template';
import type { Column } from '../../shared/pipeline/columns';
import { editJob, editShownValue } from '../job/edit-job';
import { Button } from '../ui/Button';
import { CommitField } from '../ui/CommitField';
import { TextField } from '../ui/TextField';

const example = 'orders.{{partition 4 .customer}}';

function setColumn(path: readonly string[], template?: string): JobCommand {
  return { type: 'set-bench', path: ['columns', ...path], value: template };
}

/** A column that is an object has one line for each of its keys. */
function linesOf({ name, template, entries }: Column): { path: string[]; template: Template }[] {
  return (
    entries?.map(([key, inner]) => ({ path: [name, key], template: inner })) ?? [{ path: [name], template }]
  );
}

export function ComputedColumns({ columns }: { columns: readonly Column[] }): ReactElement {
  const [name, setName] = useState('');
  const [template, setTemplate] = useState('');
  const add = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!(await editJob(setColumn([name.trim()], template)))) return;
    setName('');
    setTemplate('');
  };
  return (
    <section className="computed-columns" aria-label="Computed columns">
      <h3 className="caption">Computed columns</h3>
      <p className="soft">
        Fields added to each row after the transforms, from <code>{'{{.field}}'}</code>,{' '}
        <code>{'{{partition 4 .field}}'}</code>, <code>{'{{hash .a .b}}'}</code>, <code>{'{{json .}}'}</code>,{' '}
        <code>{'{{uuid}}'}</code>, <code>{'{{now}}'}</code>, <code>{'{{row}}'}</code> and{' '}
        <code>{'{{run}}'}</code>.
      </p>
      {columns.flatMap(linesOf).map((column) => (
        <div key={column.path.join('.')} className="computed-column">
          <CommitField
            label={column.path.join('.')}
            value={column.template.map((part) => (typeof part === 'string' ? part : part.written)).join('')}
            onCommit={(text) => editShownValue(setColumn(column.path, text.trim()))}
          />
          <Button
            look="quiet"
            icon={Trash2}
            hint={`Remove ${column.path.join('.')}`}
            onPress={() => void editJob(setColumn(column.path))}
          />
        </div>
      ))}
      <form className="computed-column" onSubmit={(event) => void add(event)}>
        <TextField mono label="New column" placeholder="subject" value={name} onChange={setName} />
        <TextField mono label="Template" placeholder={example} value={template} onChange={setTemplate} />
        <Button type="submit" icon={Plus} isDisabled={name.trim() === '' || template === ''}>
          Add
        </Button>
      </form>
    </section>
  );
}
