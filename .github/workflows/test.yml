name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # Desktop VS Code needs a display.
      WITH_DISPLAY: ${{ matrix.os == 'ubuntu-latest' && 'xvfb-run -a' || '' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Let Electron's sandbox start
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm run lint
      - name: Unit tests, and the latest VS Code
        run: $WITH_DISPLAY npm test
      - name: The oldest VS Code
        run: $WITH_DISPLAY npm run test:oldest
      - run: npm run test:install
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-output-${{ matrix.os }}
          path: .cache/test-output
          include-hidden-files: true
