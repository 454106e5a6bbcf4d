/** A place in the traced program, after source maps. Lines and columns start at 1. */
export interface Site {
  /** The same in every process. */
  id: string;
  file: string;
  line: number;
  column: number;
  /** The file that ran, before source maps. */
  script: string;
  /** Names the function that holds the place. */
  scope: string;
}

/** The program's own frames, innermost first. `null` stands where `map`, `Promise.all` or the like fans out. */
export type Stack<Frame = Site> = (Frame | null)[];

export function isDependency(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file);
}
