# Builds and ships the shop.

name: Release
on:
  push:
    branches: [main, 'release/*']

# What every job starts from.
defaults: &defaults
  runs-on: debian
  timeout: 10 # minutes

jobs:
  # Runs first.
  build:
    <<: *defaults
    steps:
    - uses: checkout
    # The slow one.
    - name: Compile
      run: |
        # not a comment
        make: all

      env: { CC: clang, "log.level": 2 }
    - - nested
      - list
  ship:
    needs:
    note: >-
      Folded over
      two lines.
    # retries: 3

"quoted: key": !Ref Bucket
? explicit
: plain text that
  goes on
404: not found
