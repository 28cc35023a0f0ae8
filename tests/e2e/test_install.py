"""What `cmake --install` leaves, used from another place than it was built for, and the package."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rig import ROOT, WAVEFALL, microphones, needs_plain_build, run

pytestmark = needs_plain_build
RELEASED = ROOT / "tests/data/0.1/library"
STEPS = "".join(f"{hz} Hz at -6.02 dBFS\n" for hz in (750, 1500, 3000, 6000))


def shell(script, *arguments, prefix=()):
    done = subprocess.run([*prefix, "bash", "-ec", script, "bash", *arguments], check=False, capture_output=True, text=True, timeout=240)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture(autouse=True)
def installed(bare_machine, monkeypatch):
    shell('cmake --install "$1" --prefix "$PWD/first"; mv first usr', Path(WAVEFALL).parent)
    monkeypatch.setenv("PATH", f"{Path.cwd()}/usr/bin:{os.environ['PATH']}")


def test_the_example_builds_with_pkg_config():
    assert shell("""export PKG_CONFIG_PATH=$(dirname "$(find usr -name wavefall.pc)")
                    cc usr/share/doc/wavefall/example/loudest.c $(pkg-config --cflags --libs wavefall) -lm
                    LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./a.out""") == STEPS


def test_the_example_builds_with_cmake():
    assert shell("""cmake -S usr/share/doc/wavefall/example -B made -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" >log
                    cmake --build made >log; made/loudest""") == STEPS


RELEASED_PROGRAMS = pytest.mark.parametrize(("folder", "program", "output"),
                                            [("example", "loudest", STEPS), ("names", "names", "0 failures\n")],
                                            ids=["example", "names"])


@RELEASED_PROGRAMS
def test_programs_for_release_0_1_build_with_pkg_config(folder, program, output):
    assert shell("""export PKG_CONFIG_PATH=$(dirname "$(find usr -name wavefall.pc)")
                    cc -std=c11 -Wall -Werror "$1" $(pkg-config --cflags --libs 'wavefall >= 0.1') -lm
                    LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./a.out""", RELEASED / folder / f"{program}.c") == output


@RELEASED_PROGRAMS
def test_programs_for_release_0_1_build_with_cmake_and_any_later_minor_version(folder, program, output):
    (version_file,) = Path("usr").rglob("wavefall-config-version.cmake")
    text = version_file.read_text()
    version = re.search(r'set\(PACKAGE_VERSION "([0-9.]+)"\)', text)[1]
    version_file.write_text(text.replace(version, "0.99.0"))
    assert shell("""cmake -S "$1" -B made -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" >log
                    cmake --build made >log; made/"$2" """, RELEASED / folder, program) == output


def test_a_binary_for_release_0_1_cannot_load_this_library():
    (soname,) = re.findall(r"SONAME +(\S+)", shell("objdump -p $(find usr -name libwavefall.so)"))
    assert soname != "libwavefall.so.0.1"
    assert {path.name for path in Path("usr").rglob("libwavefall.so*")} == {"libwavefall.so", soname}


def test_the_library_exports_what_its_headers_declare_and_no_more():
    exported = set(shell("nm -Dj --defined-only $(find usr -name libwavefall.so)").split())
    declared = shell(r"echo '#include <wavefall/wavefall.h>' | cc -E -I usr/include - | grep -v ^static | grep -oP 'wf_\w+(?=\(|\[WF_)'")
    assert exported == set(declared.split()) and "wf_stft_run" in exported


def test_the_manual_page_and_desktop_entry_are_sound():
    page = shell("groff -man -ww -Tascii -P-cbou usr/share/man/man1/wavefall.1")
    assert all(word in page for word in run("--help").split() if word.startswith("--") and word[2:].isalpha() and word not in ("--help", "--version"))
    assert shell("desktop-file-validate usr/share/applications/wavefall.desktop") == ""
    assert Path("usr/share/icons/hicolor/scalable/apps/wavefall.svg").exists()


def test_completion():
    def complete(*words, **options):
        return shell('''source usr/share/bash-completion/completions/wavefall; COMP_WORDS=(wavefall "$@") COMP_CWORD=$#
                        _wavefall wavefall "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true; printf "%s\\n" "${COMPREPLY[@]}"''',
                     *words, **options).splitlines()

    Path("my song.wav").touch()
    assert complete("m") == ["measure", "my song.wav"]
    assert complete("render", "--ba") == ["--backend", "--bare", "--bands"]
    assert complete("measure", "--ba") == ["--backend", "--bands"]
    assert complete("--window", "bl") == complete("--window", "=", "bl") == ["blackman", "blackman-harris"]
    assert complete("--device", "W", prefix=microphones()) == [f"What is playing: Null Output ({n})" for n in (1, 2, 3)]


@pytest.mark.skipif(not all(map(shutil.which, ("lintian", "dpkg-shlibdeps", "file"))), reason="lintian or dpkg-dev is absent")
def test_the_package_passes_lintian():
    config = Path(WAVEFALL).with_name("CPackConfig.cmake")
    shell('umask 077; cpack --config "$1" -B "$PWD/made" >log 2>&1; dpkg-deb -x made/*.deb unpacked', config)
    findings = shell("lintian --allow-root --fail-on none --tag-display-limit 0 made/*.deb 2>log").splitlines()
    # CPack adds the calls to ldconfig itself, and the library's folder is the one that `cmake --install` uses.
    accepted = {"maintscript-calls-ldconfig", "pkg-config-unavailable-for-cross-compilation"}
    assert [line for line in findings if line[:2] in ("E:", "W:") and line.split()[2] not in accepted] == []
    assert shell("zcat unpacked/usr/share/doc/wavefall/changelog.gz") == (ROOT / "CHANGELOG.md").read_text()
    assert shell("zcat unpacked/usr/share/man/man1/wavefall.1.gz").startswith(".TH WAVEFALL 1")
    assert "libasound2-plugins" in shell("dpkg-deb -f made/*.deb Depends")
    assert shell("dpkg-deb -f made/*.deb Recommends Suggests") == (
        "Recommends: libdecor-0-plugin-1-cairo, libpangoft2-1.0-0, xdg-desktop-portal\nSuggests: pipewire-bin\n")
