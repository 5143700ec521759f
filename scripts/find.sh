#!/usr/bin/env bash
# Prints where something that waadmin or its checks need is installed, or fails.
set -euo pipefail

# The same places and oldest version as in internal/postgres/cluster/programs.go.
find_postgresql() {
	local program version
	for program in "$(command -v postgres)" \
		/usr/lib/postgresql/*/bin/postgres /usr/pgsql-*/bin/postgres \
		{/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin/postgres \
		{/opt,~/.local/share}/waadmin/postgresql*/bin/postgres; do
		version=$("$program" --version 2>/dev/null) || continue
		if [[ $version =~ \)\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 15)); then
			echo "$program"
			return
		fi
	done
	return 1
}

first_of() {
	local program
	for program; do
		command -v "$program" && return
	done
	return 1
}

site() { [[ -f $1/index.html ]] && echo "$1"; }

case ${1:?usage: find.sh NAME} in
postgresql) find_postgresql ;;
chromium)
	first_of "${WAADMIN_CHROMIUM:-}" chromium chromium-browser google-chrome \
		/Applications/Chromium.app/Contents/MacOS/Chromium \
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
	;;
nginx) first_of nginx /usr/sbin/nginx ;;
node) first_of npm ;;
python) python3 -c 'import ensurepip, venv' 2>/dev/null && first_of python3 ;;
python3.11-doc) site /usr/share/doc/python3.11/html ;;
installation-guide-amd64) site /usr/share/doc/installation-guide-amd64/en ;;
*) first_of "$1" ;;
esac
