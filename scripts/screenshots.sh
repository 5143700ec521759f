#!/usr/bin/env bash
# Takes the manual's pictures into docs/pictures, from a new sample archive.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install.sh postgresql chromium
WAADMIN_CHROMIUM=$(scripts/find.sh chromium)
export WAADMIN_CHROMIUM WAADMIN_REACH=127.0.0.0/8 WAADMIN_BROWSERTRIX=none
exec go test -tags screenshots -count=1 -timeout=20m -run TestTakeTheManualsPictures ./internal/demo
