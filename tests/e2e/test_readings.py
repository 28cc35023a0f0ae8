"""Readings that must not depend on where a sound lies, or on how a file spells its numbers."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import signal

from rig import RATE, SAMPLES, needs_samples, run, sine, wav


def measure(*arguments):
    return json.loads(run("measure", "--json", *arguments))


def first_channel(*arguments):
    found = measure(*arguments)["channels"][0]
    return found["level_db"], np.array([band["db"] for band in found["bands"]])


def weighting_power(name, hz):
    """IEC 61672-1, annex E."""
    squared = np.asarray(hz, float) ** 2
    c = 12194.217**2 * squared / ((squared + 20.598997**2) * (squared + 12194.217**2))
    a = c * squared / np.sqrt((squared + 107.65265**2) * (squared + 737.86223**2))
    return {"a": a**2 * 10**0.2, "c": c**2 * 10**0.0062, "z": np.ones_like(c)}[name]


def by_one_transform(samples, weighting="z"):
    """The weighted level, and the third-octave levels from 20 Hz."""
    size = 2**20
    hz = np.fft.rfftfreq(size, 1 / RATE)
    powers = 4 * abs(np.fft.rfft(samples, size)) ** 2 / size / len(samples) * weighting_power(weighting, hz)
    below = np.interp(1000 * 10 ** ((np.arange(-17, 15) - 0.5) / 10), hz + hz[1] / 2, np.cumsum(powers))
    return 10 * np.log10(powers[1:].sum()), 10 * np.log10(np.diff(below) + 1e-20)


@pytest.mark.parametrize("seed", range(8))
def test_an_event_reads_the_same_wherever_it_lies(seed):
    random = np.random.default_rng(seed)
    frames, length = int(random.integers(RATE // 2, 6 * RATE)), int(random.integers(1500, 5000))
    event = 0.3 * np.hanning(length) * (random.normal(size=length) / 3 + sine(random.uniform(100, 8000), 1)[:length])
    weighting = "zac"[seed % 3]
    level, bands = by_one_transform(np.pad(event, (0, frames - length)), weighting)
    for start in (0, 300, random.integers(frames - length), frames - length - 300, frames - length):
        found = first_channel(wav(np.pad(event, (start, frames - length - start))), "--weighting", weighting)
        assert found[0] == pytest.approx(level, abs=0.05)
        # A band beside a much louder one gets a little of that, since its sides are not infinitely steep.
        loud = bands > bands.max() - 10
        assert abs(found[1] - bands)[loud].max() < 0.35 and np.median(abs(found[1] - bands)) < 0.1


def at_each_place(event, frames, *options, background=0):
    """The readings of an event at both ends, near them, and at three distances from any grid of windows."""
    last = frames - len(event)
    starts = (0, 3, last // 2, last // 2 + 7001, last // 2 + 14002, last - 3, last)
    return [measure(wav(background + np.pad(event, (start, last - start))), *options)["channels"][0] for start in starts]


@pytest.mark.parametrize("weighting, decay_s, phase, offset", [
    ("a", 0.02, 0, 0), ("a", 0.05, np.pi / 2, 0), ("a", 0.5, 0.8, 0), ("a", 0.02, 0, 0.05), ("c", 0.01, np.pi / 2, 0)])
def test_the_onset_of_a_low_event_counts_at_the_first_sample(weighting, decay_s, phase, offset):
    seconds = np.arange(3 * RATE) / RATE
    event = 0.5 * np.exp(-seconds / decay_s) * np.sin(2 * np.pi * 40 * seconds + phase)
    expected = by_one_transform(np.pad(event, (0, RATE)), weighting)[0]
    found = at_each_place(event, 4 * RATE, "--weighting", weighting, background=offset)
    assert [one["level_db"] for one in found] == pytest.approx([expected] * len(found), abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_a_cut_through_rumble_is_no_click(seed):
    noise = np.random.default_rng(seed).normal(size=4 * RATE)
    rumble = signal.sosfilt(signal.butter(6, [20, 60], "band", fs=RATE, output="sos"), noise)
    weighted = np.fft.irfft(np.fft.rfft(rumble) * np.sqrt(weighting_power("a", np.fft.rfftfreq(4 * RATE, 1 / RATE))))
    part = slice(RATE, 3 * RATE)
    assert first_channel(wav(rumble[part]), "--weighting", "a")[0] == pytest.approx(10 * np.log10(2 * weighted[part].var()), abs=0.15)


@pytest.mark.parametrize("envelope", [np.hanning(RATE // 2), np.ones(RATE)], ids=["smooth", "abrupt"])
def test_a_short_tone_reads_the_same_wherever_it_lies(envelope):
    frames = 4 * RATE
    event = envelope * sine(1000)[: len(envelope)]
    hiss = 1e-5 * np.random.default_rng(1).normal(size=frames)
    tones = [one["tone"] for one in at_each_place(event, frames, background=hiss)]
    for tone in tones:
        assert tone["hz"] == pytest.approx(1000, abs=0.01)
        assert tone["dbfs"] == pytest.approx(10 * np.log10(2 * (event**2).sum() / frames), abs=0.15)
        assert tone["thd_n_percent"] == pytest.approx(tones[2]["thd_n_percent"], rel=0.1)


def test_a_click_adds_the_same_noise_to_a_tone_wherever_it_lies():
    frames = 4 * RATE
    click = 0.4 * np.hanning(200) * sine(6500)[:200]
    tone = sine(997, 4)
    for one in at_each_place(click, frames, background=tone):
        assert one["tone"]["snr_db"] == pytest.approx(10 * np.log10((tone**2).sum() / (click**2).sum()), abs=0.6)


@pytest.mark.parametrize("length", [1000, 9000])
def test_the_bandwidth_of_a_brief_sound_is_the_same_wherever_it_lies(length):
    noise = np.hanning(length) * np.random.default_rng(length).normal(size=length)
    event = 0.1 * np.convolve(noise, signal.firwin(1001, 8000, fs=RATE, window=("kaiser", 10)))
    found = at_each_place(event, 2 * RATE)
    assert len({(one["bandwidth_hz"], one["cutoff_drop_db"]) for one in found}) == 1
    assert found[0]["bandwidth_hz"] == pytest.approx(8000, abs=100) and found[0]["cutoff_drop_db"] > 60


@pytest.mark.parametrize("event", [[0.5, 0.5], 0.5 * np.exp(-np.arange(40) / 6) * np.sin(np.pi / 2 * np.arange(40) + 0.8)])
def test_a_peak_between_the_outermost_samples_counts(event):
    expected = 20 * np.log10(abs(signal.resample(np.pad(event, 500), 4 * (len(event) + 1000))).max())
    for one in at_each_place(np.array(event), RATE, background=sine(50, 1, 1e-3)):
        assert one["true_peak_dbtp"] == pytest.approx(expected, abs=0.15)


def test_a_burst_at_the_very_end_counts_above_hum():
    samples = sine(30, 1, 10 ** (-6 / 20))
    samples[-1920:] += np.hanning(1920) * sine(1000, 0.04, 10 ** (-6 / 20))
    assert first_channel(wav(samples), "--weighting", "a")[0] == pytest.approx(-24.2, abs=0.06)


def test_a_sweep_from_the_first_sample_fills_every_band_alike():
    seconds = np.arange(10 * RATE) / RATE
    bands = first_channel(wav(0.25 * np.sin(2 * np.pi * 200 / np.log(1000) * (1000 ** (seconds / 10) - 1))))[1]
    assert abs(bands[1:30] + 26.8).max() < 0.3 and bands[0] == pytest.approx(-31, abs=1)


@needs_samples
def test_an_impulse_response_has_its_bass():
    bands = first_channel(SAMPLES / "rooms/living_room_1.wav")[1]
    assert bands[3:7] == pytest.approx([-77.2, -77.9, -70.6, -61.7], abs=0.3)


@pytest.mark.parametrize("weighting", "ac")
@pytest.mark.parametrize("phase", [0, 0.8, np.pi / 2])
def test_a_cut_in_mid_wave_is_no_click(weighting, phase):
    hum = 0.1 + 0.5 * np.sin(2 * np.pi * 25 * np.arange(2 * RATE) / RATE + phase)
    expected = 10 * np.log10(0.25 * weighting_power(weighting, 25))
    assert first_channel(wav(hum), "--weighting", weighting)[0] == pytest.approx(expected, abs=0.06)


def test_a_constant_offset_is_in_no_band():
    hiss = np.random.default_rng(1).normal(size=2 * RATE) * 1e-4
    assert first_channel(wav(hiss + 0.02))[1] == pytest.approx(by_one_transform(hiss)[1], abs=1.5)


def test_earlier_audio_primes_the_filters_and_does_not_count():
    samples = sine(25, 3)
    samples[RATE // 2 : RATE // 2 + 4800] += sine(2000, 0.1)
    found = first_channel(wav(samples), "--weighting", "a", "--time", "1.013:1.213", "--fft", 16)
    assert found[0] == pytest.approx(10 * np.log10(0.25 * weighting_power("a", 25)), abs=0.01)


@pytest.mark.parametrize("rate", [8000, 44100, 96000, 384000])
def test_the_weighting_filters_follow_the_standard_at_any_rate(rate):
    frequencies = [hz for hz in (30, 100, 1000, 3000, 8000, 16000, 20000, 100000) if hz < 0.46 * rate]
    wav(np.stack([sine(hz, 1.3, 1, rate) for hz in frequencies], 1), rate=rate)
    for weighting in "ac":
        found = [channel["level_db"] for channel in measure("in.wav", "--weighting", weighting, "--time", "0.3:")["channels"]]
        assert abs(found - 10 * np.log10(weighting_power(weighting, frequencies))).max() < 0.1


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
                   input=samples.tobytes(), check=True, timeout=120)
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
