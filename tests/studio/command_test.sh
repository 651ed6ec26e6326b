#!/usr/bin/env bash
# Runs the muster-studio that is given, with no display.
set -euo pipefail
studio=$1
tests=$(realpath "$(dirname "$0")")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# Expects exit code 2, and one line that holds the given words.
refuses() {
    local words=$1 code=0
    shift
    "$studio" "$@" 2>message || code=$?
    if ((code != 2)) || (($(wc -l <message) != 1)) || ! grep -qF -- "$words" message; then
        echo "muster-studio $* gave $code: $(cat message)" >&2
        exit 1
    fi
}

"$studio" --frames 1 --screenshot early.png
"$studio" --frames 4 --screenshot late.png
[[ $(head -c 4 late.png | tail -c 3) == PNG ]]
if cmp -s early.png late.png; then
    echo "the picture does not change from frame to frame" >&2
    exit 1
fi

printf 'format = 1\nduration = 1\n[level]\nsise = [4, 4]\n' >typo.toml
refuses sise typo.toml --frames 1
refuses absent.toml absent.toml --frames 1
refuses --frames --frames 0
refuses absent/shot.png --screenshot absent/shot.png
refuses 'overwrite the scene' typo.toml --screenshot typo.toml
refuses 'no display'

# A crowd far past the 65,536 vertices that one of ImGui's draw calls can index.
"$studio" "$tests/ten_thousand.toml" --frames 1 2>&1 | grep -F '10000 agents'
