import {
  contains,
  editedSlice,
  extentOf,
  lockTakenBy,
  type Node,
  reindented,
  replace,
  usesOf,
  wrapped,
} from '@redislint/analysis';
import { type Change, type Codemod, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { moveComments } from './comments.js';
import { joinForExpireReply } from './expire-reply.js';
import { asOneSet, isPlainSet, type Joined } from './one-set.js';
import { checkKnown, type Pairing, pairingOf } from './pairing.js';
import { transactionRisk } from './queueing.js';
import { negated, statementToRemove, withRemoval } from './removal.js';
import { dependsOnReply, meansWritten, replyTestOf } from './reply-test.js';
import { bareStatementOf, type Guard, type Route, statementOf } from './route.js';
import { expiringOf, sendInScript } from './script.js';
import { sendTogether } from './together.js';
import { linkOf, transaction } from './transaction.js';

function joinAlways(context: Context, { expire }: Pairing, { write }: Route): Joined {
  const merged = isPlainSet(write) ? asOneSet(context, write, expire) : undefined;
  return merged ?? sendTogether(context, write, expiringOf(expire), [linkOf(context, expire)]);
}

/** `write; if (ttl) expire` becomes `if (ttl) both else write`. */
function joinIf(context: Context, pairing: Pairing, { write }: Route, { test, holds }: Guard): Joined {
  const { tree, style } = context;
  const { call } = write;
  const statement = bareStatementOf(write);
  const merged = isPlainSet(write) ? asOneSet(context, write, pairing.expire) : undefined;
  const both = merged
    ? editedSlice(tree.text, call.range, merged.edits)
    : transaction(context, write, [linkOf(context, pairing.expire)], { extra: 1 });
  const condition = holds ? tree.textOf(test) : negated(tree, test);
  const alone = reindented(tree, call.range, style.indentAt(call.range[0]) + style.indent);
  const code = context.code(call);
  const edit = statement
    ? replace(
        { range: extentOf(tree, statement) },
        code`
        if (${condition}) {
          await ${both};
        } else {
          await ${alone};
        }`,
      )
    : replace(
        call,
        code`
        (${/Conditional|Assignment|Sequence/.test(test.type) ? `(${condition})` : condition}
          ? ${both}
          : ${alone})`,
      );
  return merged
    ? { ...merged, edits: [edit] }
    : { edits: [edit], how: 'one MULTI', risk: transactionRisk(context.model, write) };
}

function joinOnReply(context: Context, pairing: Pairing, route: Route, guard: Guard, removed: Node): Joined {
  const { model, tree } = context;
  const { write } = route;
  const test =
    replyTestOf(model, write, guard) ?? decline('EXPIRE depends on the reply in a way that a script cannot repeat');
  if (typeof test.operand === 'object') checkKnown(model, route, pairing.expire, test.operand, "EXPIRE's condition");
  // A variable that only the guard read would be left unused.
  const uses = usesOf(tree, write.call).filter((use) => !contains(removed, use));
  const declaration = statementOf(write.call);
  const wait = wrapped(write.call).parent as Node;
  const isDeclared =
    declaration.type === 'VariableDeclaration' &&
    declaration.declarations.length === 1 &&
    wait.parent?.parent === declaration;
  const undeclare =
    uses.length === 0 && isDeclared ? [replace({ range: [declaration.range[0], wait.range[0]] }, '')] : [];

  // A SET with no condition always answers OK.
  const isAlways = write.name === 'set' && isPlainSet(write) && !write.returnsOld && meansWritten(test);
  const always = isAlways ? asOneSet(context, write, pairing.expire) : undefined;
  if (always) return { ...always, edits: [...undeclare, ...always.edits] };

  const takesKey = write.condition === 'NX' && !write.returnsOld && meansWritten(test);
  // A lock's SET stays in sight of the rules that check locks.
  const isLock = !!lockTakenBy(model.project, write);
  const merged = takesKey ? asOneSet(context, write, pairing.expire, isLock) : undefined;
  if (!merged)
    return {
      edits: [...undeclare, sendInScript(context, write, expiringOf(pairing.expire), test, uses.length > 0)],
      how: 'one script',
    };
  const risk = pairing.seconds ? undefined : 'a TTL of zero or less now fails, where it deleted the key';
  return { ...merged, edits: [...undeclare, ...merged.edits], risk };
}

function join(context: Context, pairing: Pairing, route: Route, removed: Node): Joined {
  const { guard, write } = route;
  if (!guard) return joinAlways(context, pairing, route);
  return dependsOnReply(context.model, write, guard.test)
    ? joinOnReply(context, pairing, route, guard, removed)
    : joinIf(context, pairing, route, guard);
}

/** Sends each write together with its TTL: in SET itself, in a MULTI, or in a script where the reply decides. */
export const joinWriteAndExpire: Codemod = (context): Change => {
  const special = joinForExpireReply(context);
  if (special) return special;
  const pairing = pairingOf(context);
  const { expire, routes } = pairing;
  const [{ first, guard }] = routes;
  const removed = statementToRemove(expire, guard);
  const joined = routes.map((route) => join(context, pairing, route, removed));
  const joining = joined.flatMap((each) => each.edits);
  const edits = pairing.staysToo ? joining : withRemoval(context, routes[0], removed, joining);

  const names = [...new Set(routes.map(({ write }) => write.name.toUpperCase()))].join(', ');
  const how = [...new Set(joined.map((each) => each.how))].join(' or ');
  const action = `Send ${names} and ${expire.name.toUpperCase()} as ${how}`;
  const change = changeWith([pairing.risk, ...joined.map(({ risk }) => risk)], action, [
    ...moveComments(context, edits, first),
    ...edits,
  ]);
  // An EXPIRE that floated is now waited for with its write. In one SET, none is left to be sent once per item of a loop.
  return { ...change, mends: ['no-floating-command', ...(how === 'one SET' ? ['no-command-in-loop'] : [])] };
};
