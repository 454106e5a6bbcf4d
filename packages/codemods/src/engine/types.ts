import fs from 'node:fs';
import path from 'node:path';
import { groupBy, type Node, type Range, treeOf, versionOf } from '@redislint/analysis';
import type { Project, SourceFile, ts } from 'ts-morph';
import { isTypeScript, type Kind, kindAt, kindInFile } from './kinds.js';
import { morph } from './morph.js';
import { type TsConfig, tsconfigFor } from './tsconfig.js';

export interface TypeFault {
  range: Range;
  code: number;
  message: string;
}

/** A project, and the state of the files that it was last brought in line with. */
interface Loaded {
  project: Project;
  types?: Types;
}

/** Reading a project's declarations takes seconds, and keeping them hundreds of megabytes. */
const MAX_PROJECTS = 4;
const projects = new Map<string, Loaded>();

function optionsOf(config: TsConfig | undefined): ts.CompilerOptions {
  const { ModuleKind, ModuleResolutionKind } = morph().ts;
  const own = config?.options ?? { strict: true, module: ModuleKind.Preserve, lib: ['lib.es2022.d.ts'] };
  // ts-morph has TypeScript 6, which changed these defaults.
  const isOlder = config && /^\D*[1-5]\./.test(versionOf('typescript', config.file) ?? '5.');
  // ts-morph takes every file for CommonJS, so under Node's rules each new `import` would be an error.
  const isForNode = /^Node/.test(ModuleKind[own.module ?? ModuleKind.Preserve]);
  const modules = isForNode && { module: ModuleKind.Preserve, moduleResolution: ModuleResolutionKind.Bundler };
  const declarations = { declaration: true, noEmit: false, noEmitOnError: false, isolatedDeclarations: false };
  // Only some of the project's files are loaded, which the last two would take for an error.
  const partial = { allowJs: true, skipLibCheck: true, composite: false, rootDir: path.parse(process.cwd()).root };
  return { ...(isOlder && { strict: false, types: ['*'] }), ...own, ...modules, ...declarations, ...partial };
}

function load(config: TsConfig | undefined): Loaded {
  const compilerOptions = optionsOf(config);
  const key = JSON.stringify(compilerOptions);
  const loaded = projects.get(key) ?? { project: new (morph().Project)({ compilerOptions }) };
  projects.delete(key);
  projects.set(key, loaded);
  for (const oldest of [...projects.keys()].slice(0, -MAX_PROJECTS)) projects.delete(oldest);
  return loaded;
}

const read = (file: string): string | undefined =>
  fs.existsSync(file) ? new TextDecoder().decode(fs.readFileSync(file)) : undefined;

/** What the compiler says of one state of the files, each under its own tsconfig. Nothing is loaded until it is asked. */
export class Types {
  readonly #errors = new Map<string, TypeFault[]>();
  readonly #declarations = new Map<string, string>();
  #byConfig?: Map<string | undefined, string[]>;

  /** `texts` stand in for the disk. A file that is not among them costs a new program, so give all that may be asked of. */
  constructor(private readonly texts: ReadonlyMap<string, string>) {}

  /** As `kindInFile`, but where that has no answer the file is compiled with all that it imports. */
  kindOf(node: Node): Kind | undefined {
    const { file } = treeOf(node);
    return kindInFile(node) ?? (isTypeScript(file) ? kindAt(this.#sourceOf(file), node) : undefined);
  }

  errorsIn(file: string): TypeFault[] {
    if (!this.#errors.has(file)) {
      const source = this.#sourceOf(file);
      const found = source.getProject().getProgram().compilerObject.getSemanticDiagnostics(source.compilerNode);
      const errors = found.map(({ start = 0, length = 0, code, messageText }): TypeFault => {
        const message = typeof messageText === 'string' ? messageText : messageText.messageText;
        return { range: [start, start + length], code, message };
      });
      this.#errors.set(file, errors);
    }
    return this.#errors.get(file) as TypeFault[];
  }

  /** What other files see of a file's types. */
  declarationsOf(file: string): string {
    if (!this.#declarations.has(file)) {
      const targetSourceFile = this.#sourceOf(file);
      const [output] = targetSourceFile
        .getProject()
        .emitToMemory({ targetSourceFile, emitOnlyDtsFiles: true })
        .getFiles();
      this.#declarations.set(file, output?.text ?? '');
    }
    return this.#declarations.get(file) as string;
  }

  /** Loads and gives the files under the same tsconfig that name one of a file's exports, or the file itself. */
  loadUsersOf(file: string): string[] {
    const exports = this.declarationsOf(file).matchAll(/^export (?:declare |default |abstract |async )*\w+ ([\w$]+)/gm);
    const words = [...Array.from(exports, ([, name = '']) => name), `/${path.parse(file).name}`];
    const users = [...(tsconfigFor(file)?.files ?? [])].filter((other) => {
      const text = this.texts.get(other) ?? read(other);
      return words.some((word) => text?.includes(word));
    });
    for (const user of users) this.#sourceOf(user);
    return users;
  }

  #sourceOf(file: string): SourceFile {
    const config = tsconfigFor(file);
    const loaded = load(config);
    const { project } = loaded;
    const update = (each: string): void => {
      const [text, source] = [this.texts.get(each) ?? read(each), project.getSourceFile(each)];
      if (text === undefined) source?.forget();
      else if (source?.getFullText() !== text) project.createSourceFile(each, text, { overwrite: true });
    };
    if (loaded.types !== this) {
      this.#byConfig ??= groupBy(this.texts.keys(), (each) => tsconfigFor(each)?.file);
      const ambient = [...(config?.files ?? [])].filter((each) => /\.d\.[cm]?ts$/.test(each));
      const others = [...this.texts.keys()].filter((each) => project.getSourceFile(each) ?? !fs.existsSync(each));
      const earlier = project.getSourceFiles().map((each) => each.getFilePath());
      [...ambient, ...(this.#byConfig.get(config?.file) ?? []), ...others, ...earlier].forEach(update);
      // What imports brought in was read from the disk, and perhaps long ago.
      const imported = project.getProgram().compilerObject.getSourceFiles();
      for (const { fileName } of imported) if (!fileName.includes('/node_modules/')) update(path.resolve(fileName));
      loaded.types = this;
    }
    if (!project.getSourceFile(file)) update(file);
    return project.getSourceFileOrThrow(file);
  }
}
