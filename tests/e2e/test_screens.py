"""The window on Wayland and X11: its size and sharpness, keyboards, and a display that misbehaves."""
import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, HEIGHT, WIDTH, close
from rig import RATE, check_outcome, command, decode, microphones, needs_plain_build, noise, run, send_signal, sine, wait_for, wait_for_recording, wav
from sound_desktop import adopt_environment

BACKGROUND = (0x0E, 0x10, 0x15)
SETTINGS = Path("config/wavefall/settings.ini")


@contextmanager
def wayland(monkeypatch, *options):
    monkeypatch.setenv("TMPDIR", "/tmp")
    rig = adopt_environment(monkeypatch, "with-wayland", "--no-xwayland", *options)
    try:
        yield rig
    finally:
        rig.communicate(timeout=60)


def pixels(name):
    return np.asarray(Image.open(name).convert("RGB"))


def screen():
    subprocess.run(["wl-shot", "screen.png"], check=True, capture_output=True, timeout=30)
    return pixels("screen.png")


def window_on(whole):
    """The top, left, bottom and right of everything that has the window's background."""
    rows, columns = np.nonzero((whole == BACKGROUND).all(2))
    return (rows.min(), columns.min(), rows.max() + 1, columns.max() + 1) if len(rows) > 1000 else None


def drawn_off_screen(size, scale):
    run("in.wav", "--size", size, "--ui-scale", scale, "--duration", 1, "--screenshot", "expected.png", *GRAY,
        prefix=["env", "SDL_VIDEODRIVER=offscreen", "SDL_RENDER_DRIVER=software"])
    return pixels("expected.png")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_wayland_shows_every_pixel_as_it_was_drawn(monkeypatch, start, scale):
    wav(noise(RATE))
    width, height = int(800 * scale), int(500 * scale)
    rows = slice(int(40 * scale), int(450 * scale))  # The input's dot differs, since this input has no --duration.
    expected = drawn_off_screen(f"{width}x{height}", scale)[rows]

    def is_sharp():
        whole = screen()
        found = window_on(whole)
        return found and np.array_equal(whole[found[0] :, found[1] : found[3]][rows], expected)

    with wayland(monkeypatch, "--size", "1920x1200", "--scale", str(scale)):
        program = start("in.wav", "--size", "800x500", *GRAY)
        wait_for(is_sharp, pause=0.3)
        program.terminate()
        check_outcome(program.wait(30), program.stderr.read())


@needs_plain_build  # ThreadSanitizer cannot follow the font libraries that draw the title.
def test_weston_gets_a_title_bar(monkeypatch, start):
    with wayland(monkeypatch, "--weston", "--size", "2560x1440", "--scale", "2"):
        start(wav(sine(1000)), "--size", "800x500")

        def has_a_whole_bar():
            whole = screen()
            top, left, bottom, right = window_on(whole) or (0, 0, 0, 0)
            if (right - left, bottom - top) != (1600, 1000 - 48):  # The status line has another colour.
                return False
            # The bar is nearly black, and the desktop is not. The title and the buttons are lighter.
            is_dark = whole.max(2) < 64
            return is_dark[top - 40 : top - 4, left + 100 : right - 100].mean() > 0.9 and not is_dark[top - 200, left:right].any()

        wait_for(has_a_whole_bar, pause=0.3)


def test_the_usual_size_shrinks_to_a_small_wayland_screen(monkeypatch, start):
    with wayland(monkeypatch, "--size", "1920x1080", "--scale", "2"):
        start(wav(sine(1000)))
        top, left, bottom, right = wait_for(lambda: window_on(screen()), pause=0.3)
        assert top > 40 and left > 0 and 800 < bottom < 1080 - 48 and 1800 < right < 1920


@needs_plain_build
def test_a_hidden_wayland_window_stops_drawing(monkeypatch, start):
    def frames_in_a_second():
        before = Path("protocol").read_text().count(".attach(")
        time.sleep(1)
        return Path("protocol").read_text().count(".attach(") - before

    with wayland(monkeypatch):
        start("--signal", "demo", prefix=["sh", "-c", 'WAVEFALL_DEBUG=1 WAYLAND_DEBUG=client exec "$@" 2>protocol', "sh"])
        wait_for(lambda: window_on(screen()) and frames_in_a_second() > 5)
        subprocess.run(["swaymsg", "workspace", "elsewhere"], check=True, capture_output=True, timeout=60)
        wait_for(lambda: frames_in_a_second() == 0)
        subprocess.run(["swaymsg", "workspace", "1"], check=True, capture_output=True, timeout=60)
        wait_for(lambda: frames_in_a_second() > 5)


def test_xft_dpi_sets_the_scale_and_the_screen_limits_the_size(desktop):
    wav(noise(RATE))
    subprocess.run(["xrdb", "-nocpp", "-merge"], input=b"Xft.dpi: 144\n", check=True, timeout=60)
    desktop.do("mousemove", 700, 715)
    run("in.wav", "--duration", 1, "--screenshot", "shot.png", "--size", "3000x2000", *GRAY)
    assert np.array_equal(pixels("shot.png"), drawn_off_screen(f"{WIDTH}x{HEIGHT}", 1.5))


@needs_plain_build
def test_the_accelerated_renderer_scrolls_to_the_same_picture(desktop, start):
    """The OpenGL here is emulated, so it has to be asked for."""
    program = start("--signal", "demo", *GRAY, prefix=["env", "SDL_RENDER_DRIVER=opengl"])
    desktop.focus()
    desktop.do("mousemove", 900, 300)
    wait_for(lambda: desktop.plot().size and desktop.plot()[:400, -250].max() > -60, 60)
    desktop.keys("d")
    time.sleep(0.5)
    desktop.keys("Escape")
    desktop.do("mousemove", 700, 715)
    wait_for(lambda: not np.ptp(desktop.rgb()[76:630, 40:1000], axis=2).any(), 5)  # The cursor and the menu have left no trace.
    wait_for(lambda: desktop.plot()[:400, -250:].max(0).min() > -60)
    close(desktop, program)


@pytest.mark.parametrize("layout", ["ru", "gr", "fr"])
def test_keys_work_on_other_layouts(desktop, start, layout):
    key_l, key_2, key_q, key_a, control, down, enter = 46, 11, 24, 38, 37, 116, 36
    subprocess.run(["setxkbmap", layout], check=True, timeout=60)
    program = start("--signal", "demo", *GRAY)
    desktop.focus()
    desktop.keys(key_l, down, enter, key_2)
    wait_for(lambda: SETTINGS.exists() and {"scale = linear", "view = spectrum"} <= set(SETTINGS.read_text().splitlines()))
    desktop.do("keydown", control, "key", key_a if layout == "fr" else key_q, "keyup", control)
    check_outcome(program.wait(30), program.stderr.read())


def assert_is_complete():
    stats = json.loads(Path("stats.json").read_text())
    assert len(decode("take.wav", 2)) == stats["frames_captured"] + stats["frames_dropped"] > 0


@pytest.fixture
def recording(start):
    def start_recording(*prefix):
        program = start("--record", "take.wav", *GRAY, prefix=[*microphones(noise(RATE, 2)), *prefix])
        wait_for_recording(RATE // 4)
        return program

    return start_recording


def test_a_tiny_window_goes_on_recording(desktop, recording):
    program = recording()
    desktop.focus()
    for size in [(10, 10), (1, 1), (900, 12), (10, 10), (WIDTH, HEIGHT)]:
        desktop.resize(*size)
        wait_for_recording(RATE // 8)
    wait_for(lambda: desktop.shows_noise(column=-20))
    desktop.focus()
    assert close(desktop, program)["frames_dropped"] == 0
    assert_is_complete()


@pytest.mark.parametrize("loss", ["server", "window"])
def test_a_lost_x_display_completes_the_recording(desktop, recording, loss):
    program = recording()
    desktop.focus()
    if loss == "server":
        desktop.server.kill()
    else:
        desktop.do("windowclose", desktop.window)
    errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, status=1, says="display has gone")
    assert_is_complete()


def test_a_lost_compositor_completes_the_recording(monkeypatch, recording):
    with wayland(monkeypatch):
        program = recording()
        subprocess.run(["swaymsg", "exit"], check=False, capture_output=True, timeout=60)
        errors = program.communicate(timeout=30)[1]
    check_outcome(program.returncode, errors, status=1, says="display has gone")
    assert_is_complete()


@pytest.mark.parametrize("arguments", [(), ("measure", "--device", "default")])
@pytest.mark.parametrize("stderr", ["closed", "broken"])
def test_a_message_that_cannot_be_written_spoils_no_recording(desktop, arguments, stderr):
    read_end, write_end = os.pipe()
    os.close(read_end)
    prefix = [*microphones(noise(RATE, 2)), "sh", "-c", 'exec "$@"' + " 2>&-" * (stderr == "closed"), "sh"]
    words = command(*arguments, "--rate", 32000, "--record", "take.wav", "--stats", "stats.json", prefix=prefix)
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=write_end) as program:
        os.close(write_end)
        wait_for_recording(RATE // 2)
        send_signal(signal.SIGINT)
        assert program.wait(30) == 0
    assert_is_complete()
