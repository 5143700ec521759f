#!/usr/bin/env bash
# Tests bin/waadmin against other archives' tools, on real sites served on loopback.
# Usage: interop.sh DATA [go test flags]. An empty DATA means no sample files.
set -euo pipefail

data=${1:-}
shift || true
if [[ -n $data ]]; then
	data=$(cd "$data" && pwd)
fi
cd "$(dirname "$0")/.."

scripts/install.sh postgresql chromium wget xmllint python python3.11-doc installation-guide-amd64

# The copy of the requirements is made last, and marks a finished install.
venv=$PWD/.cache/interop
if ! cmp -s interop/requirements.txt "$venv/requirements.txt"; then
	echo "Installing the peers of interop/requirements.txt into $venv" >&2
	scripts/install.sh gcc
	python3 -m venv --clear "$venv"
	"$venv/bin/pip" install --quiet --disable-pip-version-check -r interop/requirements.txt
	"$venv/bin/wayback" --version
	cp interop/requirements.txt "$venv/"
fi

WAADMIN_CHROMIUM=$(scripts/find.sh chromium)
export WAADMIN_CHROMIUM WAADMIN_INTEROP_DATA=$data WAADMIN_INTEROP_BINARY=$PWD/bin/waadmin
PATH=$venv/bin:$PATH exec go test -tags interop -count=1 "$@" ./interop/
