import { failureOf } from '../../run/failure';
import type { Field } from '../../schema/data-type';
import { integerLimits } from '../../schema/read-value';
import type { Range } from '../../text/range';
import { valueOfTemporal, temporalOf } from '../java/moments';
import { javaPattern } from '../java/pattern';
import { RowError } from '../transform';
import { compileSign, compileArithmetic } from './arithmetic';
import { firstBranch } from './branches';
import { compileCast, commonType } from './cast';
import { compileColumn } from './columns';
import { type Compiled, constant, typeOf, type Scope, type Evaluate } from './compiled';
import { compileCondition, isCondition, equality } from './conditions';
import { compileCall } from './functions/all';
import { SqlError, type Expression } from './syntax';

/** What compiling a query found out besides its result. */
export interface Remarks {
  /** These fail every row that has values. */
  readonly faults: SqlError[];
  readonly warnings: SqlError[];
  usesPatterns: boolean;
}

function numberLiteral(expression: Expression & { text: string }): Compiled {
  const { text } = expression;
  if (!/^\d+$/.test(text)) return constant(typeOf('double'), Number(text));
  const whole = BigInt(text);
  if (whole > integerLimits.bigint)
    throw new SqlError(`${text} is too large for a whole number. Write it with a point.`, expression);
  return whole > integerLimits.int
    ? constant(typeOf('bigint'), whole)
    : constant(typeOf('int'), Number(whole));
}

/** Turns expressions into functions of a row. Nothing in a query is ever run as code. */
export class Compiler implements Scope {
  constructor(
    private readonly fields: readonly Field[],
    private readonly remarks: Remarks,
    readonly isChecked = true,
    private readonly isAlwaysReached = true,
  ) {}

  value(expression: Expression): Compiled {
    switch (expression.kind) {
      case 'null':
        return constant(typeOf('null'), null);
      case 'string':
        return constant(typeOf('string'), expression.text);
      case 'number':
        return numberLiteral(expression);
      case 'moment':
        return this.momentLiteral(expression);
      case 'column':
        return compileColumn(this, this.fields, expression);
      case 'group':
        return this.value(expression.inner);
      case 'signed':
        return compileSign(this, expression);
      case 'arithmetic':
        return compileArithmetic(this, expression);
      case 'cast':
        return compileCast(this, expression);
      case 'case':
        return this.caseOf(expression);
      case 'call':
        return compileCall(this, expression);
      case 'unsupported':
        throw new SqlError(expression.reason, expression);
      default: {
        const message =
          'SeaTunnel cannot give a condition as a value. Write CASE WHEN ... THEN true ELSE false END.';
        return { type: typeOf('boolean'), evaluate: this.fault(new SqlError(message, expression)) };
      }
    }
  }

  unchecked(expression: Expression): Compiled {
    try {
      return new Compiler(this.fields, this.remarks, false, this.isAlwaysReached).value(expression);
    } catch (error) {
      if (!(error instanceof SqlError)) throw error;
      return { type: typeOf('null'), evaluate: this.fault(error) };
    }
  }

  condition(expression: Expression): Evaluate<boolean> {
    return compileCondition(this, expression);
  }

  sometimes(): Scope {
    return new Compiler(this.fields, this.remarks, this.isChecked, false);
  }

  fault(error: SqlError): () => never {
    if (this.isAlwaysReached) this.remarks.faults.push(error);
    else this.warn(error.range, `${error.message} A row that reaches this will fail.`);
    return () => {
      throw new RowError(error.message);
    };
  }

  warn(range: Range, message: string): void {
    this.remarks.warnings.push(new SqlError(message, range));
  }

  notePattern(expression: Expression, source: (written: string) => string = String): void {
    this.remarks.usesPatterns = true;
    try {
      if (expression.kind === 'string') javaPattern(source(expression.text));
    } catch (error) {
      this.fault(new SqlError(failureOf(error).message, expression));
    }
  }

  private momentLiteral(expression: Expression & { kind: 'moment' }): Compiled {
    const { of, text, printed } = expression;
    if (this.isChecked)
      throw new SqlError(
        `SeaTunnel gives ${printed} no type, so it cannot be selected. Use PARSEDATETIME.`,
        expression,
      );
    const shape = { date: /^[\d-]+$/, time: /^[\d:.]+$/, timestamp: /T/ }[of];
    try {
      if (shape.test(text)) return constant(typeOf(of), valueOfTemporal(temporalOf(text)));
    } catch {
      // It gets the same message as text of another shape.
    }
    throw new SqlError(
      `${printed} is not in ISO form, such as 2031-05-09, 08:30:00 or 2031-05-09T08:30:00.`,
      expression,
    );
  }

  private caseOf(expression: Expression & { kind: 'case' }): Compiled {
    const later = this.sometimes();
    const subject = expression.subject && this.unchecked(expression.subject);
    const tests = expression.branches.map(([when], at): Evaluate<boolean> => {
      const scope = at === 0 ? this : later;
      if (isCondition(when)) return scope.condition(when);
      const { type, evaluate } = scope.unchecked(when);
      const equals = subject && equality(subject.type, type);
      return (values, occasion) => {
        const value = evaluate(values, occasion);
        return value === true || (equals?.(subject?.evaluate(values, occasion) ?? null, value) ?? false);
      };
    });
    const results = [
      ...expression.branches.map(([, then]) => then),
      ...(expression.otherwise ? [expression.otherwise] : []),
    ].map((result) => later.value(result));
    const type = commonType(results, expression);
    if (['array', 'map', 'row'].includes(type.kind))
      return {
        type,
        evaluate: this.fault(
          new SqlError(`SeaTunnel's CASE cannot give a value of the type ${type.kind}.`, expression),
        ),
      };
    return firstBranch(tests, results, type);
  }
}
