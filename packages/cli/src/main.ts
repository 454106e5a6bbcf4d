#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { ConfigError } from '@redislint/eslint-plugin/internal';
import { Command, CommanderError, Option } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { causeOf, UsageError } from './errors.js';
import { FORMATS } from './formats/index.js';
import { formatOption, outputFile, wholeNumber, withSelection } from './options.js';
import { notify } from './terminal.js';

// Left alone, V8 lets the heap grow fourfold between collections, and a large project's trees all stay alive.
setFlagsFromString('--heap-growing-percent=80');
// A run is over before much inlining has paid for its compiling, which takes a core from the garbage collector.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');

/** A mistyped option or command may carry a password, so no more than its name is repeated. */
function notifyMisuse(text: string): void {
  const line = text.trim().replace('error: ', '').replaceAll('\n', ' ');
  notify(line.replace(/^(unknown \w+ '(?:-\w|[\w-]*))(?:[^'].*)?'/, "$1'"));
}

const program = new Command('redislint')
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: notifyMisuse });

// Each command imports its implementation when it runs, and sets `process.exitCode`.

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const notWithBaseline = ['changedSince', 'staged', 'stdinFilename', 'format', 'output', 'maxWarnings', 'baseline'];
withSelection(program.command('check'))
  .description('report Redis misuse')
  .option('--no-cache', 'neither use nor keep the outcome of a run on the same files')
  .option('--rule <rule>', 'run only this rule, even outside the preset (repeatable)', repeatable)
  .addOption(
    new Option('--stdin-filename <path>', 'check the text on stdin, as this file').conflicts([
      'changedSince',
      'staged',
    ]),
  )
  .addOption(formatOption(Object.keys(FORMATS)))
  .option('--output <file>', 'write the results to a file', outputFile)
  .option('--max-warnings <count>', 'fail on more Moderate findings than this', wholeNumber)
  .addOption(
    new Option('--update-baseline', 'record all findings as known').conflicts([...notWithBaseline, 'pruneBaseline']),
  )
  .addOption(new Option('--prune-baseline', 'forget the known findings that are gone').conflicts(notWithBaseline))
  .option('--no-baseline', 'report known findings too')
  .action(async (paths, options) => {
    process.exitCode = await (await import('./commands/check.js')).check(paths, options);
  });

withSelection(program.command('fix'))
  .description('rewrite what can be rewritten without changing behaviour, and say why the rest cannot')
  .option('--diff', 'change nothing, and print a patch that git apply takes')
  .option('--unsafe', 'also make the rewrites that change behaviour, each of which says how')
  .option('--ttl <pattern=duration>', "the TTL for keys that have none, such as 'cache:*=10m' (repeatable)", repeatable)
  .option('--rule <rule>', "only this rule's findings (repeatable)", repeatable)
  .addOption(formatOption())
  .addOption(
    new Option('--interactive', 'ask about each rewrite, and for the TTLs that are missing').conflicts([
      'diff',
      'format',
    ]),
  )
  .action(async (paths, options) => {
    process.exitCode = await (await import('./commands/fix.js')).fix(paths, options);
  });

program
  .command('keys')
  .description('list the key patterns that the code uses, and what no single file shows about them')
  .argument('[paths...]', 'files and folders (default: the current folder)')
  .addOption(formatOption())
  .option('--output <file>', 'write the results to a file', outputFile)
  .option('--max-warnings <count>', 'fail on more findings than this', wholeNumber)
  .action(async (paths, options) => {
    process.exitCode = await (await import('./commands/keys.js')).keys(paths, options);
  });

program
  .command('explain')
  .description("print a rule's page, or list the rules")
  .argument('[rule]', 'a name such as no-keys')
  .action(async (rule) => (await import('./commands/explain.js')).explain(rule));

withSelection(program.command('verify'))
  .description("prove fix's rewrites on your own tests and a real Redis; with no command, run redislint's own proofs")
  .usage('[options] [paths...] [-- <command...>]')
  .option('--unsafe', 'also the rewrites that change behaviour')
  .option('--ttl <pattern=duration>', 'the TTL for keys that have none, as for fix (repeatable)', repeatable)
  .option('--rule <rule>', "only this rule's rewrites or proofs (repeatable)", repeatable)
  .option('--image <image>', 'the container image (default: REDISLINT_REDIS_IMAGE, else the official one)')
  .addOption(formatOption(['text', 'json', 'markdown']))
  .action(async (operands, options) => {
    const command = process.argv.includes('--') ? process.argv.slice(process.argv.indexOf('--') + 1) : [];
    process.exitCode = await (await import('./commands/verify.js')).verifyCommand(operands, command, options);
  });

program
  .command('trace')
  .description('run a Node command, and report what it does to Redis at the lines that do it')
  .usage('[options] -- <command...>')
  .argument('<command...>', 'the command and its arguments, such as: npm test')
  .option('--redis', "start a throwaway Redis, and send all of the command's clients there")
  .option('--image <image>', 'as --redis, from this container image')
  .option('--save <file>', 'save the result, to compare a later run with')
  .option('--compare <file>', 'show what changed since the run saved in <file>')
  .addOption(formatOption())
  .option('--output <file>', 'write the report to a file')
  .passThroughOptions()
  .action(async (command, options) => (await import('./commands/trace.js')).trace(command, options));

program
  .command('audit')
  .description("check a running server, a redis.conf or a Compose file's Redis services, changing nothing")
  .argument('<url|file>', 'redis://user:password@host:port, rediss://… for TLS, or a file')
  .option('--role <role>', 'what the server is for: cache, queue, session or mixed')
  .option('--service <name>', 'in a Compose file, only this service')
  .option('--user <name>', "the application's ACL user (default: the URL's)")
  .option('--memory <size>', "the memory of the server's machine or container, such as 4gb")
  .option('--sample <keys>', 'the most keys to look at (default: 5000)', wholeNumber)
  .option('--all-nodes', 'on a Cluster, also connect to the other nodes that this one names')
  .option('--cacert <file>', 'the certificate authority to trust')
  .option('--cert <file>', 'the client certificate')
  .option('--key <file>', "the client certificate's key")
  .addOption(formatOption())
  .action(async (target, options) => {
    process.exitCode = await (await import('./commands/audit.js')).auditCommand(target, options);
  });

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  process.exitCode = 2;
  if (error instanceof UsageError || error instanceof ConfigError) notify(error.message);
  else console.error('redislint: internal error:', error);
}

// A reader that stops early, such as `head`, has what it wanted. Any other failure means that results were lost.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  notify(`cannot write the results: ${causeOf(error)}`);
  process.once('exit', () => (process.exitCode = 2));
});
process.stderr.on('error', () => undefined);

await program.parseAsync().catch(fail);
