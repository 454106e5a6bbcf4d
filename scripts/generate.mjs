// Writes what follows from the rules' metadata: each page's header, the list of rules and the configuration's schema.
// With --check it writes nothing, and fails if any of them is out of date.
import fs from 'node:fs';
import path from 'node:path';
import * as prettier from 'prettier';
import { catalogue, configJsonSchema } from '../dist/internal.js';

process.chdir(path.join(import.meta.dirname, '..'));

const HEADER_END = '<!-- end auto-generated rule header -->';
const LIST = /(<!-- begin auto-generated rules list -->)[^]*(<!-- end auto-generated rules list -->)/;

const levelOf = ({ severity }) => (severity === 'error' ? 'Critical' : 'Moderate');

function rewriteOf({ name, group, fixes = [] }) {
  const inEditor = fixes.map((safety) => (safety === 'safe' ? 'fix' : 'suggestion'));
  return [...(group === 'Core' || name === 'check-pipeline-result' ? ['codemod'] : []), ...inEditor].join(', ');
}

function page(rule, text) {
  const facts = [
    `Level: ${levelOf(rule)}.`,
    `Preset: \`${rule.preset}\`.`,
    rewriteOf(rule) && `Rewrite: ${rewriteOf(rule)}.`,
  ];
  return `# ${rule.name}\n\n${rule.description}.\n\n${facts.join(' ')}\n\n${text.slice(text.indexOf(HEADER_END))}`;
}

function list() {
  return [...new Set(catalogue.map(({ group }) => group))].flatMap((group) => [
    `\n## ${group}\n\n| Rule | Description | Level | Preset | Rewrite |\n| - | - | - | - | - |`,
    ...catalogue
      .filter((rule) => rule.group === group)
      .map(
        (rule) =>
          `| [${rule.name}](${rule.name}.md) | ${rule.description} | ${levelOf(rule)} | ${rule.preset} | ${rewriteOf(rule)} |`,
      ),
  ]);
}

const updates = [
  ...catalogue.map((rule) => [`docs/rules/${rule.name}.md`, (text) => page(rule, text)]),
  ['docs/rules/README.md', (text) => text.replace(LIST, (_, begin, end) => [begin, ...list(), '', end].join('\n'))],
  ['schema.json', () => JSON.stringify(configJsonSchema())],
];

for (const [file, update] of updates) {
  const text = fs.readFileSync(file, 'utf8');
  const updated = await prettier.format(update(text), { ...(await prettier.resolveConfig(file)), filepath: file });
  if (updated === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${file} is out of date: run npm run generate`);
    process.exitCode = 1;
  } else {
    fs.writeFileSync(file, updated);
  }
}
