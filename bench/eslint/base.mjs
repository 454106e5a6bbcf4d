import tseslint from 'typescript-eslint';

export default { ...tseslint.configs.base, files: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}'] };
