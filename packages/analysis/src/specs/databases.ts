import type { ArgumentPath } from './library-objects.js';

export type TableAction = 'read' | 'insert' | 'update' | 'delete';

/** A method in a chain of calls, and a place among its arguments. */
export type ChainPlace = [method: RegExp, path: ArgumentPath];

/** How a database library spells a query. */
export interface DatabaseSpec {
  library: string;
  /**
   * Finds the table in the outline of a chain, which keeps a call's first argument only if that is a name or a string:
   * `db.update(users).set().where()`.
   */
  table: RegExp;
  /** The methods, anywhere in the chain, that say what it does. A write comes before a read. */
  actions: Record<TableAction, RegExp>;
  /** An update that inserts when it is given a row which the other method has just made. */
  savesNew?: { method: string; madeBy: string };
  /** The objects whose keys are the columns that an update changes. */
  changes: ChainPlace[];
  /** Those whose keys are the columns that a read gives, and that it filters or sorts by. */
  selects: ChainPlace[];
  filters: ChainPlace[];
}

const anyOf = (names: string): RegExp => new RegExp(`^(${names.replaceAll(' ', '|')})$`);

const MONGO_UPDATES = 'set unset inc mul min max currentDate push pull pullAll pop addToSet'.split(' ');

/** An entity manager takes the entity first, and a repository the same arguments without it. */
const typeorm = (table: RegExp, first: number): DatabaseSpec => ({
  library: 'typeorm',
  table,
  actions: {
    update: anyOf('update updateAll save upsert increment decrement restore recover'),
    delete: anyOf('delete deleteAll clear remove softDelete softRemove'),
    insert: anyOf('insert'),
    read: anyOf('find(One|AndCount)?(By)?(OrFail)? count(By)? exists?(By)? sum average minimum maximum'),
  },
  savesNew: { method: 'save', madeBy: 'create' },
  changes: [
    [/^update$/, `${first + 1}`],
    [/^updateAll$/, `${first}`],
  ],
  selects: [[/^find/, `${first}.select`]],
  filters: [
    [/^find/, `${first}.where`],
    [/^find/, `${first}.order`],
  ],
});

export const DATABASES: DatabaseSpec[] = [
  {
    library: 'drizzle-orm',
    table:
      /\.(?:update|delete|insert|from)\((?:\w+\.)?(\w+)\)\.(?:set|where|values)|\.select\w*\(\w*\)\.from\((?:\w+\.)?(\w+)\)|\.query\.(\w+)\.find/,
    actions: {
      update: anyOf('set onConflictDoUpdate onDuplicateKeyUpdate'),
      delete: anyOf('delete'),
      insert: anyOf('insert'),
      read: anyOf('from findFirst findMany'),
    },
    changes: [
      [/^set$/, '0'],
      [/^on\w+Update$/, '0.set'],
    ],
    selects: [
      [/^select/, '0'],
      [/^find/, '0.columns'],
    ],
    filters: [],
  },
  typeorm(/(?:getRepository\((\w+)\)|(\w+?)Repo(?:sitory)?)\.\w+\([\w.']*\)$/, 0),
  typeorm(/[mM]anager\.\w+\(([A-Z]\w+)\)$/, 1),
  {
    library: 'prisma',
    table: /(?:[pP]risma\w*|\b(?:db|database|tx|trx|client))(?:\(\))?\.([a-z]\w*)\.\w+\(\w*\)/,
    actions: {
      update: anyOf('update updateMany updateManyAndReturn upsert'),
      delete: anyOf('delete deleteMany'),
      insert: anyOf('create createMany createManyAndReturn'),
      read: anyOf('findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany count aggregate groupBy'),
    },
    changes: [
      [/^update/, '0.data'],
      [/^upsert$/, '0.update'],
    ],
    selects: [[/^find/, '0.select']],
    filters: [
      [/^find/, '0.where'],
      [/^find/, '0.orderBy'],
    ],
  },
  {
    library: 'knex',
    table: /\b(?:knex|db|trx|tx)(?:\.[\w.()']*?(?:from|table|into))?\('(\w+)'\)/,
    actions: {
      update: anyOf('update upsert increment decrement merge'),
      delete: anyOf('del delete truncate'),
      insert: anyOf('insert'),
      read: anyOf('select first where\\w* pluck distinct count sum avg min max'),
    },
    changes: [[/^update$/, '0']],
    selects: [[/^(select|first)$/, '0']],
    filters: [[/^where$/, '0']],
  },
  {
    library: 'mongoose',
    table: /^(?:this\.(\w+)Model|([A-Z][a-z]\w*?)(?:Model)?)\.\w+\(/,
    actions: {
      update: anyOf('updateOne updateMany replaceOne findByIdAndUpdate findOneAndUpdate findOneAndReplace'),
      delete: anyOf('deleteOne deleteMany find(ById|One)And(Delete|Remove)'),
      insert: anyOf('create insertOne insertMany'),
      read: anyOf('find findOne findById findAndCount exists distinct countDocuments estimatedDocumentCount'),
    },
    changes: [...MONGO_UPDATES.map((operator): ChainPlace => [/[uU]pdate/, `1.$${operator}`]), [/[uU]pdate/, '1']],
    selects: [
      [/^select$/, '0'],
      [/^find(One|ById)?$/, '1'],
    ],
    filters: [[/^find(One)?$/, '0']],
  },
];

/** Found in the text of every file that writes to a table, whichever library it uses. */
export const writeTo = (table: string): RegExp =>
  new RegExp(
    `${table}\\w*\\)?\\s*\\.\\s*(up|delete|clear|create|insert|save|re(move|place|store|cover)|soft|\\w+crement|find\\w+And)|(update|delete|insert)\\((\\w+\\.)?${table}\\b|\\b(knex|db|trx|tx)\\(['"]${table}['"]`,
    'i',
  );
