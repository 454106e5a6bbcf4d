/** A place in the traced program, after source maps. Lines and columns start at 1. */
export interface Site {
  /** The same in every process. */
  id: string;
  file: string;
  line: number;
  column: number;
  /** Names the function that holds the place. */
  scope: string;
}

/** The program's own frames, innermost first. `null` stands where `map`, `Promise.all` or the like fans out. */
export type Stack<Frame = Site> = (Frame | null)[];

const TEST_FILE = /(^|[\\/])(tests?|__tests__|__mocks__|spec|e2e)[\\/]|[.\-_](test|spec)\.[cm]?[jt]sx?$/;

/** Only the path below the project counts, as a project may itself lie in a folder named `test`. */
export function isTestFile(relativePath: string): boolean {
  return TEST_FILE.test(relativePath);
}

export function isDependency(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file);
}
