"""Readings that must not depend on where a sound lies, or on how a file spells its numbers."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from rig import RATE, run, sine, wav


def measure(*arguments):
    return json.loads(run("measure", "--json", *arguments))


@pytest.mark.parametrize("seconds, key", [(0.4, "max_momentary_lufs"), (3, "max_short_term_lufs")])
def test_the_highest_loudness_is_the_same_wherever_a_tone_begins(seconds, key):
    """These are cases 13 and 10 of EBU Tech 3341, at more offsets."""
    tone = sine(1000, seconds, 10 ** (-23 / 20))
    for offset in [1920, *np.random.default_rng(1).integers(0, RATE, 6)]:
        samples = np.pad(tone, (offset, RATE))
        assert measure(wav(np.c_[samples, samples]))["loudness"][key] == pytest.approx(-23, abs=0.1)


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg"])
@pytest.mark.parametrize("channel, lufs", [(4, -23.0), (6, -21.5)], ids=["back", "side"])
def test_only_the_sides_of_7_1_are_raised(name, channel, lufs):
    """BS.1770-4, table 4."""
    samples = np.zeros((3 * RATE, 8), "<f4")
    samples[:, channel] = sine(997, 3, 0.1)
    subprocess.run(["ffmpeg", "-v", "error", "-f", "f32le", "-ar", str(RATE), "-channel_layout", "7.1", "-i", "-", "-q:a", "8", name],
                   input=samples.tobytes(), check=True)
    assert measure(name)["loudness"]["integrated_lufs"] == pytest.approx(lufs, abs=0.15)


@pytest.mark.parametrize("hz", [2, 10, 15])
def test_a_sine_below_the_band_leaves_no_tone_within_it(hz):
    assert measure(wav(sine(hz, 5)))["channels"][0]["tone"] is None


@pytest.mark.parametrize("text", [
    "500\t0.0\n1,000\t3.0\n20,000\t-6.0\n",
    "500;0,0\n1.000;3,0\n20.000;-6,0\n",
    '500,0.0\n"1,000",3.0\n"20,000",-6.0\n',
    "500,000\t0,000\n1000,000\t3,000\n20000,000\t-6,000\n",
    "500.000 0\n1000.000 3\n20000.000 -6\n",
])
def test_a_thousands_separator_is_told_from_a_decimal_mark(text):
    Path("mic.txt").write_text(text)
    assert measure(wav(sine(1000, 2, 0.1)), "--calibration", "mic.txt")["channels"][0]["level_db"] == pytest.approx(-23, abs=0.05)


@pytest.mark.parametrize("mark", ",.")
def test_a_mark_that_could_be_either_is_refused(mark):
    Path("mic.txt").write_text(f"1{mark}000\t3\n2{mark}000\t0\n20{mark}000\t-6\n")
    run("measure", wav(sine(1000)), "--calibration", "mic.txt", status=1, says="thousands separator")
