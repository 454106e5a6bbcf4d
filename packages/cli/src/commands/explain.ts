import { catalogue, unknownName } from '@redislint/eslint-plugin/internal';
import { NOTICES, SEVERITY_LABEL } from '../check/report.js';
import { UsageError } from '../errors.js';
import { writeResults } from '../files/write.js';
import { rulePage } from '../rule-pages.js';
import { painter, table } from '../terminal.js';

function pageOf(given: string): string {
  const name = given.replace(/^redis\//, '');
  const known = catalogue.map((rule) => rule.name);
  if (Object.hasOwn(NOTICES, name)) return `# ${name}\n\n${NOTICES[name]}\n`;
  const [, command] = /^(audit|trace)\//.exec(name) ?? [];
  if (command) throw new UsageError(`${name} comes from \`redislint ${command}\`, and only rules have pages`);
  if (!known.includes(name)) throw new UsageError(unknownName('rule', name, known));
  const paint = painter();
  return rulePage(name).replace(/^```[^]*?^```|^#+ .*/gm, (text) =>
    text.startsWith('#') ? paint('bold', text) : text,
  );
}

function listOfRules(): string {
  const rows = catalogue.map(({ name, severity, preset, description }) => [
    name,
    SEVERITY_LABEL[severity],
    preset,
    description,
  ]);
  return `${table([['Rule', 'Level', 'Preset', 'What it asks'], ...rows])}\n`;
}

export function explain(rule?: string): void {
  writeResults(rule === undefined ? listOfRules() : pageOf(rule));
}
