import { parse } from '@redislint/analysis';
import { describe, expect, test } from 'vitest';
import { Baseline, Baselines, fingerprints, mergeFindings } from '../src/internal.js';
import { applySuppressions } from '../src/suppressions.js';
import { temporaryProject } from './temporary-project.js';

describe('the places of one cause', () => {
  const sites = ['a', 'b', 'c'].map((file) => ({ file, range: [0, 1], role: 'same' }));
  const shown = (levels) => {
    const findingsIn = (file) =>
      levels[file]
        ? [
            {
              rule: 'r',
              range: [0, 1],
              level: levels[file],
              harm: 0,
              related: sites.filter((site) => site.file !== file),
            },
          ]
        : [];
    return sites.flatMap(({ file }) =>
      mergeFindings(file, findingsIn(file), findingsIn).map(({ related }) =>
        [file, ...related.map((site) => site.file)].join(),
      ),
    );
  };

  test('are one finding, at the first', () =>
    expect(shown({ a: 'moderate', b: 'moderate', c: 'moderate' })).toEqual(['a,b,c']));
  test('never hide behind a milder one', () =>
    expect(shown({ a: 'minor', b: 'minor', c: 'critical' })).toEqual(['c,a,b']));
  test('leave out those that are known or suppressed', () => expect(shown({ c: 'moderate' })).toEqual(['c']));
});

describe.each([
  ['via', true],
  ['cause', false],
  ['same', false],
])('what hides the related place of a finding, in the role %s, hides the finding: %s', (role, hides) => {
  const wrapper = 'export function find(pattern) {\n  // redislint-ignore no-keys\n  return redis.keys(pattern);\n}\n';
  const { at, write } = temporaryProject({ 'store.ts': wrapper });
  const range = [wrapper.indexOf('keys('), wrapper.indexOf('(pattern);')];
  const caller = parse("find('a:*');", at('app.ts'));
  const finding = { rule: 'no-keys', range: [0, 4], related: [{ file: at('store.ts'), range, role }] };

  test('a comment', () => {
    expect(applySuppressions(caller, [finding], ['no-keys']).findings).toHaveLength(hides ? 0 : 1);
  });

  test('an entry of the baseline', () => {
    const [fingerprint] = fingerprints(parse(wrapper, at('store.ts')), [{ rule: 'no-keys', range }]);
    const entry = { file: at('store.ts'), rule: 'no-keys', fingerprint };
    write('redislint.baseline.jsonl', new Baseline(at('redislint.baseline.jsonl'), [entry]).toString());
    expect(new Baselines().unknown(caller, [finding])).toHaveLength(hides ? 0 : 1);
  });
});
