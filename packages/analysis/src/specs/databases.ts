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
  /** The objects whose keys are the columns that an update changes. */
  changes: ChainPlace[];
  /** Those whose keys are the columns that a read gives, and that it filters or sorts by. */
  selects: ChainPlace[];
  filters: ChainPlace[];
}

const anyOf = (names: string): RegExp => new RegExp(`^(${names.replaceAll(' ', '|')})$`);

export const DATABASES: DatabaseSpec[] = [
  {
    library: 'drizzle-orm',
    table:
      /\.(?:update|delete|insert|from)\((?:\w+\.)?(\w+)\)\.(?:set|where|values)|\.select\w*\(\w*\)\.from\((?:\w+\.)?(\w+)\)|\.query\.(\w+)\.find/,
    actions: {
      update: anyOf('set onConflictDoUpdate'),
      delete: anyOf('delete'),
      insert: anyOf('insert'),
      read: anyOf('from findFirst findMany'),
    },
    changes: [
      [/^set$/, '0'],
      [/^onConflictDoUpdate$/, '0.set'],
    ],
    selects: [[/^select/, '0']],
    filters: [],
  },
  {
    library: 'typeorm',
    table: /(?:getRepository\((\w+)\)|(\w+?)Repo(?:sitory)?)\.\w+\([\w.']*\)$|[mM]anager\.\w+\(([A-Z]\w+)\)$/,
    actions: {
      update: anyOf('update save upsert increment decrement'),
      delete: anyOf('delete remove softDelete softRemove'),
      insert: anyOf('insert'),
      read: anyOf('find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount count countBy'),
    },
    changes: [
      [/^update$/, '2'],
      [/^update$/, '1'],
    ],
    selects: [[/^find/, '0.select']],
    filters: [[/^find/, '0.where']],
  },
  {
    library: 'prisma',
    table: /(?:[pP]risma\w*|\b(?:db|database|tx|trx|client))(?:\(\))?\.([a-z]\w*)\.\w+\(\w*\)/,
    actions: {
      update: anyOf('update updateMany updateManyAndReturn upsert'),
      delete: anyOf('delete deleteMany'),
      insert: anyOf('create createMany createManyAndReturn'),
      read: anyOf('findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany count'),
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
      update: anyOf('update increment decrement merge'),
      delete: anyOf('del delete truncate'),
      insert: anyOf('insert'),
      read: anyOf('select first where pluck count'),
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
      delete: anyOf('deleteOne deleteMany findByIdAndDelete findOneAndDelete'),
      insert: anyOf('create insertMany'),
      read: anyOf('find findOne findById countDocuments'),
    },
    changes: [
      [/[uU]pdate/, '1.$set'],
      [/[uU]pdate/, '1.$inc'],
      [/[uU]pdate/, '1.$push'],
      [/[uU]pdate/, '1.$pull'],
      [/[uU]pdate/, '1'],
    ],
    selects: [[/^select$/, '0']],
    filters: [[/^find(One)?$/, '0']],
  },
];

/** Found in the text of every file that writes to a table, whichever library it uses. */
export const writeTo = (table: string): RegExp =>
  new RegExp(
    `${table}\\w*\\)?\\s*\\.\\s*(up|delete|create|insert|save|remove|soft|replace|\\w+crement|find\\w+And)|(update|delete|insert)\\((\\w+\\.)?${table}\\b|\\b(knex|db|trx|tx)\\(['"]${table}['"]`,
    'i',
  );
