#!/usr/bin/env bash
# Runs govulncheck if its database answers, and otherwise says that nothing was checked.
# GOVULNDB names a mirror. With VULNCHECK=required, a database out of reach is a failure.
set -euo pipefail
cd "$(dirname "$0")/.."

database=${GOVULNDB:-https://vuln.go.dev}
if ! cause=$(curl --fail --silent --show-error --location --max-time 5 --output /dev/null \
	"$database/index/db.json" 2>&1); then
	echo "govulncheck did NOT run: its database at $database is out of reach ($cause)." >&2
	[[ ${VULNCHECK:-} != required ]]
	exit
fi
exec go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 -db "$database" ./cmd/waadmin
