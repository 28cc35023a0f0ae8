#!/usr/bin/env bash
# As root, with debootstrap: tries the last commit on two bare Debian systems. On one, the README's commands and an
# installation that outlives its checkout; on the other, the .deb.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
debootstrap --variant=minbase "${1:-bookworm}" "$work/source" >/dev/null
cp -a "$work/source" "$work/package"
git clone -q --bare "$(dirname "$0")/.." "$work/source/srv/wavefall.git"

# Runs the script on stdin in a system. Its mounts end with it.
inside() {
    cat >"$work/$1/script"
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount --rbind "$0" "$0"; for d in dev proc sys; do mount --rbind /$d "$0/$d"; done
        exec chroot "$0" env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin bash -eux /script' "$work/$1"
}

inside source <<'END'
apt-get install -qq --no-install-recommends git >/dev/null
git clone -q file:///srv/wavefall.git && cd wavefall
SDL_VIDEODRIVER=offscreen scripts/run --duration 1 --screenshot /run.png
scripts/test
scripts/package
cp build/*.deb /wavefall.deb
cmake --install build && ldconfig
cd / && rm -r wavefall
SDL_VIDEODRIVER=offscreen wavefall --signal demo --duration 1 --screenshot /installed.png
cc /usr/local/share/doc/wavefall/example/loudest.c $(pkg-config --cflags --libs wavefall) -lm && ./a.out
END

cp "$work/source/wavefall.deb" "$work/package"
inside package <<'END'
apt-get install -qq --no-install-recommends /wavefall.deb >/dev/null
wavefall devices
wavefall measure --signal sine:1000 --duration 2
SDL_VIDEODRIVER=offscreen wavefall --duration 1 --screenshot /packaged.png
END
echo "Both systems passed"
