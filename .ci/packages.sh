# shellcheck shell=bash
# Sourced by ./dev and .ci/run.

# Installs those of the given Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. Needed, by Debian's names: $*" >&2
        return
    fi
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    # Slim images leave out /usr/share/doc, where Dear ImGui keeps the source of its back ends.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends \
        -o 'DPkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${missing[@]}"
}

# conda_prefix NAME PACKAGE...: prints a folder in the user's cache that holds these packages of
# conda-forge, for programs of which Debian has no release that will do.
conda_prefix() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/muster/$1
    if [[ ! -f $prefix/complete ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "micromamba is needed, to install: ${*:2}" >&2
            return 1
        fi
        rm -rf "$prefix"
        micromamba create -y -q -p "$prefix" -c conda-forge "${@:2}" >&2 || return
        touch "$prefix/complete"
    fi
    echo "$prefix"
}
