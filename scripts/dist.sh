#!/usr/bin/env bash
# Builds a release archive for each target, such as linux/amd64, and for Linux a Debian package.
# Usage: dist.sh FOLDER TARGET... VERSION, if set, takes the place of the git tag.
set -euo pipefail
umask 022

mkdir -p "${1:?usage: dist.sh FOLDER TARGET...}"
out=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."
version=$(scripts/version.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for target; do
	os=${target%/*} arch=${target#*/}
	name=waadmin-$version-$os-$arch
	echo "Building $name" >&2
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath \
		-ldflags "-s -w -X main.version=$version" -o "$work/$name/waadmin" ./cmd/waadmin
	scripts/notices.sh "$work/$name/waadmin" >"$work/$name/THIRD-PARTY"
	cp -R LICENSE NOTICE README.md docs deploy "$work/$name/"
	cp -R cmd/waadmin/usage/scripts "$work/$name/completion"
	tar -czf "$out/$name.tar.gz" --owner=0 --group=0 --numeric-owner -C "$work" "$name"
	if [[ $os == linux ]]; then
		VERSION=$version scripts/deb.sh "$work/$name/waadmin" "$out"
	fi
done

cd "$out"
shopt -s nullglob
shasum -a 256 waadmin-"$version"-*.tar.gz waadmin_"${version//-/\~}"_*.deb >SHA256SUMS
cat SHA256SUMS
