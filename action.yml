name: redislint
description: Reviews a change for Redis misuse, with annotations and a job summary. Needs only a read-only token.

inputs:
  base:
    description: >-
      The ref that the change is compared with. The default is a pull request's or merge queue's base.
      With none, every file is checked.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}
  paths:
    description: The files and folders to check, one a line.
    default: ''
  preset:
    description: recommended, strict or all. The default is the configured one.
    default: ''
  max-warnings:
    description: Fail when there are more Moderate findings than this.
    default: ''
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    # Inputs reach the script only as variables, so a branch's name is never run as code.
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_PRESET: ${{ inputs.preset }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
      run: |
        # An installed package is built already; a checkout of redislint is not.
        if [ ! -f "$GITHUB_ACTION_PATH/dist/cli.js" ]; then
          (cd "$GITHUB_ACTION_PATH" && node scripts/start.mjs --version)
        fi

        args=(--format github)
        if [ -n "$INPUT_BASE" ]; then
          # The default checkout has one commit and no other branch. If a fetch fails, check says what it lacks.
          has() { git rev-parse --quiet --verify --end-of-options "$1^{commit}" >/dev/null; }
          fetch=(git fetch --quiet --no-tags)
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then "${fetch[@]}" --unshallow origin || true; fi
          base=$INPUT_BASE
          if ! has "$base"; then
            branch=${base#origin/}
            branch=${branch#refs/heads/}
            name=${branch%%[~^]*}
            name=${name#refs/tags/}
            has "origin/$branch" || "${fetch[@]}" origin "+$name:refs/remotes/origin/$name" || true
            base=origin/${branch#refs/tags/}
          fi
          args+=("--changed-since=$base")
        fi
        if [ -n "$INPUT_PRESET" ]; then args+=("--preset=$INPUT_PRESET"); fi
        if [ -n "$INPUT_MAX_WARNINGS" ]; then args+=("--max-warnings=$INPUT_MAX_WARNINGS"); fi
        args+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$INPUT_PATHS"

        node "$GITHUB_ACTION_PATH/dist/cli.js" check "${args[@]}"
