import {
  type CacheFill,
  comesFrom,
  type Condition,
  conditionsOf,
  contains,
  factsOf,
  fillOf,
  fillsIn,
  fitted,
  GIVES_FALSY,
  guardsOf,
  hitsOf,
  lastName,
  type Model,
  type Node,
  replace,
  treeOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';
import { defineRule } from '../rule.js';
import {
  isParsedByLibrary,
  loadsAnything,
  lostInJson,
  mismatchOf,
  parserOf,
  plainHitsOf,
  storesBoolean,
} from './hit-values.js';

/** The test that takes a parsed `0`, `false` or `''` for a miss, where the load can give one. */
function falsyTestOf(model: Model, fill: CacheFill): Node | undefined {
  const { project, tree } = model;
  const { read, write, loads } = fill;
  const [load, ...others] = loads.map(({ node }) => node);
  if (load?.type !== 'CallExpression' || others.length > 0) return undefined;
  const isAnyValue = loadsAnything(fill) && !!read.host?.typeParameters?.params.some(({ constraint }) => !constraint);
  const isWrapped = !write.value || project.originsOf(write.value).some(({ changes }) => changes.includes('regrouped'));
  if (isWrapped || !(isAnyValue || GIVES_FALSY.test(lastName(load) ?? '') || storesBoolean(model, fill)))
    return undefined;
  const isOfLoad = ({ test, holds }: Condition): boolean =>
    !!holds && test.type === 'Identifier' && project.originsOf(test).some(({ call }) => call.node === load);
  // Code that stores only truthy values has no falsy hit. In a helper for any value, that test is the same mistake.
  if (!isAnyValue && conditionsOf(write.call).flatMap(factsOf).some(isOfLoad)) return undefined;
  const parser = parserOf(read);
  const isParsed = (test: Node): boolean =>
    isParsedByLibrary(read) ||
    (!!parser &&
      (treeOf(parser) !== tree || !contains(read.host, parser) || contains(tree.definitionOf(test), parser)));
  return [...hitsOf(project, fill), write.call]
    .flatMap((node) => conditionsOf(node).flatMap(factsOf))
    .map(({ test }) => test)
    .find((test) => test.type === 'Identifier' && comesFrom(project, test, read, 'regrouped') && isParsed(test));
}

/** `value !== null || value !== undefined`, which every value passes. */
function passesAll({ tree }: Model, test: Node): boolean {
  const [, left, first, right, second] =
    /^(.+) !== (null|undefined) \|\| (.+) !== (null|undefined)$/.exec(
      tree.textOf(test).slice(0, 200).replace(/\s+/g, ' '),
    ) ?? [];
  return !!left && left === right && first !== second;
}

function askForPresence(test: Node): InlineFix {
  const name = treeOf(test).textOf(test);
  const edits = [replace(test, fitted(test, `${name} !== null && ${name} !== undefined`))];
  return { safety: 'unsafe', description: 'Serve falsy values from the cache too', edits };
}

function requireBoth(test: Node): InlineFix {
  const edits = [replace(test, treeOf(test).textOf(test).replace('||', '&&'))];
  return { safety: 'unsafe', description: 'Stop caching null and undefined', edits };
}

export default defineRule({
  name: 'consistent-cache-value',
  description: 'Require a cache hit to give what a miss gives',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    falsy:
      "A cached `0`, `false` or `''` in `{{key}}` fails this test, so it is loaded again on every call. Compare with `null` and `undefined`.",
    alwaysStored:
      'Every value passes this test, so a load that finds nothing is cached in `{{key}}` too. Join the comparisons with `&&`.',
    otherValue:
      'A miss returns something else than it stores in `{{key}}`, so a hit gives callers another shape. Store what is returned.',
    unparsed: 'A hit returns the JSON text in `{{key}}`, and a miss the value itself. Parse the text.',
    asText:
      'A miss returns a number or bytes, and a hit the text in `{{key}}`. Convert the text to a number, or read bytes as a Buffer.',
    lostInJson:
      '`{{key}}` holds a {{kind}} as JSON, so a miss gives a {{kind}} and a hit does not. Revive it after parsing, or return plain data on both paths.',
  },
  fixes: ['unsafe'],
  *check(model, config) {
    for (const fill of fillsIn(model)) {
      const { key, read, write, helper } = fill;
      let own = fill;
      while (own.helper && own.write.inner) own = fillOf(model.project, own.write.inner) ?? own;
      const hits = own.helper ? [] : plainHitsOf(model, own);
      const lost = !helper || helper.loader ? lostInJson(model, fill, hits, isStrict(config)) : undefined;
      if (lost)
        yield {
          subject: helper ? read : (hits[0] ?? read),
          messageId: 'lostInJson',
          data: { key, kind: lost.kind },
          related: [write, lost.at],
        };
      if (helper) continue;
      const falsy = falsyTestOf(model, fill);
      if (falsy)
        yield { subject: falsy, messageId: 'falsy', data: { key }, related: [read], fix: askForPresence(falsy) };
      const open = guardsOf(write.call).find((test) => passesAll(model, test));
      if (open)
        yield { subject: open, messageId: 'alwaysStored', data: { key }, related: [write], fix: requireBoth(open) };
      const mismatch = mismatchOf(model, fill, hits);
      if (mismatch)
        yield { subject: write, messageId: mismatch.kind, data: { key }, related: [...hits, mismatch.miss] };
    }
  },
});
