"""Going back in the real window: pause, rewind, zoom, select, save and play."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, plot_of, two_tones
from rig import RATE, burst_in, convert, decode, heard, in_rig, listener, microphones, noise, played, sine, tone_in, wait_for, wav


def saved(pattern, count=1):
    return wait_for(lambda: len(found := sorted(Path().glob(f"wavefall-{pattern}"))) >= count and found)


def loud_columns(desktop, hz, above=-20):
    plot = desktop.plot()
    return np.flatnonzero(plot[int(len(plot) * np.log(hz / 20) / np.log(24000 / 20))] > above) if plot.size else []


def test_a_tone_that_has_passed_is_found_zoomed_selected_and_saved(desktop, start):
    loop = 1e-3 * noise(40 * RATE, 2)
    loop[3 * RATE : 4 * RATE, 0] += sine(2000)
    program = start("--record", "take.wav", *GRAY, "--fft", 1024, prefix=microphones(loop))
    desktop.focus()
    wait_for(lambda: len(loud_columns(desktop, 2000)) > 80)
    desktop.keys("minus", "plus", "plus")  # five seconds in view, and live
    wait_for(lambda: len(loud_columns(desktop, 2000)) == 0 and desktop.plot().size)

    def shows_it(left, width, slack=8):
        loud = loud_columns(desktop, 2000)
        return len(loud) and abs(loud[0] - left) <= 3 and abs(len(loud) - width) < slack

    rows, columns = plot_of(desktop.rgb())
    second = (columns.stop - columns.start) / 5
    onset = round(np.flatnonzero(decode("take.wav", 2)[:, 0] > 0.1)[0] / RATE * second)
    desktop.keys("space")
    desktop.do("mousemove", columns.start + 1, rows.stop + 38, "click", 1)  # the start of the overview
    wait_for(lambda: shows_it(onset, second))
    desktop.drag((700, 300), (650, 300))
    onset -= 50
    wait_for(lambda: shows_it(onset, second))
    desktop.do("mousemove", columns.start + onset, 300, "click", "--repeat", 2, 4, "mousemove", 700, 715)
    wait_for(lambda: shows_it(onset, 2 * second, slack=12))

    desktop.drag((columns.start + onset + 20, 150), (columns.start + onset + 220, 400), shift=True)
    desktop.keys("ctrl+s", "s")
    assert Image.open(saved("*.png")[0]).size == (1280, 720)
    desktop.keys("Escape", "End")
    wait_for(lambda: len(loud_columns(desktop, 2000)) == 0 and desktop.plot().size)
    assert close(desktop, program)["frames_dropped"] == 0
    (name,) = saved("*.wav")
    excerpt = decode(name, 2)
    (first,) = np.flatnonzero((loop == excerpt[0]).all(1))
    assert (excerpt == loop[first : first + len(excerpt)]).all() and 3 * RATE < first < 3.1 * RATE
    assert abs(len(excerpt) - 200 * 2.5 * RATE / (columns.stop - columns.start)) < 3


def test_the_whole_history_is_saved_although_the_window_closes_at_once(desktop, start):
    program = start("--record", "take.wav", *GRAY, prefix=microphones(noise(RATE, 2)))
    desktop.focus()
    wait_for(lambda: desktop.shows_noise(column=-100))
    desktop.do("key", "--delay", 0, "ctrl+s")
    close(desktop, program)
    history = decode(saved("*.wav")[0], 2)
    assert len(history) > RATE / 2 and (history == decode("take.wav", 2)[: len(history)]).all()


def has_finished_playing():
    return played().any() and not in_rig("pactl", "list", "short", "sink-inputs")


def assert_is_one_faded_tone(samples, rate, hz, amplitude):
    """Only its first and last hundredth of a second may be quieter, and no step may be steeper than the tone's own."""
    assert tone_in(samples, rate) == pytest.approx((hz, amplitude), rel=1e-3)
    middle = burst_in(samples)[rate // 100 : -rate // 100]
    assert abs(np.lib.stride_tricks.sliding_window_view(middle, rate // 200)).max(1).min() > 0.9 * amplitude
    assert abs(np.diff(samples, prepend=0, append=0)).max() < 1.1 * 2 * amplitude * np.sin(np.pi * hz / rate)


@pytest.mark.parametrize("key, rate, hz, slowed, output_rate", [("space", 44100, 440, 1, 44100), ("shift+p", 250000, 45000, 10, RATE)])
def test_a_file_is_played_only_when_asked_and_fades(desktop, start, key, rate, hz, slowed, output_rate):
    wav(0.25 * np.cos(2 * np.pi * hz * np.arange(rate // slowed) / rate), rate=rate)  # It plays for one second.
    program = start("in.wav", "--output-device", "tapped", *GRAY, prefix=listener())
    desktop.focus()
    wait_for(lambda: desktop.plot().size and desktop.plot().max() > -20 and len(heard()) > RATE / 2)
    assert not heard().any()
    desktop.keys(key)
    wait_for(has_finished_playing)
    wait_for(lambda: np.sum(heard() ** 2) > 0.99 * RATE * 0.25**2 / 2)  # The end is not cut off. The fades take 0.7% of the energy.
    close(desktop, program)
    assert_is_one_faded_tone(played(), output_rate, hz / slowed, 0.25)
    assert abs(len(burst_in(played())) / output_rate - 1) < 0.01
    assert tone_in(heard()) == pytest.approx((hz / slowed, 0.25), rel=0.01)


def test_escape_silences(desktop, start):
    program = start(wav(sine(300, 60)), "--output-device", "tapped", *GRAY, prefix=listener())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(300, -6))
    desktop.keys("p")
    wait_for(lambda: np.count_nonzero(heard()) > RATE / 2)
    desktop.keys("Escape")
    wait_for(has_finished_playing)
    close(desktop, program)
    assert_is_one_faded_tone(played(), RATE, 300, 0.5)


def test_a_selection_played_live_comes_back_through_the_microphone(desktop, start):
    """It plays through the sound server's default output, where a busy machine can both add silence and drop audio."""
    loop = np.r_[np.zeros(3 * RATE), sine(1000, 1, 0.1), np.zeros(60 * RATE)].astype("f4")
    program = start("--record", "take.wav", *GRAY, prefix=microphones(np.c_[loop, loop]))
    desktop.focus()
    wait_for(lambda: len(loud_columns(desktop, 1000, -25)) > 80 and desktop.plot()[:, -20].max() < -100)
    columns = plot_of(desktop.rgb())[1]
    desktop.drag((columns.stop - 600, 300), (columns.stop - 1, 300), shift=True)
    desktop.keys("p")

    def after_the_original():
        recorded = decode("take.wav", 2)[:, 0]
        return recorded[np.cumsum(recorded != 0) > np.count_nonzero(loop)]

    wait_for(lambda: np.count_nonzero(after_the_original()) > RATE / 4, pause=0.25)
    assert close(desktop, program)["frames_dropped"] == 0
    assert tone_in(after_the_original()) == pytest.approx((1000, 0.1), rel=5e-4)


@pytest.mark.parametrize("name", ["long.flac", "long.mp3", "long.m4a"])
def test_a_file_longer_than_the_history_is_shown_whole_and_read_again(desktop, start, name):
    convert(wav(np.r_[sine(500, 10), sine(2000, 10), sine(8000, 10)]), name)
    program = start(name, "--history", 2, *GRAY)
    desktop.focus()
    wait_for(lambda: all(desktop.shows_tone(hz, -6.4, column=x) for hz, x in ((500, 100), (2000, 500), (8000, -100))))
    desktop.keys("plus", "plus", "plus")
    wait_for(lambda: desktop.shows_tone(2000, -6.4, column=10) and desktop.shows_tone(2000, -6.4, column=-10))
    desktop.keys(*["Left"] * 12)
    wait_for(lambda: desktop.shows_tone(500, -6.4, column=-10))
    close(desktop, program)


def test_a_recording_goes_on_across_inputs(desktop, start):
    program = start("--device", "mic_a", "--record", "take.wav", *GRAY, prefix=two_tones())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6))
    desktop.keys("d", "Down", "Return")  # mic_b, which is opened in the same format
    wait_for(lambda: desktop.shows_tone(5000, -12) and len(loud_columns(desktop, 1000)) > 0)
    desktop.keys("a", "Up", "Up", "Return")
    wait_for(lambda: desktop.shows_tone(5000, -12, top_hz=16000))
    desktop.keys("F10", "Down", "Return")
    stats = close(desktop, program)
    first, second = decode("take.wav", 2), decode("take-002.wav", 2)
    assert len(first) + len(second) == stats["frames_captured"] and (decode(saved("*.wav")[0], 2) == first).all()
