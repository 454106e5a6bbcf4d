ruleDirs:
  - rules
languageGlobs:
  tsx: ['*.cjs', '*.js', '*.mjs', '*.ts', '*.tsx']
