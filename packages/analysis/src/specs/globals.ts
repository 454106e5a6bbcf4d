// What the language's own functions do. Whatever is not listed here is code out of sight.

const anyOf = (list: string): RegExp => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);

export const GLOBALS = {
  /** They give a string, a number or a boolean. */
  primitive: anyOf(`Number(\\.\\w+)? String Boolean parseInt parseFloat isNaN isFinite Math\\.\\w+ Array\\.isArray
    Date\\.(now|parse) performance\\.now JSON\\.stringify (en|de)codeURI(Component)? BigInt`),
  /** They give an array, a Set or a Map. */
  collection: anyOf('Array(\\.(from|of))? Set Map Object\\.(keys|values|entries)'),
  other: anyOf(`JSON\\.parse Date URL \\w*Error Buffer\\.from Object\\.(freeze|fromEntries|hasOwn) Promise\\.all`),
  throws: anyOf('JSON\\.\\w+ (en|de)codeURI(Component)? BigInt URL Array Buffer\\.from Object\\.\\w+'),
  /** Called with no argument, they give something else each time. */
  varies: anyOf('Date(\\.now)? performance\\.now Math\\.random'),
  logs: anyOf('console\\.\\w+'),
};

/** The functions of Node and of packages that make a unique id, as `package function`, and do nothing else. */
export const ID_MAKERS = anyOf(`(node:)?crypto\\srandomUUID uuid\\sv[147] nanoid\\snanoid ulidx?\\sulid
  @paralleldrive/cuid2\\screateId`);

export const METHODS = {
  /** Of strings, numbers and dates. */
  primitive: anyOf(`to(Lower|Upper)Case trim(Start|End)? (starts|ends)With pad(Start|End) substr(ing)? split
    replace(All)? charAt toFixed toString toISOString getTime`),
  /** Of strings or collections, which they leave as they are. */
  reads: anyOf(`at concat entries every filter find(Index)? flat flatMap get has includes indexOf join keys map
    reduce slice some values`),
  /** Those that give a collection, when they are called on one. */
  copies: anyOf('concat entries filter flat flatMap keys map slice values'),
  writes: anyOf('push unshift pop shift splice sort reverse fill add set delete clear'),
};
