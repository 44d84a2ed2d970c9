import { Plus, Trash2 } from 'lucide-react';
import { useState, type FormEvent, type ReactElement } from 'react';
import type { JobCommand } from '../../shared/edit/command';
import type { Column } from '../../shared/pipeline/columns';
import { editJob, editShownValue } from '../job/edit-job';
import { Button } from '../ui/Button';
import { CommitField } from '../ui/CommitField';
import { TextField } from '../ui/TextField';

const example = 'orders.{{partition 4 .customer}}';

function setColumn(name: string, template?: string): JobCommand {
  return { type: 'set-bench', path: ['columns', name], value: template };
}

export function ComputedColumns({ columns }: { columns: readonly Column[] }): ReactElement {
  const [name, setName] = useState('');
  const [template, setTemplate] = useState('');
  const add = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (!(await editJob(setColumn(name.trim(), template)))) return;
    setName('');
    setTemplate('');
  };
  return (
    <section className="computed-columns" aria-label="Computed columns">
      <h3 className="caption">Computed columns</h3>
      <p className="soft">
        String fields added to each row, from <code>{'{{.field}}'}</code>,{' '}
        <code>{'{{partition 4 .field}}'}</code>, <code>{'{{hash .a .b}}'}</code>, <code>{'{{row}}'}</code> and{' '}
        <code>{'{{run}}'}</code>.
      </p>
      {columns.map((column) => (
        <div key={column.name} className="computed-column">
          <CommitField
            label={column.name}
            value={column.template.map((part) => (typeof part === 'string' ? part : part.written)).join('')}
            onCommit={(text) => editShownValue(setColumn(column.name, text.trim()))}
          />
          <Button
            look="quiet"
            icon={Trash2}
            hint={`Remove ${column.name}`}
            onPress={() => void editJob(setColumn(column.name))}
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
