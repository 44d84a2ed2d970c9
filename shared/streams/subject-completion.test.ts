import { expect, test } from 'vitest';
import { completeSubject } from './subject-completion';

test.each([
  ['', ['audit', 'bills.', 'orders.']],
  ['or', ['orders.']],
  ['orders.', []],
  ['orders.eu', ['orders.eu.paid', 'orders.eu.placed']],
  ['orders.eu.pl', ['orders.eu.placed']],
  ['bills.any.thing', []],
  ['other', []],
])('"%s" is completed as far as a pattern spells it out', (typed, choices) => {
  expect(completeSubject(typed, ['orders.*.placed', 'orders.*.paid', 'bills.>', 'audit'])).toEqual(choices);
});
