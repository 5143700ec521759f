#!/usr/bin/env bash
# Runs each fuzz target for the given time. Go fuzzes only one at once.
set -euo pipefail
cd "$(dirname "$0")/.."

grep -rEo --include='*_test.go' '^func Fuzz[[:alnum:]_]+' cmd internal |
	while IFS=': ' read -r file _ target; do
		echo "$target in $(dirname "$file")"
		go test -run '^$' -fuzz "^$target\$" -fuzztime "${1:-10s}" "./$(dirname "$file")" </dev/null
	done
