packages:
  - packages/*
  - bench

# Their binaries come as optional dependencies, or are optional speed-ups.
ignoredBuiltDependencies:
  - esbuild
  - unrs-resolver

onlyBuiltDependencies:
  - '@ast-grep/cli'
