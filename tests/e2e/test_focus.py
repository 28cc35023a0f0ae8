"""Automatic sizes and ranges, and whitening."""
import numpy as np
import pytest
from PIL import Image

from desktop import plot_of
from rig import RATE, SAMPLES, convert, levels, needs_samples, run, sine, wav, wav_bytes


def hiss(seconds, amplitude, rate=RATE):
    return amplitude * np.random.default_rng(1).normal(size=round(seconds * rate))


def chosen_size(*arguments, **options):
    return 2 * (levels(*arguments, "--fft", "auto", **options).shape[2] - 1)


def shades(*arguments, **options):
    """A figure's plot from 0 for black to 1 for white, indexed [row from the bottom, column]."""
    run("render", *arguments, "--colormap", "gray", "--size", "900x500", "-o", "out.png", **options)
    rgb = np.asarray(Image.open("out.png").convert("RGB"))
    return rgb[plot_of(rgb)][::-1, :, 0] / 255


def chirps(hz_per_s, seconds):
    """A tone that goes up and down between 4 and 8 kHz."""
    time = np.arange(seconds * RATE) / RATE
    hz = 4000 + abs((time * hz_per_s) % 8000 - 4000)
    return 0.3 * np.sin(2 * np.pi * np.cumsum(hz) / RATE) + hiss(seconds, 1e-5)


@pytest.mark.parametrize("hz_per_s", [2000, 32000, 200000])
@pytest.mark.parametrize("piped", [False, True])
def test_the_window_suits_the_slope_of_a_chirp(hz_per_s, piped):
    """A Hann window is best when a chirp crosses about two of its bins within it."""
    samples = chirps(hz_per_s, 2)
    size = chosen_size("-", input=wav_bytes(samples, declared=0)) if piped else chosen_size(wav(samples))
    assert abs(np.log2(size / (RATE * np.sqrt(2 / hz_per_s)))) <= 1


@pytest.mark.parametrize("name", ["long.wav", "long.flac"])
def test_a_long_file_is_judged_by_all_its_parts_and_read_whole(name):
    samples = np.r_[np.zeros(45 * RATE), sine(440, 15) + sine(470, 15, 0.4)]
    convert(wav(samples), name, "-c:a", "flac" if name.endswith("flac") else "pcm_s16le")
    found = levels(name, "--fft", "auto", "--hop", RATE)
    assert found.shape == (61, 1, 2049) and np.array_equal(found, levels(name, "--fft", 4096, "--hop", RATE))


@needs_samples
@pytest.mark.parametrize("name, size", [
    ("real/456440__inspectorj__bird-whistling-robin-single-13.ogg", 512), ("real/198-209-0000.ogg", 1024),
    ("bats/20170701_213954-MYOMYS-LR_0_0.5.wav", 256)])
def test_real_recordings_get_the_size_with_the_least_entropy(name, size):
    assert chosen_size(SAMPLES / name) == size


def test_numbers_and_bare_pictures_keep_their_fixed_defaults():
    wav(chirps(32000, 1))
    assert levels("in.wav").shape[2] == 2049
    fixed = ("--fft", 4096, "--range", "-120:0", "--scale", "log")
    for number, options in enumerate([(), fixed, ("--preset", "default")]):
        run("render", "in.wav", "--bare", "--size", "300x200", *options, "-o", f"{number}.png")
    assert Image.open("0.png") == Image.open("1.png") == Image.open("2.png")
    run("measure", "in.wav", "--fft", "auto", status=2, says="number of samples")


@pytest.mark.parametrize("rate, size", [(8000, 64), (22050, 128), (48000, 256)])
def test_a_duration_is_the_nearest_size(rate, size):
    assert levels(wav(np.zeros(4000), rate=rate), "--fft", "6ms").shape[2] == size // 2 + 1


@pytest.mark.parametrize("noise_db", [-90, -50, -20])
def test_noise_is_dark_at_any_level(noise_db):
    assert np.percentile(shades(wav(hiss(3, 10 ** (noise_db / 20)))), 95) < 0.2


@pytest.mark.parametrize("starts_s", [[1], [0, 1, 2]])
def test_noisy_sounds_in_digital_silence_are_not_taken_for_background(starts_s):
    samples = np.zeros(3 * RATE)
    for start_s in starts_s:
        samples[start_s * RATE :][: RATE // 4] = hiss(0.25, 0.2)
    plot = shades(wav(samples))
    assert np.median(plot[:, round(1.125 / 3 * plot.shape[1])]) > 0.7 and np.median(plot) < 0.1


def test_the_peak_is_white_and_the_range_has_sixty_decibels():
    samples = hiss(3, 1e-4)
    samples[RATE : 2 * RATE] += np.hanning(RATE) * sine(3000, 1, 0.1)
    plot = shades(wav(samples), "--freq", ":")
    assert plot.max() > 0.98 and np.median(plot) < 0.1
    samples = hiss(3, 1e-2) + sine(3000, 3, 0.01)
    size = 1024
    above_db = 20 * np.log10(0.01 / (2e-2 * np.sqrt(1.5 / size)))
    assert np.median(shades(wav(samples), "--fft", size, "--scale", "linear").max(0)) == pytest.approx((above_db + 4) / 60, abs=0.06)


@pytest.mark.parametrize("shift", range(0, 512, 128))
def test_a_rare_high_sound_is_never_cropped_away(shift):
    samples = sine(300, 20) + hiss(20, 1e-5)
    samples[7 * RATE + shift :][:48] += np.hanning(48) * sine(15000, 0.001, 0.4)
    plot = shades(wav(samples))
    assert plot[len(plot) * 3 // 4 :, round(0.35 * plot.shape[1]) - 2 :][:, :5].max() > 0.2


def whitened(name, *options):
    run("render", name, "--whiten", "--bare", "--colormap", "gray", "--size", "400x200", "--range", "-20:40", "--scale", "linear",
        "--fft", 512, *options, "-o", "out.png")
    return np.asarray(Image.open("out.png").convert("L"), float)[::-1] * 60 / 255 - 20


def test_whitening_shows_each_row_above_its_median():
    rate, seconds = 8000, 200
    wind = np.cumsum(hiss(seconds, 1e-4, rate)) % 0.01
    samples = sine(50, seconds, 0.3, rate) + wind + hiss(seconds, 1e-3, rate)
    samples[100 * rate : 101 * rate] += sine(3010, 1, 0.01, rate)
    samples[150 * rate : 151 * rate] += np.hanning(rate) * sine(1000, 1, 0.6, rate)
    found = whitened(wav(samples, rate=rate))
    run("render", "in.wav", "--bare", "--colormap", "gray", "--size", "400x200", "--scale", "linear", "--fft", 512, "-o", "plain.png")
    plain = np.asarray(Image.open("plain.png").convert("L"), float)[::-1] * 120 / 255
    assert abs(found - np.minimum(plain - np.median(plain, 1, keepdims=True), 40))[:, 1:-1].max() < 1.2
    assert found[150, 200] > 20 and abs(found[2, 1:-1]).max() < 1


def test_whitening_has_its_own_range_even_with_a_preset():
    samples = sine(100, 3, 0.5) + hiss(3, 1e-3)
    assert np.percentile(shades(wav(samples), "--preset", "ultrasound", "--whiten"), 90) < 0.4
    run("render", "in.wav", "--whiten", "--tilt", 3, "-o", "out.png", status=1, says="--tilt does nothing")
