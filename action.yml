name: docsite
description: Check an error catalog, compare it with the base branch and build its site. Later steps find docsite on PATH.

inputs:
  directory:
    description: The project's folder.
    default: .
  strict:
    description: Whether the warnings of check fail the job, true or false.
    default: "true"
  baseline:
    description: A file of findings that check leaves out.
  base:
    description: >-
      What diff compares with; none skips it. The default is a pull request's base branch, or the
      commit before a push that neither creates nor rewrites its branch.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event_name == 'push' && !github.event.created && !github.event.forced && github.event.before || 'none' }}
  base-url:
    description: Where the site is served, in place of site.base_url.
  out:
    description: The folder to build into. The default is public in the project.
  install-only:
    description: Whether to stop once docsite is on PATH, true or false.
    default: "false"

# Inputs reach scripts only through the environment, where the shell cannot take them for code.
runs:
  using: composite
  steps:
    # setup-go's cache refuses a path with a "." step, which a local action's has.
    - id: source
      shell: bash
      run: echo "folder=$(cd "$GITHUB_ACTION_PATH" && pwd)" >>"$GITHUB_OUTPUT"

    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ steps.source.outputs.folder }}/go.mod
        cache-dependency-path: ${{ steps.source.outputs.folder }}/go.sum

    - name: Install docsite
      shell: bash
      run: |
        GOWORK=off go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/docsite/" ./cmd/docsite
        echo "$RUNNER_TEMP/docsite" >>"$GITHUB_PATH"

    - name: Check, compare and build
      if: inputs.install-only != 'true'
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        BASE: ${{ inputs.base }}
        BASE_URL: ${{ inputs.base-url }}
        OUT: ${{ inputs.out }}
      # diff runs after a failed check too, so that one run shows everything to mend.
      run: |
        status=0
        docsite --directory="$DIRECTORY" check --format=github --strict="$STRICT" --baseline="$BASELINE" || status=$?
        if [ "${BASE:-none}" != none ]; then
          docsite --directory="$DIRECTORY" diff --format=github -- "$BASE" || status=$?
          docsite --directory="$DIRECTORY" diff --format=markdown -- "$BASE" >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        fi
        [ "$status" = 0 ] || exit "$status"
        docsite --directory="$DIRECTORY" build --base-url="$BASE_URL" --out="$OUT"
