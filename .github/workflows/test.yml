# This workflow has been checked with actionlint, but has never been run.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install '.[test]'
      - name: Check the examples
        run: |
          pegcheck run -- python examples/python/score.py
          pegcheck run --call examples/buggy || test $? = 1
      # Most tests start programs through a POSIX shell.
      - if: runner.os == 'Windows'
        run: pytest -n auto -m "not slow" tests/oracle tests/contracts tests/notation tests/judging
      - if: runner.os != 'Windows'
        run: |
          playwright install chromium
          pytest -n auto --dist worksteal

  versions:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.14
            3.11
      - run: pip install tox && tox -e lowest,py314
