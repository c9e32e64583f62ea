#!/usr/bin/env bash
source ./lib.sh

readonly RATE=20
TARGET=${1:-out}

# Adds up.
sum() {
  local TARGET=$1
  echo "total $((TARGET * RATE))"
}

function clean_up {
  rm -r "$TARGET"
}

total() {
  trap clean_up EXIT
  cat <<END
sum() {
END
  echo "$(sum 1)"
}

if [ -n "$CI" ]; then
  log::info() { echo total; }
fi
