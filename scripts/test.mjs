// Installs what the tests need, builds, and runs them. Arguments go to Vitest.
import { spawnSync } from 'node:child_process';
import { installAndBuild, root, step } from './setup.mjs';

const isInstalled = (program) => !spawnSync(program, ['--version'], { stdio: 'ignore' }).error;

/** Each need is met by any of its programs. The Cluster and TLS tests start servers of their own, even beside Docker. */
const needs = [
  { programs: ['redis-server'], packages: { 'apt-get': 'redis-server', dnf: 'redis', apk: 'redis', brew: 'redis' } },
  { programs: ['openssl'], packages: { 'apt-get': 'openssl', dnf: 'openssl', apk: 'openssl', brew: 'openssl' } },
  { programs: ['git'], packages: { 'apt-get': 'git', dnf: 'git', apk: 'git', brew: 'git' } },
  {
    programs: ['chromium', 'chromium-browser', 'google-chrome'],
    packages: { 'apt-get': 'chromium', dnf: 'chromium', apk: 'chromium', brew: 'chromium' },
  },
];
const installers = {
  'apt-get': [['update'], ['install', '-y', '--no-install-recommends']],
  dnf: [['install', '-y']],
  apk: [['add']],
  brew: [['install']],
};

function installMissingPrograms() {
  const missing = needs.filter(({ programs }) => !programs.some(isInstalled));
  if (missing.length === 0) return;
  const names = missing.map(({ programs }) => programs[0]).join(', ');
  const manager = Object.keys(installers).find(isInstalled);
  if (!manager) {
    console.error(`The tests need ${names} on PATH. Install them and run npm test again.`);
    process.exit(2);
  }
  console.error(`The tests need ${names}. Installing with ${manager}.`);
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  const sudo = manager === 'brew' || process.getuid?.() === 0 ? [] : ['sudo'];
  for (const args of installers[manager]) {
    const packages = args[0] === 'update' ? [] : missing.map((need) => need.packages[manager]);
    const [command, ...rest] = [...sudo, manager, ...args, ...packages];
    step(command, rest);
  }
}

installMissingPrograms();
installAndBuild();
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, vitest, { cwd: root, stdio: 'inherit' }).status ?? 2;
