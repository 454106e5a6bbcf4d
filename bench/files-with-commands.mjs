// Lists the files below the working folder that send a Redis command.
import fs from 'node:fs';
import { isSourceFile, SourceError, withUnchangedFiles } from '../dist/analysis.js';
import { analyzeFile, isTestFile } from '../dist/internal.js';

const isProduction = (file) => isSourceFile(file) && !isTestFile(file) && !/node_modules|\.yarn/.test(file);

withUnchangedFiles(() => {
  for (const file of fs.readdirSync('.', { recursive: true }).filter(isProduction)) {
    try {
      if (fs.statSync(file).isFile() && analyzeFile(fs.readFileSync(file, 'utf8'), file).model?.commands.length)
        console.log(file);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
    }
  }
});
