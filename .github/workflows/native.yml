# Only the APK is signed, so the iOS build ends at an .xcarchive. See docs/phone.md.
name: Native packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: apk, os: ubuntu-latest }
          - { target: linux, os: ubuntu-latest }
          - { target: ipa, os: macos-latest }
          - { target: macos, os: macos-latest }
          - { target: windows, os: windows-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --constraint constraints.txt flet-cli
      - name: Install the Linux libraries that Flet lists
        if: matrix.target == 'linux'
        run: |
          sudo apt-get update
          python -c "from flet_cli.utils.linux_deps import linux_dependencies as d; print(*d)" |
            xargs sudo apt-get install --yes --no-install-recommends
      # Android updates an app only from a package with the same key. Uninstalling deletes the history.
      - name: Take the Android signing key from the secrets
        if: matrix.target == 'apk'
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
        run: |
          if [ -z "$KEYSTORE" ]; then
            echo "::error::The secret ANDROID_KEYSTORE is not set. See docs/phone.md."
            exit 1
          fi
          base64 --decode <<< "$KEYSTORE" > "$RUNNER_TEMP/scorekeeper.jks"
          echo "FLET_ANDROID_SIGNING_KEY_STORE=$RUNNER_TEMP/scorekeeper.jks" >> "$GITHUB_ENV"
      - run: flet build ${{ matrix.target }} --yes --no-rich-output --build-number ${{ github.run_number }}
        env:
          FLET_ANDROID_SIGNING_KEY_ALIAS: scorekeeper
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ matrix.target == 'apk' && secrets.ANDROID_KEYSTORE_PASSWORD || '' }}
      # An artifact loses file modes and links, which the desktop apps need.
      - run: tar --create --gzip --file scorekeeper-${{ matrix.target }}.tar.gz --directory build ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: scorekeeper-${{ matrix.target }}
          path: scorekeeper-${{ matrix.target }}.tar.gz
