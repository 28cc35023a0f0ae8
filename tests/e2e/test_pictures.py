"""render to .png. Most of these are faults that have been reported against other analyzers."""
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import plot_of
from rig import RATE, WAVEFALL, convert, needs_plain_build, noise, picture, run, sine, wav, wav_bytes

SCALES = {
    "log": np.log,
    "linear": lambda hz: hz,
    "mel": lambda hz: 2595 * np.log10(1 + hz / 700),
    "bark": lambda hz: 26.81 * hz / (1960 + hz) - 0.53,
    "erb": lambda hz: 21.4 * np.log10(1 + 0.00437 * hz),
}


def clicks(frames, *where):
    samples = np.zeros(frames, "f4")
    samples[list(where)] = 1
    return samples


def loud_columns(image):
    return list(np.flatnonzero(image.max(0) > -50))


@pytest.mark.parametrize("scale", SCALES)
def test_a_narrow_tone_keeps_its_row_and_level(scale):
    hz, warp = 15001 * RATE / 65536, SCALES[scale]
    column = picture(wav(sine(hz, 4)), "--fft", 65536, "--scale", scale, "--freq", "100:20k", size="9x50")[:, 4]
    assert column.argmax() == int(50 * (warp(hz) - warp(100)) / (warp(20000) - warp(100)))
    assert abs(column.max() + 6.02) < 0.3 and np.sort(column)[-2] < -100


def test_clicks_at_the_very_start_and_end_are_in_their_columns():
    frames = 100 * RATE + 7
    image = picture(wav(clicks(frames, 0, 1234567, frames - 1)), "--fft", 256)
    assert loud_columns(image) == [0, 1234567 * 400 // frames, 399]
    assert image[:, [0, 102, 399]].min() > 20 * np.log10(4 / 256) - 1.7 - 6.1


def test_time_is_not_offset_by_the_window():
    wav(clicks(3 * RATE, 72120))
    for options, column in (([], 200.33), (["--time", "1.4:1.6"], 205), (["--time", "1.5:99"], 0.67)):
        levels = picture("in.wav", *options, low=-63)[100]
        assert abs(np.flatnonzero(levels == levels.max()).mean() + 0.5 - column) <= 1


@pytest.mark.parametrize("pool", ["max", "mean"])
@pytest.mark.parametrize("seconds, size", [(20, "400x50"), (400, "400x50"), (400, "3x50")])
def test_a_pipe_of_unknown_length_looks_like_the_file(seconds, size, pool):
    samples = noise(seconds * RATE)[:, 0] * np.geomspace(1e-3, 1, seconds * RATE, dtype="f4")
    expected = picture(wav(samples), "--pool", pool, "--freq", "1k:", size=size)
    piped = picture("-", "--pool", pool, "--freq", "1k:", size=size, input=wav_bytes(samples, declared=0))
    # A column's edge may be a quarter of a column out, and the level rises by 60 dB across the picture.
    assert abs((piped - expected).mean(0)).max() <= (0 if seconds == 20 else 1 + 60 / 4 / len(piped[0]))


def test_a_long_pipe_loses_no_click():
    frames, where = 300 * RATE + 1, [0, 7218000, 300 * RATE]
    image = picture("-", "--fft", 64, input=wav_bytes(clicks(frames, *where), declared=2**32 - 1))
    assert loud_columns(image) == [at * 400 // frames for at in where]


def test_mean_pooling_reads_noise_density():
    image = picture(wav(noise(20 * RATE)), "--pool", "mean", "--scale", "linear", size="4x20")
    assert abs(image - 10 * np.log10(0.27 * 4 * 1.5 / 4096)).max() < 0.4


def test_the_time_axis_follows_the_audio_and_not_the_header():
    samples = clicks(4 * RATE, RATE + 240)
    whole = picture(wav(samples), "--fft", 256)
    assert loud_columns(whole) == [100]
    for declared, says in ((10**8, "ends early"), (0, "never completed"), (4000, "never completed")):
        assert (picture(wav(samples, declared=declared), "--fft", 256, says=says) == whole).all()

    flac = bytearray(Path(convert(wav(samples / 2), "in.flac")).read_bytes())
    flac[22:26] = (40 * RATE).to_bytes(4, "big")
    Path("in.flac").write_bytes(flac)
    assert loud_columns(picture("in.flac", "--fft", 256, says="ends early")) == [100]


def test_each_channel_has_its_lane_and_max_keeps_opposed_ones():
    wav(np.c_[sine(3000), -sine(3000), sine(15000)])
    lanes = picture("in.wav", "--scale", "linear", size="10x300")[:, 5].reshape(3, 100)[::-1]
    assert list(lanes.argmax(1)) == [12, 12, 62]
    merged = picture("in.wav", "--scale", "linear", "--channel", "max", size="10x100")[:, 5]
    assert (merged == lanes.max(0)).all()


def test_input_shorter_than_a_window_fills_the_picture():
    image = picture(wav([0, 0, 1, 0, 0]), "--freq", "100:")
    assert abs(image - 20 * np.log10(4 / 4096)).max() < 0.3


def test_silence_is_black():
    assert (picture(wav(np.zeros(RATE))) == -120).all()


@pytest.mark.parametrize("options", [
    [], ["--size", "240x160"], ["--freq", "1000:1000.01"], ["--freq", "0:1"], ["--freq", "0:384k", "--scale", "bark"],
    ["--time", "0.5:0.5002"], ["--range", "-1:0"], ["--range", "-200:120"],
])
def test_a_figure_has_labels_on_every_side_and_the_bare_plot_inside(options):
    options = ["--fft", 4096, "--range", "-120:0", "--scale", "log", *options]
    run("render", wav(noise(RATE)), "--colormap", "gray", *options, "-o", "figure.png")
    rgb = np.asarray(Image.open("figure.png").convert("RGB"))
    rows, columns = plot_of(rgb) if "--size" not in options else (slice(62, 112), slice(61, 168))
    bright = (rgb[..., 2] > 90) & (rgb[..., 0] != rgb[..., 2])
    margins = [bright[: rows.start, columns], bright[rows.stop :, columns], bright[rows, : columns.start], bright[rows, columns.stop :]]
    assert all(margin.sum() > 15 for margin in margins)
    assert not (bright[0].any() or bright[-1].any() or bright[:, 0].any() or bright[:, -1].any())

    if "--size" not in options:
        size = f"{columns.stop - columns.start}x{rows.stop - rows.start}"
        run("render", "in.wav", "--colormap", "gray", *options, "--bare", "--size", size, "-o", "bare.png")
        assert abs(np.asarray(Image.open("bare.png").convert("L"), int) - rgb[rows, columns, 0]).max() <= 1


@needs_plain_build
def test_memory_is_bounded_when_the_length_is_unknown():
    hour = f"head -c {3600 * RATE * 4} /dev/zero"
    render = f"/usr/bin/time -f %M '{WAVEFALL}' render - --raw s16le --rate 48000 --channels 2 -o out.png"
    assert int(subprocess.run(f"{hour} | {render}", shell=True, check=True, capture_output=True, timeout=240).stderr) < 100000
