#!/usr/bin/env bash
# Installs the named peers under .cache, unless they are there: python, jwarc, seaweedfs,
# opensearch, heritrix, postgresql. So too golangci-lint, which takes minutes to compile.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=$PWD/.cache
mkdir -p "$cache/bin"

# The copy of the requirements is made last, and marks a finished install.
install_python() {
	local venv=$cache/interop
	cmp -s interop/requirements.txt "$venv/requirements.txt" && return
	echo "Installing the peers of interop/requirements.txt into $venv" >&2
	scripts/install.sh python gcc
	python3 -m venv --clear "$venv"
	"$venv/bin/pip" install --quiet --disable-pip-version-check -r interop/requirements.txt
	"$venv/bin/wayback" --version
	cp interop/requirements.txt "$venv/"
}

install_jwarc() {
	local version=0.37.0 sha256=070f87db9e2a98f3526b2a9637eddf3a2a66753bf1ad6483f6a23600824f4c9e
	local jar=$cache/jwarc-$version.jar
	scripts/install.sh java
	if [[ ! -f $jar ]]; then
		echo "Fetching jwarc $version from Maven Central" >&2
		scripts/install.sh mvn
		mvn -q -B dependency:copy -Dartifact=org.netpreserve:jwarc:$version -DoutputDirectory="$cache"
	fi
	shasum -a 256 --check --quiet <<<"$sha256  $jar"
	printf '#!/bin/sh\nexec java -jar "%s" "$@"\n' "$jar" >"$cache/bin/jwarc"
	chmod +x "$cache/bin/jwarc"
}

install_heritrix() {
	local version=3.13.0 sha256=512ffc5123b20d632104bbf8665ea55f86a49075edb40b3a7e228ec657711b84
	local archive=$cache/heritrix-$version-dist.tar.gz
	scripts/install.sh java
	[[ -d $cache/heritrix-$version && -L $cache/heritrix ]] && return
	echo "Fetching Heritrix $version from Maven Central" >&2
	scripts/install.sh mvn
	mvn -q -B dependency:copy -Dartifact=org.archive.heritrix:heritrix:$version:tar.gz:dist \
		-DoutputDirectory="$cache" >&2
	shasum -a 256 --check --quiet <<<"$sha256  $archive"
	tar -xzf "$archive" -C "$cache"
	ln -sfn "heritrix-$version" "$cache/heritrix"
}

# Arguments: the package, its version, its program, and optionally a folder and a name for that.
install_from_conda() {
	local prefix=${4:-$cache/$1} link=$cache/bin/${5:-$3}
	[[ -x $link ]] && return
	if ! command -v micromamba >/dev/null; then
		echo "$1 comes from conda-forge: install micromamba first." >&2
		exit 1
	fi
	echo "Installing $1 from conda-forge into $prefix" >&2
	[[ -x $prefix/bin/$3 ]] || (umask 022 && micromamba create -y -q -p "$prefix" -c conda-forge "$1=$2")
	ln -sf "$prefix/bin/$3" "$link"
}

# A newer one than the system's, under a name by which waadmin does not find it unasked.
install_postgresql() {
	local prefix=$cache/postgresql
	# Root's cluster runs as another user, who may not be able to enter the checkout.
	((EUID != 0)) || prefix=/opt/waadmin/peer-postgresql-18
	install_from_conda postgresql 18 postgres "$prefix" postgres-18
}

for name; do
	case $name in
	python) install_python ;;
	jwarc) install_jwarc ;;
	heritrix) install_heritrix ;;
	postgresql) install_postgresql ;;
	seaweedfs) install_from_conda seaweedfs 4.18 weed ;;
	opensearch) install_from_conda opensearch 3.5 opensearch ;;
	golangci-lint) install_from_conda golangci-lint 2.12.2 golangci-lint ;;
	*) echo "There is no peer named $name." >&2 && exit 1 ;;
	esac
done
