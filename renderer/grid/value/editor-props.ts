import type { PlainValue } from '../../../shared/hocon/write/plain';
import type { DataType } from '../../../shared/schema/data-type';

export interface EditorProps<Type = DataType> {
  /** The accessible name, on which those of the value's parts are built. */
  readonly label: string;
  readonly type: Type;
  readonly value: PlainValue;
  readonly onChange: (value: PlainValue) => void;
  readonly autoFocus?: boolean;
}
