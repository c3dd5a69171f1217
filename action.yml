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
    # A release's binary serves whenever it was built from the same source as this action, be that a tag or a commit.
    - id: release
      name: Download jev-run
      shell: bash
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository || github.repository }}/releases/download
      run: |
        cd "$GITHUB_ACTION_PATH"
        source=$(bash packaging/source-digest.sh)
        echo "key=jev-run-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$source" >> "$GITHUB_OUTPUT"
        version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
        export JEV_RUN_RELEASE_URL=$RELEASES/v$version JEV_RUN_INSTALL_DIR=$RUNNER_TEMP/jev-run/bin
        status=4
        if [ "$(curl --fail --silent --location --retry 2 "$JEV_RUN_RELEASE_URL/SOURCE")" = "$source" ]; then
          sh packaging/install.sh && status=0 || status=$?
        fi
        if [ "$status" = 4 ]; then
          echo "No release has a binary of this source for this runner, so it is built."
          echo "build=true" >> "$GITHUB_OUTPUT"
        else
          exit "$status"
        fi

    - id: cache
      if: steps.release.outputs.build
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/jev-run
        key: ${{ steps.release.outputs.key }}

    - name: Build jev-run
      if: steps.release.outputs.build && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --force --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/jev-run"

    # Saved here and not after the job, where a failed task would prevent it.
    - if: steps.release.outputs.build && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/jev-run
        key: ${{ steps.release.outputs.key }}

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

    - name: Install Chromium on an ARM runner, which comes with none
      if: runner.os == 'Linux' && runner.arch == 'ARM64' && runner.environment == 'github-hosted'
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        JEV_RUN_ARGS: ${{ inputs.args }}
      run: |
        case $JEV_RUN_ARGS in merge\ * | check\ * | *--cdp-url* | *--browser*) exit 0 ;; esac
        if [[ $(env -i PATH="$PATH" HOME="$HOME" ${JEV_BROWSER:+JEV_BROWSER="$JEV_BROWSER"} \
          PLAYWRIGHT_BROWSERS_PATH="${PLAYWRIGHT_BROWSERS_PATH:-}" jev-run doctor) == *"no Chromium was found"* ]]; then
          npx --yes playwright-core@1.66.1 install --with-deps --only-shell chromium
        fi

    - name: Run jev-run
      if: inputs.args != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        JEV_RUN_ARGS: ${{ inputs.args }}
      run: |
        words=$(xargs printf '%s\n' <<< "$JEV_RUN_ARGS")
        IFS=$'\n'
        arguments=()
        while read -r word; do
          # jev-run expands `**/` itself. To the bash of macOS it is one folder deep, and tasks would go missing.
          # shellcheck disable=SC2206 # Other globs are expanded here, for `merge`.
          if [[ $word == *'**/'* ]]; then arguments+=("$word"); else arguments+=($word); fi
        done <<< "$words"
        exec jev-run "${arguments[@]}"
