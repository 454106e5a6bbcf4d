import { hasLiteralText } from '@redislint/analysis';
import { confirm, isCancel, log, select, text } from '@clack/prompts';
import { applyEdits, editsByFile, isRewrite, type Located, type ProjectDraft, type Rewrite } from '@redislint/codemods';
import { parseDuration, policyFor } from '@redislint/eslint-plugin/internal';
import { causeOf } from '../errors.js';
import { relativePath } from '../files/paths.js';
import { printable } from '../terminal.js';
import { forReading, maskedHunks } from './patch.js';
import { configFileOf, saveTtl } from './save-ttl.js';
import type { Settings } from './settings.js';

const USUAL_TTLS = 'Usual: rate limits 1m to 1h, caches 5m to 1h, one-time codes 5m to 15m, sessions 30m to 24h.';

function faultInTtl(answer = ''): string | undefined {
  try {
    if (!/^(never)?$/.test(answer.trim())) parseDuration(answer);
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

/** Asks the user about each rewrite, and about each key that has no TTL. */
export class Review {
  /** The user has asked to stop. What they accepted until then is kept. */
  #hasQuit = false;
  readonly #askedKeys = new Set<string>();

  constructor(
    private readonly draft: ProjectDraft,
    private readonly settings: Settings,
    /** Where a first configuration file goes. */
    private readonly root: string,
  ) {}

  /** Leaves the draft with the rewrites that the user accepts made, and all others refused. */
  async go(): Promise<void> {
    const { draft } = this;
    while (!this.#hasQuit) {
      const [rewrite] = draft.nextRound();
      const keyless = rewrite ? undefined : draft.plan().find((each) => this.#lacksTtl(each));
      if (rewrite) await this.#offer(rewrite);
      else if (keyless) await this.#askTtl(keyless);
      else return;
    }
    // Refusing one rewrite can make room for another.
    for (let left; (left = draft.plan().filter(isRewrite)).length > 0;) {
      for (const plan of left) draft.refuse(plan, 'you quit before it');
    }
  }

  #lacksTtl({ path, finding: { rule, facts } }: Located): boolean {
    const { key, library } = facts;
    if (rule !== 'require-ttl' || !key || !library || !hasLiteralText(key) || this.#askedKeys.has(key)) return false;
    return policyFor(this.settings.configFor(path), key)?.ttl === undefined;
  }

  #introduce({ path, finding: { line, rule, message } }: Located): void {
    log.step(`${printable(relativePath(path))}:${line}  redis/${rule}\n${printable(message)}`);
  }

  async #offer(rewrite: Rewrite): Promise<void> {
    const { draft } = this;
    this.#introduce(rewrite);
    for (const { path, edits } of editsByFile(rewrite)) {
      const before = draft.textOf(path) ?? '';
      const heading = path === rewrite.path ? '' : `and in ${relativePath(path)}:\n`;
      log.message(forReading(heading + maskedHunks(path, before, applyEdits(before, edits))));
    }
    const answer = await select({
      message: (rewrite.safety === 'unsafe' ? 'Unsafe: ' : '') + printable(rewrite.description),
      options: [
        { value: 'apply', label: 'Apply' },
        { value: 'skip', label: 'Skip' },
        { value: 'quit', label: 'Quit', hint: 'keeps what you have applied' },
      ],
    });
    // One change can serve several findings, as when a loop has two commands.
    const isAlike = ({ path, edits }: Rewrite): boolean =>
      path === rewrite.path && JSON.stringify(edits) === JSON.stringify(rewrite.edits);
    const alike = draft.plan().filter(isRewrite).filter(isAlike);
    if (answer === 'apply') draft.apply(alike);
    else if (answer === 'skip') for (const each of alike) draft.refuse(each, 'you skipped it');
    else this.#hasQuit = true;
  }

  async #askTtl(keyless: Located): Promise<void> {
    const { key = '' } = keyless.finding.facts;
    const config = this.settings.configFor(keyless.path);
    this.#askedKeys.add(key);
    this.#introduce(keyless);
    log.message(USUAL_TTLS);
    const answer = await text({
      message: `How long should ${printable(key)} live?`,
      placeholder: 'such as 10m or 24h; "never" if it is meant to last; nothing to skip',
      validate: faultInTtl,
    });
    this.#hasQuit = isCancel(answer);
    const ttl = typeof answer === 'string' ? answer.trim() : '';
    if (!ttl) return;
    try {
      this.settings.addTtl(key, ttl, config);
      this.draft.reconfigure();
      const file = configFileOf(config, this.root);
      const wantsSaved = await confirm({ message: `Save it in ${printable(relativePath(file))}?` });
      this.#hasQuit = isCancel(wantsSaved);
      if (wantsSaved === true) saveTtl(file, key, ttl);
    } catch (error) {
      log.error(`Not saved: ${printable(causeOf(error))}`);
    }
  }
}
