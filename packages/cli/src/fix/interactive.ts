import { hasLiteralText } from '@redislint/analysis';
import { confirm, isCancel, log, select, text } from '@clack/prompts';
import { applyEdits, type Draft, isRewrite, type Rewrite } from '@redislint/codemods';
import { type Finding, parseDuration, policyFor } from '@redislint/eslint-plugin/internal';
import { causeOf } from '../errors.js';
import { relativePath } from '../files/paths.js';
import { printable } from '../terminal.js';
import { refuseAll } from './file.js';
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
  hasQuit = false;
  readonly #askedKeys = new Set<string>();

  constructor(
    private readonly settings: Settings,
    /** Where a first configuration file goes. */
    private readonly root: string,
  ) {}

  /** Leaves the draft with the rewrites that the user accepts made, and all others refused. */
  async go(draft: Draft): Promise<void> {
    while (!this.hasQuit) {
      const [rewrite] = draft.nextRound();
      const keyless = rewrite ? undefined : draft.plan().find(({ finding }) => this.#lacksTtl(draft, finding));
      if (rewrite) await this.#offer(draft, rewrite);
      else if (keyless) await this.#askTtl(draft, keyless.finding);
      else return;
    }
    refuseAll(draft, 'you quit before it');
  }

  #lacksTtl(draft: Draft, { rule, facts: { key, library } }: Finding): boolean {
    if (rule !== 'require-ttl' || !key || !library || !hasLiteralText(key) || this.#askedKeys.has(key)) return false;
    return policyFor(this.settings.configFor(draft.path), key)?.ttl === undefined;
  }

  #introduce(draft: Draft, { line, rule, message }: Finding): void {
    log.step(`${printable(relativePath(draft.path))}:${line}  redis/${rule}\n${printable(message)}`);
  }

  async #offer(draft: Draft, rewrite: Rewrite): Promise<void> {
    this.#introduce(draft, rewrite.finding);
    log.message(forReading(maskedHunks(draft.path, draft.text, applyEdits(draft.text, rewrite.edits))));
    const answer = await select({
      message: (rewrite.safety === 'unsafe' ? 'Unsafe: ' : '') + printable(rewrite.description),
      options: [
        { value: 'apply', label: 'Apply' },
        { value: 'skip', label: 'Skip' },
        { value: 'quit', label: 'Quit', hint: 'keeps what you have applied' },
      ],
    });
    // One change can serve several findings, as when a loop has two commands.
    const isAlike = ({ edits }: Rewrite): boolean => JSON.stringify(edits) === JSON.stringify(rewrite.edits);
    const alike = draft.plan().filter(isRewrite).filter(isAlike);
    if (answer === 'apply') draft.apply(alike);
    else if (answer === 'skip') for (const each of alike) draft.refuse(each, 'you skipped it');
    else this.hasQuit = true;
  }

  async #askTtl(draft: Draft, finding: Finding): Promise<void> {
    const { key = '' } = finding.facts;
    const config = this.settings.configFor(draft.path);
    this.#askedKeys.add(key);
    this.#introduce(draft, finding);
    log.message(USUAL_TTLS);
    const answer = await text({
      message: `How long should ${printable(key)} live?`,
      placeholder: 'such as 10m or 24h; "never" if it is meant to last; nothing to skip',
      validate: faultInTtl,
    });
    this.hasQuit = isCancel(answer);
    const ttl = typeof answer === 'string' ? answer.trim() : '';
    if (!ttl) return;
    try {
      this.settings.addTtl(key, ttl, config);
      draft.reconfigure({ config: this.settings.configFor(draft.path) });
      const file = configFileOf(config, this.root);
      const wantsSaved = await confirm({ message: `Save it in ${printable(relativePath(file))}?` });
      this.hasQuit = isCancel(wantsSaved);
      if (wantsSaved === true) saveTtl(file, key, ttl);
    } catch (error) {
      log.error(`Not saved: ${printable(causeOf(error))}`);
    }
  }
}
