import { DANGEROUS_COMMANDS } from '../acl.js';
import { AuditError, refusesOtherMachines, valueOf } from '../facts.js';
import { type Check, need, NotChecked, placeOf } from './check.js';

const listed = (words: string[]): string => new Intl.ListFormat('en-GB').format(words);

export const ACCESS_CHECKS: Record<string, Check> = {
  *'no-password'(server) {
    const {
      openUsers,
      exposure,
      protectedMode,
      bindEndsProtection,
      emptyPasswordVariable: variable,
      container,
    } = server;
    const names = need(openUsers);
    if (names.length === 0) return;
    const isDefault = names.includes('default');
    const isNear = valueOf(exposure) === 'private' || valueOf(refusesOtherMachines(server)) === true;
    const who = isNear
      ? `Any ${container ? 'container on its networks' : 'process on the machine'}`
      : 'Anyone who can reach the port';
    const sentences = [
      variable
        ? `${variable} is not set here, and wherever it is not, no password is needed.`
        : 'No password is needed.',
      `${who} can read and delete all data.`,
      !isNear && bindEndsProtection && valueOf(protectedMode) && 'Before Redis 7.0, any bind turns protected mode off.',
      !variable && container?.ignoredVariable && `This service does not read ${container.ignoredVariable}.`,
      variable
        ? `Write \${${variable}:?}, so that nothing starts without it.`
        : 'Set requirepass, or with ACL rules give the default user a password or switch it off.',
    ];
    yield {
      severity: isNear ? 'warn' : 'error',
      messageId: variable ? 'unsetVariable' : isDefault ? 'openServer' : 'openUser',
      message: isDefault
        ? sentences.filter(Boolean).join(' ')
        : `${who} can log in as ${listed(names)} with any password. Replace nopass with a password.`,
      place: placeOf(openUsers),
    };
  },

  *'all-interfaces'({ exposure, container }) {
    if (need(exposure) !== 'everywhere') return;
    yield {
      severity: 'warn',
      messageId: container ? 'published' : 'bound',
      message: container
        ? "Its port is open on every interface of the host, and Docker's published ports go around the host's firewall. Publish or bind it on 127.0.0.1, or not at all."
        : 'It listens on every interface, so only a firewall keeps it from the internet. Set bind to 127.0.0.1 or a private address.',
      place: placeOf(exposure),
    };
  },

  *'dangerous-commands'({ users, renamed, live, name }, context) {
    const present = DANGEROUS_COMMANDS.filter((command) => !renamed.includes(command));
    if (present.length === 0) return;
    const chosen = context.user ?? live?.user;
    const candidates = need(users).filter((user) => (chosen === undefined ? user.enabled : user.name === chosen));
    if (context.user !== undefined && candidates.length === 0) throw new AuditError(`${name} has no user ${chosen}`);
    const exposed = candidates.filter(
      ({ enabled, mayRun }) => enabled && mayRun.some((command) => present.includes(command)),
    );
    if (exposed.length === 0) return;
    if (exposed.length < candidates.length)
      throw new NotChecked("only some users have them: name the application's with --user");
    const commands = present.filter((command) => exposed.some(({ mayRun }) => mayRun.includes(command)));
    const harms = [
      commands.includes('keys') && 'stall the server',
      commands.some((each) => each !== 'keys') && 'erase all data',
    ];
    yield {
      severity: 'warn',
      messageId: 'allowed',
      message: `The user ${listed(exposed.map((user) => user.name))} may run ${listed(commands.map((command) => command.toUpperCase()))}, so one call can ${harms.filter(Boolean).join(' or ')}. Give the application an ACL user with ${commands.map((command) => `-${command}`).join(' ')}.`,
      place: exposed[0]?.place,
    };
  },
};
