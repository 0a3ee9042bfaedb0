#!/usr/bin/env bash
# As root: packaging/try_deb.sh PACKAGE [EARLIER_PACKAGE]
# In a clean Debian with no Python, this installs the earlier package, upgrades it, tours it as an ordinary user who has
# data from an earlier release, and removes it. DEBIAN may name a folder in which to keep that system for the next time.
set -euo pipefail

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

from_outside() {
    local package=${1:?name the .deb} earlier=${2:-$1} here root
    here=$(dirname "$(realpath "$0")")
    root=${DEBIAN:-$(mktemp -d)}
    # shellcheck disable=SC2064
    [[ -n ${DEBIAN:-} ]] || trap "rm -rf --one-file-system '$root'" EXIT
    [[ -d $root/usr ]] || debootstrap --variant=minbase bookworm "$root" http://deb.debian.org/debian >/dev/null
    chmod 755 "$root"
    rm -rf "$root/trial"
    install -D -m 644 -t "$root/trial" "$here"/{tour.py,tour_libraries.py,first_move.py,try_deb.sh}
    install -m 644 "$package" "$root/trial/new.deb"
    install -m 644 "$earlier" "$root/trial/earlier.deb"
    cp -r --no-preserve=mode "$here/../tests/released/version1/home" "$root/trial/data"
    # Its mounts and its processes end with the namespace.
    unshare --fork --pid --mount-proc --root="$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 \
        bash /trial/try_deb.sh --inside
}

apt_get() { DEBIAN_FRONTEND=noninteractive apt-get -y -qq --no-install-recommends "$@" >/dev/null; }

as_user() { runuser -u player -- env HOME=/home/player "$@"; }

default_for() { as_user gio mime "$1" | sed -n 1p; }

check_file_types() {
    local record=/trial/data/games/2026-12-25-151645-quads-52c796c5.qtgame tile_set=/trial/data/designs/quads/unfinished.qtiles
    local map=/trial/data/designs/hq/unfinished.geojson file type
    desktop-file-validate /usr/share/applications/qtgames*.desktop
    for file in "$record" "$tile_set" "$map"; do
        type=$(as_user gio info --attributes=standard::content-type "$file" | sed -n 's/.*content-type: //p')
        default_for "$type"
        if [[ $file == "$map" ]]; then
            [[ $(default_for "$type") != *qtgames.desktop ]] || fail "qtgames is the default for .geojson"
        else
            [[ $(default_for "$type") == *qtgames.desktop ]] || fail "qtgames does not open $file"
        fi
    done
}

from_inside() {
    local data=/home/player/.local/share/qtgames
    mount -t tmpfs tmpfs /dev/shm
    apt_get update
    apt_get install /trial/earlier.deb
    id player &>/dev/null || useradd player
    rm -rf /home/player
    install -d -o player /home/player
    as_user mkdir -p "$data"
    as_user cp -r /trial/data/. "$data"

    apt_get install --reinstall /trial/new.deb
    # Before any tool brings libraries along, the package's own dependencies must do for X11 and Wayland.
    if find /usr/lib/qtgames -name 'libq*.so' -exec ldd {} + | grep 'not found'; then fail "a library is missing"; fi
    apt_get install xvfb xauth libglib2.0-bin desktop-file-utils
    ! command -v python3 || fail "this system has a Python"
    [[ -s /usr/share/doc/qtgames/licences/PySide6_Essentials/LGPL-3.0.txt ]] || fail "the licences are missing"
    check_file_types
    as_user qtgames --version
    as_user xvfb-run -a qtgames-python /trial/first_move.py
    as_user xvfb-run -a qtgames-python /trial/tour.py "$data"

    apt_get purge qtgames
    [[ -z $(find /usr -iname '*qtgames*') ]] || fail "files are left: $(find /usr -iname '*qtgames*')"
    diff -r /trial/data "$data" || fail "the user's data has changed"
    echo "The package is well."
}

if [[ ${1:-} == --inside ]]; then from_inside; else from_outside "$@"; fi
