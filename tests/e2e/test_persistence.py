"""Bare persistence pictures, against NumPy."""
import numpy as np
import pytest
from PIL import Image

from rig import RATE, convert, noise, run, sine, spectra, wav, wav_bytes

WIDTH, HEIGHT, SIZE = 200, 240, 1024


def persistence(*arguments, **options):
    """Grey levels from 0 to 1, indexed [row from the bottom, column]. A row is 0.5 dB."""
    run("render", *arguments, "--view", "persistence", "--bare", "--colormap", "gray", "--size", f"{WIDTH}x{HEIGHT}", "--fft", SIZE,
        "--scale", "linear", "-o", "out.png", **options)
    return np.asarray(Image.open("out.png").convert("L"), float)[::-1] / 255


def counts_of(samples, hop, shift_db=0):
    whole = slice(SIZE // 2 // hop, (len(samples) - SIZE // 2) // hop + 1)
    decibels = 20 * np.log10(spectra(samples, SIZE, hop)[whole, 0] + 1e-30) + shift_db
    columns = np.minimum(np.arange(SIZE // 2 + 1) * WIDTH // (SIZE // 2), WIDTH - 1)
    points = np.broadcast_to(columns, decibels.shape)
    counts = np.histogram2d(decibels.ravel(), points.ravel(), (HEIGHT, WIDTH), ((-120, 0), (0, WIDTH)))[0]
    return counts, counts / np.bincount(columns) / len(decibels)


@pytest.mark.parametrize("backend, hop", [("cpu", 64), ("cpu", 1), ("opencl", 64)])
def test_a_pixel_is_lit_where_numpy_has_a_count(backend, hop, request):
    if backend == "opencl":
        request.getfixturevalue("opencl")
    samples = (sine(3010, 0.2) + 0.01 * noise(RATE // 5)[:, 0]).astype("f4")
    found = persistence(wav(samples), "--backend", backend, *["--hop", 1] * (hop == 1))
    (lower, _), (counts, shares), (upper, _) = (counts_of(samples, hop, shift) for shift in (-0.01, 0, 0.01))
    is_sure = (lower == counts) & (upper == counts)
    assert is_sure.mean() > 0.7 and np.array_equal((found > 0)[is_sure], (counts > 0)[is_sure])
    assert found[found > 0].min() >= 0.1
    decades = round(np.log10((len(samples) - SIZE) // hop + 1))
    lit = is_sure & (counts > 0)
    assert abs(found[lit] - (0.22 + 0.78 * np.maximum(1 + np.log10(shares[lit]) / decades, 0))).max() < 0.015


@pytest.mark.parametrize("start", [0, 100001, 20 * RATE - 1087])
def test_a_whistle_of_a_window_and_a_hop_shows_at_full_level_wherever_it_lies(start):
    samples = sine(750, 20, 0.3)
    samples[start : start + 1087] += sine(12000, 1, 0.0103)[:1087]
    for found in persistence(wav(samples)), persistence("-", input=wav_bytes(samples, declared=0)):
        assert np.flatnonzero(found[:, WIDTH // 2]).max() == int(2 * (120 + 20 * np.log10(0.0103)))


def test_the_edges_of_lost_input_leave_no_trace():
    convert(wav(sine(750, 4)), "dropout.mkv", "-af", "aselect='not(between(t,1,2))'", "-c:a", "pcm_f32le")
    assert np.array_equal(persistence("dropout.mkv", says="frames were lost") > 0, persistence("in.wav") > 0)
