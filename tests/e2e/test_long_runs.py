"""Frame counts past 2^32, which take a day at 48 kHz and an hour and a half at 768."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from desktop import GRAY, close
from rig import assert_matches, decode, levels, needs_plain_build, sine, spectra, wait_for

pytestmark = needs_plain_build
RAW = ("-", "--raw", "s16le", "--rate", 768000, "--channels", 1)
TONE = np.round(32768 * sine(40000, 2, rate=768000))


@pytest.fixture
def stream():
    """2^32 frames of silence, then the tone."""
    TONE.astype("<i2").tofile("tone.raw")
    with subprocess.Popen(["sh", "-c", f"head -c {2 * 2**32} /dev/zero; cat tone.raw"], stdout=subprocess.PIPE) as writer:
        yield writer.stdout


def test_render_puts_what_follows_in_its_place(stream):
    result = levels(*RAW, "--hop", 2**20, "--stats", "stats.json", stdin=stream)
    assert_matches(result[4096:], spectra(TONE / 32768, hop=2**20))
    assert result[:4096].max() == -200 and json.loads(Path("stats.json").read_text())["frames_captured"] == 2**32 + len(TONE)


def test_the_window_shows_and_saves_what_follows(desktop, start, stream):
    program = start(*RAW, "--history", 4, *GRAY, stdin=stream)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(40000, -6, top_hz=384000) and abs((desktop.plot().max(0) > -40).mean() - 0.5) < 0.005, 200)
    desktop.keys("ctrl+s")
    (saved,) = wait_for(lambda: list(Path().glob("wavefall-*.wav")))
    assert close(desktop, program)["frames_captured"] == 2**32 + len(TONE)
    assert (decode(saved, 1)[:, 0] == np.r_[0 * TONE, TONE / 32768]).all()
