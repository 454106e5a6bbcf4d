import { catalogue } from '@redislint/eslint-plugin/internal';
import manifest from '../../../../package.json' with { type: 'json' };
import {
  allProblems,
  isMinor,
  NOT_CHECKED,
  NOTICES,
  type Problem,
  type Report,
  type ReportedFile,
  ruleId,
} from '../check/report.js';
import { uriOf } from '../files/paths.js';
import { LINE_END } from '../files/source.js';
import { labelOf, messageWithReach, whyMinor } from '../review/context.js';
import { rulePage, ruleSection } from '../rule-pages.js';
import { clip, notify, plural, printableJson } from '../terminal.js';
import { lineHasher } from './line-hash.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

// GitHub refuses a file with more results, or with longer descriptions.
const MAX_RESULTS = 25_000;
const MAX_TEXT = 1024;
/** It keeps no more than this many places of a result. */
const MAX_RELATED = 100;

/** In a message, braces hold placeholders and `[text](target)` is a link. */
function messageText(text: string): { text: string } {
  const plain = clip(text, MAX_TEXT).replace(/[{}]/g, '$&$&');
  return { text: plain.includes('](') ? plain.replace(/[\\[\]]/g, '\\$&') : plain };
}

function describeRule(name: string): object {
  const rule = catalogue.find((each) => each.name === name);
  const summary = rule?.description ?? NOTICES[name] ?? name;
  const harm = (rule && ruleSection(name, 'What goes wrong')) || summary;
  const page = rule ? rulePage(name) : summary;
  return {
    id: ruleId(name),
    name,
    shortDescription: { text: clip(summary, MAX_TEXT) },
    fullDescription: { text: clip(harm.split('\n\n', 1).join().replaceAll('\n', ' '), MAX_TEXT) },
    help: { text: page, markdown: page },
    defaultConfiguration: { level: rule?.severity === 'error' || name === NOT_CHECKED ? 'error' : 'warning' },
    properties: { tags: ['redis'] },
  };
}

/** Only the first line: a pull request shows an alert only if its diff has all the alert's lines. */
function regionOf({ file, finding: { line, column, endLine, endColumn, range } }: Problem): object {
  const end = endLine > line ? column + file.text.slice(...range).search(LINE_END) : endColumn;
  return { startLine: line, startColumn: column, endLine: line, endColumn: end };
}

export function render(report: Report): string {
  const locationOf = (file: string, region: object): object => ({
    physicalLocation: { artifactLocation: { uri: uriOf(file, report.root) }, region },
  });
  const problems = allProblems(report);
  const all = problems.filter((problem) => !isMinor(problem));
  const shown = all.slice(0, MAX_RESULTS);
  const names = [...new Set(shown.map(({ finding }) => finding.rule))];
  const hashers = new Map<ReportedFile, (line: number) => string>();

  const resultOf = (problem: Problem): object => {
    const { file, finding, fingerprint } = problem;
    const hashOf = hashers.get(file) ?? lineHasher((file.bom ? '\ufeff' : '') + file.text);
    hashers.set(file, hashOf);
    return {
      ruleId: ruleId(finding.rule),
      ruleIndex: names.indexOf(finding.rule),
      level: finding.level === 'critical' ? 'error' : 'warning',
      message: messageText(messageWithReach(finding)),
      locations: [locationOf(file.path, regionOf(problem))],
      relatedLocations: finding.related.slice(0, MAX_RELATED).map((place, index) => {
        const { line: startLine, column: startColumn, endLine, endColumn } = place;
        const region = { startLine, startColumn, endLine, endColumn };
        return { id: index + 1, message: { text: labelOf(place) }, ...locationOf(place.file, region) };
      }),
      partialFingerprints: {
        'redislint/v1': fingerprint,
        primaryLocationLineHash: finding.rule === NOT_CHECKED ? undefined : hashOf(finding.line),
      },
    };
  };

  const leftOut = all.length > shown.length && `${plural(all.length - shown.length, 'finding')} left out of the SARIF`;
  if (leftOut) notify(leftOut);
  // A result of any level becomes an alert and an annotation, which a Minor finding must not.
  const notes = problems.filter(isMinor).map((problem) => ({
    level: 'note',
    message: messageText(`Minor: ${ruleId(problem.finding.rule)}. ${whyMinor(problem.finding)}`),
    locations: [locationOf(problem.file.path, regionOf(problem))],
  }));
  const notifications = [
    ...(leftOut ? [{ level: 'warning', message: { text: leftOut } }] : []),
    ...notes.slice(0, MAX_RESULTS),
  ];
  const run = {
    tool: { driver: { name: manifest.name, semanticVersion: manifest.version, rules: names.map(describeRule) } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    columnKind: 'utf16CodeUnits',
    results: shown.map(resultOf),
  };
  return printableJson({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
}
