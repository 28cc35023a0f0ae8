"""Going back in the real window: pause, rewind, zoom, select, save and play."""
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, plot_of, two_tones
from rig import RATE, convert, decode, microphones, needs_unbroken_playback, noise, sine, wait_for, wav


def saved(pattern, count=1):
    return wait_for(lambda: len(found := sorted(Path().glob(f"wavefall-{pattern}"))) >= count and found)


def loud_columns(desktop, hz, above=-20):
    plot = desktop.plot()
    return np.flatnonzero(plot[int(len(plot) * np.log(hz / 20) / np.log(24000 / 20))] > above) if plot.size else []


def test_a_tone_that_has_passed_is_found_zoomed_selected_and_saved(desktop, start):
    loop = 1e-3 * noise(40 * RATE, 2)
    loop[3 * RATE : 4 * RATE, 0] += sine(2000)
    program = start("--fft", 1024, "--record", "take.wav", *GRAY, prefix=microphones(loop))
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


def tone_in(heard):
    """The frequency, level and seconds of the one burst of tone, and its steepest step against a steady tone's."""
    burst = heard[slice(*np.flatnonzero(abs(heard) > 1e-4)[[0, -1]])]
    middle = burst[len(burst) // 4 : -len(burst) // 4]
    hz = abs(np.fft.rfft(middle * np.hanning(len(middle)), 2**20)).argmax() * RATE / 2**20
    return hz, np.sqrt(2 * (middle**2).mean()), len(burst) / RATE, abs(np.diff(heard)).max() / abs(np.diff(middle)).max()


def listener():
    """A command prefix under which whatever is played on out_a is recorded from mic_a."""
    return [*microphones(), "sh", "-c", 'parec --raw --format=float32le --rate=48000 --channels=1 --latency-msec=20 '
            '-d sink_a.monitor >heard.f32 2>/dev/null & exec "$@"', "sh"]


def heard():
    data = Path("heard.f32").read_bytes()
    return np.frombuffer(data[: len(data) // 4 * 4], "<f4")


def has_gone_quiet():
    return heard().any() and not heard()[-RATE // 4 :].any()


@needs_unbroken_playback
@pytest.mark.parametrize("key, rate, hz, seconds, slowed", [("space", 44100, 440, 1, 1), ("shift+p", 250000, 45000, 0.1, 10)])
def test_a_file_is_played_only_when_asked_and_fades(desktop, start, key, rate, hz, seconds, slowed):
    wav(0.25 * np.cos(2 * np.pi * hz * np.arange(int(seconds * rate)) / rate), rate=rate)
    program = start("in.wav", *GRAY, prefix=listener())
    desktop.focus()
    wait_for(lambda: desktop.plot().size and desktop.plot().max() > -20 and len(heard()) > RATE / 2)
    assert not heard().any()
    desktop.keys(key)
    wait_for(has_gone_quiet)
    close(desktop, program)
    found_hz, amplitude, length, steepness = tone_in(heard())
    assert abs(found_hz - hz / slowed) < 0.5 and abs(amplitude - 0.25) < 0.005
    assert abs(length - seconds * slowed) < 0.01 and steepness < 1.1


@needs_unbroken_playback
def test_escape_silences(desktop, start):
    program = start(wav(sine(300, 60)), *GRAY, prefix=listener())
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(300, -6))
    desktop.keys("p")
    wait_for(lambda: np.count_nonzero(heard()) > RATE / 2)
    desktop.keys("Escape")
    wait_for(has_gone_quiet)
    close(desktop, program)
    assert tone_in(heard())[3] < 1.1


@needs_unbroken_playback
def test_a_selection_played_live_comes_back_through_the_microphone(desktop, start):
    loop = np.r_[np.zeros(3 * RATE), sine(1000, 1, 0.1), np.zeros(60 * RATE)]
    program = start("--record", "take.wav", *GRAY, prefix=microphones(np.c_[loop, loop]))
    desktop.focus()
    wait_for(lambda: len(loud_columns(desktop, 1000, -25)) > 80 and desktop.plot()[:, -20].max() < -100)
    columns = plot_of(desktop.rgb())[1]
    desktop.drag((columns.stop - 400, 300), (columns.stop - 1, 300), shift=True)
    desktop.keys("p")
    wait_for(lambda: np.count_nonzero(decode("take.wav", 2)[:, 0]) > 1.8 * RATE)
    time.sleep(0.3)
    assert close(desktop, program)["frames_dropped"] == 0
    take = decode("take.wav", 2)[:, 0]
    ended = np.flatnonzero(np.diff(np.flatnonzero(take)) > 1000)[0]
    hz, amplitude, _, _ = tone_in(take[np.flatnonzero(take)[ended] + 1 :])
    assert abs(hz - 1000) < 0.5 and abs(amplitude - 0.1) < 0.002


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
