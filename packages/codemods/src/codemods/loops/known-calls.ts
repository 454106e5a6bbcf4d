// What a call does, going by its name.

const words = (list: string): RegExp => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);

export const PURE_GLOBAL =
  words(`Number String Boolean parseInt parseFloat isNaN isFinite encodeURI(Component)? btoa Map Set Array
  Date \\w*Error JSON.stringify (Math|Number|String|Array|Buffer|Date|Promise).\\w+ crypto.randomUUID
  Object.(keys|values|entries|fromEntries|hasOwn|is|freeze|create)`);
export const THROWING_GLOBAL = words('JSON.parse BigInt decodeURI(Component)? atob structuredClone URL RegExp');
export const CLOCK = words('Date.now performance.now process.hrtime(.bigint)?');
export const PURE_METHOD =
  words(`at charAt charCodeAt concat endsWith entries every filter find(Last)?(Index)? flat flatMap forEach
  get getTime has hasOwnProperty includes indexOf join keys lastIndexOf localeCompare map match pad(Start|End) reduce
  repeat replace(All)? slice some split startsWith substr(ing)? test to(Fixed|ISOString|LowerCase|UpperCase|String|Sorted)
  trim(Start|End)? values then catch`);
export const ARRAY_MUTATOR = words('push unshift pop shift splice sort reverse fill');
export const COLLECTION_MUTATOR = words('add set delete clear');
export const LOGGER = /(^|\.)_?(console|log|logger|debug)(\.(log|trace|debug|verbose|info|warn|error))?$/i;
/** Names that promise a value and nothing else. */
export const COMPUTES =
  /^(safeParse|parse|decode|encode|deserialize|serialize|unpack|pack|stringify|decrypt|normalize|format|convert|extract|compute|calculate|map|is|has|to|from|as)([A-Z_\d]|$)|(Key|Of|For)$/;
