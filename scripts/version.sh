#!/usr/bin/env bash
# Prints the version to release: VERSION, or the commit's tag, or one that sorts by its time.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --exact-match --match 'v[0-9]*' 2>/dev/null || true)}
if [[ -z $version ]]; then
	last=$(git describe --tags --abbrev=0 --match 'v[0-9]*' 2>/dev/null || echo 0.0.0)
	version=$last+$(TZ=UTC git log -1 --format=%cd.%h --date=format-local:%Y%m%d%H%M%S)
fi
if [[ ! ${version#v} =~ ^[0-9][0-9A-Za-z.+-]*$ ]]; then
	echo "The version $version is not like 1.2.3 or 1.2.3-rc1." >&2
	exit 1
fi
echo "${version#v}"
