// Lists the files below the working folder that send a Redis command.
import fs from 'node:fs';
import path from 'node:path';
import { isTestFile, listSourceFiles, SourceError, withUnchangedFiles } from '../dist/analysis.js';
import { analyzeFile } from '../dist/internal.js';

const root = process.cwd();

withUnchangedFiles(() => {
  for (const file of listSourceFiles(root).files.filter((each) => !isTestFile(each, root))) {
    try {
      if (analyzeFile(fs.readFileSync(file, 'utf8'), file).model?.commands.length)
        console.log(path.relative(root, file));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
    }
  }
});
