"""Modes, pitch, tilt and presets, through the program."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, two_tones
from rig import RATE, SAMPLES, needs_samples, noise, picture, run, sine, wait_for, wav


@pytest.mark.parametrize("mode", ["reassigned", "multires"])
def test_a_long_file_has_no_seams_and_a_part_of_it_no_edges(mode):
    wav(sine(90, 30, 0.1) + sine(7000, 30, 0.1))
    for options, inner in (((), slice(5, -5)), (("--time", "10:12"), slice(None))):
        levels = picture("in.wav", "--mode", mode, *options)[:, inner]
        for band in (levels[:100].max(0), levels[100:].max(0)):
            assert np.ptp(band) < 0.5 and -21.7 < band[0] < -19.6


@pytest.mark.parametrize("window", ["hann", "hamming", "blackman", "blackman-harris", "nuttall", "flat-top",
                                    "kaiser", "kaiser:2", "kaiser:5", "rectangular"])
def test_reassigned_low_tones_read_their_level_with_every_window(window):
    rows = np.array([170, 260, 350, 470])  # 61 to 439 Hz
    wav(sum(sine(20 * 1200 ** ((row + 0.5) / 1080), 1, 0.1) for row in rows))
    levels = picture("in.wav", "--mode", "reassigned", "--window", window, "--fft", 8192, size="50x1080", low=-40)
    assert np.allclose(levels[rows, 10:-10], -20, atol=0.3)


def zoomed(samples, size, hop, columns=200, rows=50):
    """A reassigned picture on a linear axis, from one second on, with `hop` samples to a column."""
    return picture(wav(samples), "--mode", "reassigned", "--fft", size, "--scale", "linear", "--freq", f"0:{RATE // 2}",
                   "--time", f"1:{1 + columns * hop / RATE:.9f}", size=f"{columns}x{rows}", low=-60)


@pytest.mark.parametrize("size, hop", [(4096, 8), (4096, 1), (4096, 0.25), (16384, 8), (65536, 100), (65536, 3)])
def test_a_reassigned_click_keeps_its_level_when_zoomed_in(size, hop):
    click = np.zeros(2 * RATE)
    click[RATE + 25] = 1
    levels = zoomed(click, size, hop)
    lit = np.flatnonzero(levels.max(0) > -60)
    assert np.array_equal(lit, np.arange(int(25 / hop), int(25 / hop) + max(1, 1 / hop)))
    assert np.allclose(levels[:, lit], 10 * np.log10(2 / 50 / max(hop, 1)), atol=0.3)


def reassigned_powers(samples, size, hop, columns=200, rows=50):
    """What `zoomed` should show for an even `hop`, from every frame that overlaps the view."""
    angle = 2 * np.pi * np.arange(size) / size
    hann = 0.5 - 0.5 * np.cos(angle)
    windows = np.array([hann, 0.5 * np.sin(angle), hann * (np.arange(size) - size / 2)])
    powers = np.zeros((rows, columns))
    for centre in range(RATE + hop // 2 - size // 2, RATE + columns * hop + size // 2, hop):
        plain, sloped, ramped = np.fft.rfft(samples[centre - size // 2:centre + size // 2] * windows)
        row = np.floor((np.arange(size // 2 + 1) - (sloped / plain).imag) / (size / 2) * rows).astype(int)
        column = np.floor((centre + 0.5 + (ramped / plain).real - RATE) / hop).astype(int)
        seen = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
        np.add.at(powers, (row[seen], column[seen]), 4 * abs(plain[seen]) ** 2 / (size * (hann ** 2).sum()))
    return powers


@pytest.mark.parametrize("size, hop", [(4096, 2), (32768, 64)])
@pytest.mark.parametrize("sound", ["sweep", "decay"])
def test_zoomed_in_reassignment_is_that_of_every_frame(sound, size, hop):
    windows = (np.arange(2 * RATE) - RATE) / size
    cycles = size / RATE * (9500 * windows + (600 * windows ** 2 if sound == "sweep" else 0))
    samples = 0.1 * np.cos(2 * np.pi * cycles) * (np.exp(-8 * np.maximum(windows, -1)) if sound == "decay" else 1)
    expected, levels = reassigned_powers(samples, size, hop), zoomed(samples, size, hop)
    powers = np.where(levels > -60, 10 ** (levels / 10), 0)  # The picture's darkest shade stands for silence.
    assert abs(10 * np.log10(powers.sum() / expected.sum())) < 0.15
    misplaced = abs(powers - expected).sum() / 2
    assert misplaced < 0.04 * expected.sum()


def test_fft_shifts_every_window_of_multires():
    click = np.zeros(RATE)
    click[RATE // 2] = 1
    widths = [(levels > levels.max(1, keepdims=True) - 6).sum(1)[[5, 100, 190]]
              for levels in (picture(wav(click), "--mode", "multires", "--fft", size, size="4000x200") for size in (2048, 4096))]
    assert np.allclose(widths[1] / widths[0], 2, rtol=0.15) and widths[0][0] > 25 * widths[0][2]


def test_tilt_turns_about_one_kilohertz():
    wav(noise(RATE) / 10)
    raised = (picture("in.wav", "--tilt", 3) - picture("in.wav")).mean(1)
    assert np.allclose(raised, 3 * np.log2(20 * 1200 ** ((np.arange(200) + 0.5) / 200) / 1000), atol=0.3)


def test_a_preset_is_its_settings_and_yields_to_options():
    wav(noise(RATE))
    run("render", "in.wav", "--fft", 1024, "--preset", "music", "-o", "preset.png")
    run("render", "in.wav", "--fft", 1024, "--mode", "multires", "--tilt", 3, "--range", "-100:0", "--scale", "log", "-o", "options.png")
    assert Path("preset.png").read_bytes() == Path("options.png").read_bytes()
    run("render", "in.wav", "--mode", "multires", "-o", "out.npy", status=2, says="--mode")
    run("render", "in.wav", "--a4", 442, "-o", "out.png", status=2, says="--pitch")


def track(name, columns):
    """The pitch that is drawn in each column, in Hz, or NaN."""
    run("render", name, "--pitch", "--bare", "--colormap", "gray", "--channel", 1, "--freq", "50:2000", "--size", f"{columns}x1000", "-o", "out.png")
    drawn = (np.asarray(Image.open("out.png").convert("RGB")) == (0x4C, 0xD3, 0xE0)).all(2)[::-1]
    rows = (drawn * (np.arange(1000)[:, None] + 0.5)).sum(0) / np.where(drawn.any(0), drawn.sum(0), np.nan)
    return 50 * 40 ** (rows / 1000)


def test_pitch_is_drawn_only_where_there_is_one():
    hz = track(wav(np.r_[sine(440) + sine(660, amplitude=0.3), noise(RATE)[:, 0]]), 200)
    assert np.allclose(hz[3:97], 220, rtol=0.003) and np.isnan(hz[103:]).all()


@needs_samples
@pytest.mark.parametrize("name, columns, low, high, voiced", [
    ("198-209-0000.ogg", 1391, 140, 450, 0.45),  # a woman's voice
    ("sorohanro_-_solo-trumpet-06.ogg", 533, 335, 640, 0.6),  # F4 to E flat 5
])
def test_pitch_follows_real_sound_without_octave_jumps(name, columns, low, high, voiced):
    hz = track(SAMPLES / "real" / name, columns)
    assert np.isfinite(hz).mean() > voiced and low < np.nanmin(hz) and np.nanmax(hz) < high
    assert np.nanmax(abs(np.diff(np.log2(hz)))) < 0.5


def test_modes_change_while_running(desktop, start):
    program = start("--channel", 1, *GRAY, prefix=two_tones())
    desktop.focus()

    def width(column):
        return (desktop.plot()[:, column] > -30).sum()

    wait_for(lambda: desktop.shows_tone(1000, -6, column=-60) and 2 < width(-60) < 6)
    desktop.keys("o", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-1) and width(-60) == width(-1) == 1)
    desktop.keys("o", "Down", "Return")
    wait_for(lambda: desktop.shows_tone(1000, -6, column=-1) and width(-60) >= 6)
    assert close(desktop, program)["frames_dropped"] == 0
