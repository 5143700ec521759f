#!/usr/bin/env bash
# Wraps a binary for Linux in a Debian package. Usage: deb.sh BINARY FOLDER
set -euo pipefail
umask 022

binary=${1:?usage: deb.sh BINARY FOLDER} out=${2:?usage: deb.sh BINARY FOLDER}
from=$(dirname "$0")/..
if ! command -v dpkg-deb >/dev/null; then
	echo "A Debian package needs dpkg-deb: install dpkg first." >&2
	exit 1
fi
arch=$(go version -m "$binary" | sed -n 's/.*GOARCH=//p')
# With a tilde, 1.0-rc1 sorts before 1.0.
version=$("$from/scripts/version.sh" | tr - '~')
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"

# Arguments: the mode, the file, and its path in the package.
put() {
	mkdir -p "$root/${3%/*}"
	install -m "$1" "$2" "$root/$3"
}

put 755 "$binary" usr/bin/waadmin
put 755 "$from/deploy/waadminctl" usr/sbin/waadminctl
put 644 "$from/deploy/waadmin.service" lib/systemd/system/waadmin.service
put 644 "$from/deploy/settings" etc/waadmin/settings

completion=$from/cmd/waadmin/usage/scripts
put 644 "$completion/waadmin.zsh" usr/share/zsh/vendor-completions/_waadmin
for name in waadmin waadminctl; do
	put 644 "$completion/waadmin.bash" usr/share/bash-completion/completions/$name
	put 644 "$completion/waadmin.fish" usr/share/fish/vendor_completions.d/$name.fish
done

doc=usr/share/doc/waadmin
for name in README.md LICENSE NOTICE; do
	put 644 "$from/$name" $doc/$name
done
put 644 "$from/deploy/alerts.yml" $doc/deploy/alerts.yml
cp -R "$from/docs" "$root/$doc/"
cat "$from/LICENSE" "$from/NOTICE" >"$root/$doc/copyright"
"$from/scripts/notices.sh" "$binary" >"$root/$doc/THIRD-PARTY"

size=$(du -sk "$root" | cut -f1)
cp -R "$from/deploy/debian" "$root/DEBIAN"
control=$(<"$from/deploy/debian/control")
control=${control/@MAINTAINER@/"${MAINTAINER:-The waadmin project <waadmin@localhost>}"}
control=${control/@VERSION@/$version} control=${control/@ARCH@/$arch}
echo "${control/@SIZE@/$size}" >"$root/DEBIAN/control"
dpkg-deb --root-owner-group -Z"${COMPRESSION:-xz}" --build "$root" \
	"$out/waadmin_${version}_$arch.deb" >&2
