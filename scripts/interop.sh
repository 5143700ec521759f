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

scripts/install.sh postgresql chromium wget xmllint python3.11-doc installation-guide-amd64 \
	zsh fish

scripts/peers.sh python jwarc seaweedfs opensearch heritrix postgresql

WAADMIN_CHROMIUM=$(scripts/find.sh chromium)
export WAADMIN_CHROMIUM WAADMIN_INTEROP_DATA=$data WAADMIN_INTEROP_BINARY=$PWD/bin/waadmin
PATH=$PWD/.cache/interop/bin:$PWD/.cache/bin:$PATH exec go test -tags interop -count=1 -timeout=30m "$@" ./interop/
