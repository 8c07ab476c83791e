#!/bin/sh
# Finds or installs the programs that the heavy tests drive: Chromium, Node and the newest Python.
set -eu
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
PATH="$PATH:$tools/bin"

has() { command -v "$1" >/dev/null 2>&1; }

from_debian() {
    has apt-get || { echo "Install $1, and run this again." >&2; exit 1; }
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

[ -n "${CHROMIUM:-}" ] || has chromium || from_debian chromium fonts-dejavu-core
fc-list :lang=ko 2>/dev/null | grep -q . || ! has apt-get || from_debian fonts-noto-cjk
has node || from_debian nodejs
has npm || from_debian npm

if ! has python3.14 && has micromamba; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge python=3.14 pip ||
        echo "Python 3.14 could not be installed, so the tests take the newest that they find." >&2
fi
