"""Figures for a paper: the light theme, titles, text size, the waveform, and a figure from the window."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, plot_of
from rig import RATE, run, sine, wait_for, wav, wav_bytes


def figure(*arguments, **options):
    run("render", *arguments, "--size", "900x600", "-o", "out.png", **options)
    return np.asarray(Image.open("out.png").convert("RGB")).astype(int)


def burst():
    return np.r_[np.zeros(RATE), sine(1000, 1, 0.4), np.zeros(2 * RATE)]


def test_grey_is_black_on_white_in_the_light_theme():
    options = (wav(burst()), "--colormap", "gray", "--range", "-100:0")
    dark, light = figure(*options), figure(*options, "--theme", "light")
    plot = plot_of(dark)
    assert (light[0, 0] == 255).all() and abs(light[plot] + dark[plot] - 255).max() <= 2


def test_the_title_and_the_text_size_change_only_the_text():
    plain = figure(wav(burst()), "--colormap", "gray")
    titled, untitled = (figure("in.wav", "--colormap", "gray", "--title", title) for title in ("Соловей, 100%s", ""))
    assert np.array_equal(plain[46:], titled[46:]) and (plain != titled).any() and (untitled[:46, :300] == untitled[0, 0]).all()
    larger = figure("in.wav", "--colormap", "gray", "--text-size", 2)
    assert plot_of(larger)[1].start == pytest.approx(2 * plot_of(plain)[1].start, abs=6)
    for option in ("--title=a", "--text-size=2", "--theme=light"):
        run("render", "in.wav", "--bare", option, "-o", "out.png", status=2, says="does nothing")


@pytest.mark.parametrize("piped", [False, True])
def test_a_waveform_lines_up_with_the_spectrogram_below_it(piped):
    source = {"input": wav_bytes(burst(), declared=0)} if piped else {}
    rgb = figure("-" if piped else wav(burst()), "--view", "waveform/spectrogram*2", "--colormap", "gray", **source)
    columns = plot_of(rgb[240:])[1]
    top = rgb[:240]
    rows = np.flatnonzero((top == [5, 6, 9]).all(2).any(1))
    heights = ((top[..., 1] > 80) & (top[..., 0] < 90) & (top[..., 1] > top[..., 0] + 40)).sum(0)
    loud, width = np.flatnonzero(heights > 10), columns.stop - columns.start
    assert [loud[0], loud[-1]] == pytest.approx([columns.start + width / 4, columns.start + width / 2], abs=2)
    assert np.median(heights[loud]) == pytest.approx(0.4 / 0.5 * (rows[-1] - rows[0] + 3), abs=2)


def test_s_can_save_the_panes_without_the_buttons(desktop, start):
    program = start(wav(sine(1000, 2)), *GRAY, "--output-dir", "saved")
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=500) and (desktop.plot().max(0) > -20).all())
    shown = desktop.rgb()
    desktop.keys("ctrl+p", "s")
    wait_for(lambda: list(Path("saved").glob("*.png")))
    close(desktop, program)
    saved = np.asarray(Image.open(next(Path("saved").glob("*.png"))).convert("RGB"))
    assert np.array_equal(saved[plot_of(saved)], shown[plot_of(shown)])
    assert plot_of(saved)[0].start < 60 and not (saved[:45] == [0x18, 0x1B, 0x21]).all(2).sum() > 200
