packages:
  - packages/*
  - bench

# Their binaries come as optional dependencies, or are optional speed-ups.
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - protobufjs
  - ssh2
  - unrs-resolver

onlyBuiltDependencies:
  - '@ast-grep/cli'
