import { memoize } from '../collections.js';
import { isLogged } from '../flow/reads.js';
import { familyOf } from '../operations/keys.js';
import type { Model } from '../operations/model.js';
import { closest, hasWord, isClass, isFunction, lastName, type Node, rootOf } from '../syntax/ast.js';
import type { Identity } from '../values/identity.js';
import type { KeyLife } from './key-lives.js';
import type { Project } from './project.js';

/** The texts that a file gives to calls other than commands, wrappers and logging. */
const handedTexts = memoize((model: Model): Set<string | Identity> => {
  const { tree } = model;
  const isUnseen = (call: Node): boolean => model.operationsAt(call).length === 0;
  const leavesOf = (node: Node | null): Node[] => {
    if (node?.type === 'ArrayExpression') return node.elements.flatMap(leavesOf);
    if (node?.type === 'ObjectExpression') return node.properties.flatMap(leavesOf);
    if (node?.type === 'Property') return leavesOf(node.value);
    return node && !isFunction(node) && !isLogged(node) && isUnseen(node) ? [node] : [];
  };
  const calls = [...tree.all('CallExpression'), ...tree.all('NewExpression')].filter(isUnseen);
  return new Set(
    calls.flatMap((call) => call.arguments.flatMap(leavesOf)).map((leaf) => familyOf(model.at(leaf).text())),
  );
});

/** What a file that builds one of these keys would have to spell: its beginning, or the name of its constant or builder. */
function spellingsOf({ key: { pattern, literal }, uses }: KeyLife): string[] {
  const piece = pattern.split('*').find((each) => /\w{3}/.test(each));
  const texts = literal ? ["'", '"', '`'].map((quote) => quote + literal + quote) : piece ? [piece] : [];
  const names = uses.slice(0, 5).flatMap(({ key: { expression } }) => {
    const sources = expression.definitions().flatMap((each) => {
      const parts = each.tree.childrenOf(each.node).filter(({ type }) => type !== 'TemplateElement');
      return /^(TemplateLiteral|BinaryExpression)$/.test(each.node.type) ? parts.map((part) => each.at(part)) : each;
    });
    const isShared = ({ node, tree }: (typeof sources)[number]): boolean => {
      const root = rootOf(node.type === 'CallExpression' ? node.callee : node);
      return root.type === 'ThisExpression' || tree.scopes.bindingOf(root)?.scope.type === 'Program';
    };
    return sources.flatMap((each) => (isShared(each) && each.text().pattern !== '*' && lastName(each.node)) || []);
  });
  return [...texts, ...new Set(names.filter((name) => name.length > 6 || !hasWord([name], /^(keys?|prefix|name)$/)))];
}

const escapesIn = memoize((project: Project) =>
  memoize((life: KeyLife): boolean => {
    // A base class has the fields of its subclass.
    const isInherited = life.uses.some(
      ({ key: { node } }) => rootOf(node).type === 'ThisExpression' && closest(node, isClass)?.superClass,
    );
    const own = new Set(
      life.uses.flatMap(({ operation, key }) => [operation.via[0].tree.file, key.expression.tree.file]),
    );
    const homes = life.uses.slice(0, 5).flatMap(({ key }) => key.expression.definitions().map(({ tree }) => tree.file));
    const spellings = spellingsOf(life);
    const mayHandOn = (file: string, text: string): boolean => {
      if (!own.has(file) && !spellings.some((each) => text.includes(each))) return false;
      const model = project.models.get(file);
      if (model) return handedTexts(model).has(familyOf(life.key));
      // The file that only declares the name does nothing with it.
      return !own.has(file) && !homes.includes(file) && spellings.every((each) => !declares(text, each));
    };
    return isInherited || [...project.importers.modules].some(([file, { text }]) => mayHandOn(file, text));
  }),
);

const declares = (text: string, name: string): boolean =>
  /^[\w$]+$/.test(name) && [`const ${name} =`, `function ${name}(`, ` ${name}: `].some((each) => text.includes(each));

/** Whether code out of sight may get a key's name, and so do anything to the key. */
export function keyEscapes(project: Project, life: KeyLife): boolean {
  return !project.isFullyRead || life.isScripted || escapesIn(project)(life);
}
