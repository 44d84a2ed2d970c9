name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # There is no certificate to look for. The macOS app is signed ad hoc, which uses no secret, in pull requests too.
  CSC_IDENTITY_AUTO_DISCOVERY: 'false'
  CSC_FOR_PULL_REQUEST: 'true'

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: Prepare Linux to show a window
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xauth fonts-dejavu-core libgtk-3-0t64 libnss3 libasound2t64 libgbm1 libxss1 libxtst6
          # Chromium's sandbox needs user namespaces, which Ubuntu restricts.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
        if: runner.os != 'Windows'
      # The other tests freeze and interrupt processes with signals and use named pipes, which Windows lacks.
      - name: Run the tests that need no Unix
        if: runner.os == 'Windows'
        shell: bash
        run: |
          npm ci
          npm run typecheck
          npm run test:quick
          npm run test:e2e -- packaged-app
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: sinkbench-${{ runner.os }}
          path: release/sinkbench-*
          if-no-files-found: error
