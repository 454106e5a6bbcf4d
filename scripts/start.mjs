// `npm start` shows redislint on the demo application; `npm start -- ARGS` runs `redislint ARGS`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { installAndBuild, root } from './setup.mjs';

function redislint(args, cwd) {
  return spawnSync(process.execPath, [path.join(root, 'dist/cli.js'), ...args], { cwd, stdio: 'inherit' }).status ?? 2;
}

installAndBuild();
const args = process.argv.slice(2);
if (args.length > 0) {
  // npm starts a script in the package's folder, but paths are relative to where the user is.
  process.exitCode = redislint(args, process.env.INIT_CWD);
} else {
  // The demo is meant to have findings, which is status 1.
  const checked = redislint(['check', 'fixtures/demo'], root);
  process.exitCode = checked > 1 ? checked : redislint(['fix', '--diff', 'fixtures/demo'], root);
}
