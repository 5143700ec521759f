#!/usr/bin/env bash
# Installs those of the named things that are missing, with the first package
# manager that can, and says so first. scripts/find.sh knows the names.
set -euo pipefail

scripts=$(dirname "$0")
apt_is_current=false

installed() { "$scripts/find.sh" "$1" >/dev/null; }

announce() {
	echo "$name is missing. It will be installed with: $*" >&2
	"$@" >&2
}

with_apt() {
	local packages=("$name") apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
	case $name in
	node) packages=(nodejs npm) ;;
	python) packages=(python3-venv python3-dev) ;;
	gcc) packages=(gcc libc6-dev) ;;
	pdftotext) packages=(poppler-utils) ;;
	xmllint) packages=(libxml2-utils) ;;
	java) packages=(default-jre-headless) ;;
	mvn) packages=(maven) ;;
	ps) packages=(procps) ;;
	esac
	if ((EUID != 0)); then
		command -v sudo >/dev/null || return
		apt=(sudo "${apt[@]}")
	fi
	echo "$name is missing. It will be installed with apt: ${packages[*]}" >&2
	$apt_is_current || "${apt[@]}" update >&2 || true
	apt_is_current=true
	"${apt[@]}" install -y --no-install-recommends "${packages[@]}" >&2
}

with_brew() {
	case $name in
	postgresql) announce brew install postgresql@17 ;;
	chromium) announce brew install --cask google-chrome ;;
	mvn) announce brew install maven ;;
	pdftotext) announce brew install poppler ;;
	nginx | node | python | shellcheck | wget) announce brew install "$name" ;;
	*) return 1 ;;
	esac
}

with_micromamba() {
	[[ $name == postgresql ]] || return
	local prefix=~/.local/share/waadmin/postgresql
	# Root's cluster runs as another user, who cannot enter root's home.
	((EUID != 0)) || prefix=/opt/waadmin/postgresql
	(umask 022 && announce micromamba create -y -q -p "$prefix" -c conda-forge postgresql=17)
}

install() {
	command -v apt-get >/dev/null && with_apt && installed "$name" && return
	command -v brew >/dev/null && with_brew && installed "$name" && return
	command -v micromamba >/dev/null && with_micromamba && installed "$name"
}

for name; do
	if ! installed "$name" && ! install; then
		echo "Could not install $name with apt, Homebrew or micromamba: install it by hand." >&2
		exit 1
	fi
done
