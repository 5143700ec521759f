#!/usr/bin/env bash
# Runs the Heritrix that peers.sh has installed, on loopback, until it is stopped. Its first
# line of output tells waadmin of the engine.
# Usage: heritrix.sh [FOLDER [PORT]]. The folder keeps its jobs, password and certificate.
set -euo pipefail
umask 077

cache=$(cd "$(dirname "$0")/.." && pwd)/.cache
folder=${1:-$cache/heritrix-engine}
port=${2:-8443}
mkdir -p "$folder/jobs"
cd "$folder"

# The folder's permissions guard the key, and not this word.
keystore=(-keystore keystore -storepass heritrix -alias engine)
if [[ ! -f login ]]; then
	rm -f keystore
	keytool -genkeypair "${keystore[@]}" -keyalg EC -dname CN=heritrix -validity 36500 2>/dev/null
	keytool -exportcert "${keystore[@]}" | shasum -a 256 | cut -d ' ' -f 1 >pin
	echo "waadmin:$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" >login
fi
echo "WAADMIN_HERITRIX='https://$(<login)@127.0.0.1:$port?sha256=$(<pin)'"

read -ra java_options <<<"${JAVA_OPTS:--Xmx256m}"
exec java "${java_options[@]}" -cp "$cache/heritrix/lib/*" -Dheritrix.home="$cache/heritrix" \
	-Djava.protocol.handler.pkgs=org.archive.net org.archive.crawler.Heritrix \
	-a @login -b 127.0.0.1 -p "$port" -j jobs -s keystore,heritrix,heritrix >heritrix.log 2>&1
