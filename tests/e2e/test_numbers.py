"""render to .npy and .csv, against NumPy and SciPy."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from rig import RATE, assert_matches, levels, noise, run, sine, spectra, wav


@pytest.mark.parametrize("frames, options, reference", [
    (10000, [], {}),
    (10240, [], {}),
    (1, [], {}),
    (700001, ["--fft", 256, "--hop", 77, "--window", "Blackman-Harris"], dict(size=256, hop=77, window="blackmanharris")),
    (700001, ["--fft", 16, "--hop", 300000], dict(size=16, hop=300000)),
    (9000, ["--fft", 1024, "--overlap", "87.5%", "--window", "kaiser:5"], dict(size=1024, hop=128, window=("kaiser", 5))),
    (9000, ["--window", "flat-top", "--overlap", 0], dict(hop=4096, window="flattop")),
    (600000, ["--fft", 1048576], dict(size=1048576, hop=262144)),
])
def test_levels_match_numpy(frames, options, reference):
    samples = noise(frames, 3)
    assert_matches(levels(wav(samples), *options), spectra(samples, **reference))


def test_opencl_by_name_gives_the_same(opencl):
    samples = noise(20000, 2)
    assert_matches(levels(wav(samples), "--backend", "opencl:0", "--stats", "stats.json"), spectra(samples))
    assert json.loads(Path("stats.json").read_text())["backend"] == "opencl"


def test_channels_are_kept_apart_and_opposed_ones_do_not_cancel():
    left, other = noise(9000)[:, 0], noise(9000, seed=2)[:, 0]
    wav(np.c_[left, -left, other])
    assert_matches(levels("in.wav", "--channel", 3), spectra(other))
    assert_matches(levels("in.wav", "--channel", "max"), np.maximum(spectra(left), spectra(other)))
    assert_matches(levels("in.wav", "--channel", "side"), spectra(left))
    assert (levels("in.wav", "--channel", "mid") == -200).all()


def test_silence_and_denormals_read_the_floor():
    assert (levels(wav(np.c_[np.zeros(50000), 1e-40 * noise(50000)])) == -200).all()


def test_nan_counts_as_zero_with_a_warning():
    samples = noise(9000)
    samples[[5, 6000]] = [[np.nan], [np.inf]]
    assert_matches(levels(wav(samples), says="2 samples are NaN"), spectra(np.nan_to_num(samples, posinf=0)))


def test_time_and_freq_select_frames_and_bins_of_the_whole():
    samples = noise(5 * RATE)
    whole = spectra(samples)
    assert_matches(levels(wav(samples), "--time", "1:2.048", "--freq", "1k:3000"), whole[47:97, :, 86:257])
    assert_matches(levels("-", "--time", "4:", input=Path("in.wav").read_bytes()), whole[188:])
    assert_matches(levels("in.wav", "--duration", 0.5), spectra(samples[:24000]))


def test_csv_has_decimal_points_in_a_comma_locale(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True, timeout=60)
    german = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.run(["locale", "decimal_point"], env=german, capture_output=True, timeout=60).stdout == b",\n"
    samples = noise(3000, 2) * [[40, 1e-5]]
    run("render", wav(samples), "--fft", 64, "--overlap", 62.5, "-o", "OUT.CSV", env=german)

    header = Path("OUT.CSV").read_text().splitlines()[0].split(",")
    rows = np.loadtxt("OUT.CSV", delimiter=",", skiprows=1).reshape(126, 2, 35)
    assert header[:2] == ["time_s", "channel"] and [float(hz) for hz in header[2:]] == list(np.arange(33) * 750)
    assert np.allclose(rows[:, 1, 0], np.arange(126) * 24 / RATE) and (rows[..., 1] == [1, 2]).all()
    assert np.quantile(abs(rows[..., 2:] - 20 * np.log10(spectra(samples, 64, 24))), 0.999) < 0.0051


def test_sine_signal_is_a_sine():
    result = levels("--signal", "sine:1500:-3", "--duration", 1, "--rate", "96k", "--channels", 2)
    tone = sine(1500, amplitude=10 ** (-3 / 20), rate=96000)
    assert_matches(result, spectra(np.c_[tone, tone]))


@pytest.mark.parametrize("kind, slope", [("white", 0), ("pink", -3.0103)])
def test_noise_signals_have_their_slope_and_level(kind, slope):
    power = (10 ** (levels("--signal", kind, "--duration", 300, "--fft", 16384)[:, 0] / 10.0)).mean(0)
    edges = np.round(16 * 2 ** np.arange(0, 8.9, 1 / 3)).astype(int)
    density = [10 * np.log10(power[a:b].mean()) - slope * np.log2((a + b - 1) / 2) for a, b in zip(edges, edges[1:])]
    assert np.ptp(density) < 0.5
    assert abs(10 * np.log10(power.sum() / 1.5) + 20) < 0.2


def test_sweep_rises_three_decades_in_ten_seconds():
    peaks = levels("--signal", "sweep", "--duration", 10)[100:-5, 0].argmax(1) * RATE / 4096
    assert np.allclose(peaks, 20 * 1000 ** ((100 + np.arange(len(peaks))) * 1024 / RATE / 10), rtol=0.01, atol=7)
