#!/usr/bin/env bash
# Prints the licences of Go and of every module in a binary, and fails if one has none.
set -euo pipefail
modules=$(go version -m "${1:?usage: notices.sh BINARY}" | awk '$1 == "dep" { print $2 }')
cd "$(dirname "$0")/.."

# Arguments: a title, and a folder.
notices() {
	local files file
	files=$(find "$2/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \
		-o -iname 'notice*' -o -iname 'patents*' \) | sort)
	if [[ -z $files ]]; then
		echo "$1 has no licence in $2." >&2
		return 1
	fi
	while read -r file; do
		printf '\n======== %s: %s\n\n' "$1" "${file##*/}"
		cat "$file"
	done <<<"$files"
}

echo "waadmin holds these works unchanged. \`go mod download PATH@VERSION\` gives a module's source."
# Debian and Homebrew keep Go's licence outside its root. This module has the same one.
notices "The standard library of $(go env GOVERSION)" "$(go list -m -f '{{.Dir}}' golang.org/x/sys)"
# shellcheck disable=SC2086 # A module's path has no spaces.
go list -m -f '{{.Path}}@{{.Version}} {{.Dir}}' $modules | while read -r module dir; do
	notices "$module" "$dir"
done
printf '\n======== The Go fonts\n\n'
cat "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
