name: jev-run
description: Runs browser tests written in plain language in a real Chromium
branding: { icon: check-circle, color: green }

inputs:
  args:
    description: >-
      The command line after `jev-run`, such as `tasks --retries 1` or `merge shards/*`. Quotes group words, and globs
      are expanded; nothing else is. Empty only puts jev-run on the PATH.
    default: tasks
  working-directory:
    description: The folder to run in
    default: .

runs:
  using: composite
  steps:
    - id: source
      name: Identify the source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock src schemas -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
        echo "key=jev-run-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$hash" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/jev-run
        key: ${{ steps.source.outputs.key }}

    - name: Build jev-run
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --force --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/jev-run"

    # Saved here and not after the job, where a failed task would prevent it.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/jev-run
        key: ${{ steps.source.outputs.key }}

    - name: Put jev-run on the PATH
      shell: bash
      run: echo "$RUNNER_TEMP/jev-run/bin" >> "$GITHUB_PATH"

    # Ubuntu 24.04 denies Chromium the user namespaces that its sandbox is made of. A hosted runner is thrown away
    # after the job; a self-hosted one is its owner's to set up.
    - name: Let Chromium use its sandbox
      if: runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: |
        sudo sysctl --quiet --ignore kernel.apparmor_restrict_unprivileged_userns=0 ||
          echo "The setting was left as it is. A job in a container needs none."

    - name: Run jev-run
      if: inputs.args != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        JEV_RUN_ARGS: ${{ inputs.args }}
      run: |
        words=$(xargs printf '%s\n' <<< "$JEV_RUN_ARGS")
        IFS=$'\n'
        # shellcheck disable=SC2086 # One word a line, with globs expanded.
        exec jev-run $words
