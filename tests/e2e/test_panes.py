"""Several panes in a figure and in the real window, typed text, and the desktop's file dialog."""
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from desktop import GRAY, close, plot_of
from rig import RATE, needs_plain_build, run, sine, wait_for, wav, wav_bytes

SETTINGS = Path("config/wavefall/settings.ini")
PORTAL = Path("/usr/libexec/xdg-desktop-portal")


def figure(*arguments, **options):
    run("render", *arguments, "-o", "out.png", **options)
    return np.asarray(Image.open("out.png").convert("RGB")).astype(int)


def is_accent(rgb):
    return (rgb[..., 0] < 100) & (rgb[..., 1] > 150) & (rgb[..., 2] > 150)


def test_bare_panes_are_the_pictures_that_each_would_be_alone():
    wav(np.r_[sine(500), sine(5000)])
    bare = ("in.wav", "--bare", "--colormap", "gray")
    both = figure(*bare, "--view", "spectrogram[fft=256]|spectrogram[fft=8192 scale=linear]*3", "--size", "400x200")
    assert np.array_equal(both[:, :100], figure(*bare, "--fft", 256, "--size", "100x200"))
    assert np.array_equal(both[:, 100:], figure(*bare, "--fft", 8192, "--scale", "linear", "--size", "300x200"))


@pytest.mark.parametrize("piped", [False, True])
def test_a_figure_has_each_view_in_its_place(piped):
    """The spectrum's peak and the scope's wave are where a 6 kHz tone at -20 dB belongs."""
    samples = sine(6000, 2, 0.1)
    source = {"input": wav_bytes(samples, declared=0)} if piped else {}
    rgb = figure("-" if piped else wav(samples), "--view", "spectrogram,spectrum,scope", "--size", "1280x720", "--scale", "linear",
                 "--colormap", "gray", "--range", "-120:0", "--ringing=off", **source)
    top_left, top_right, bottom = rgb[:370, :630], rgb[70:370, 650:], rgb[420:]
    plot = top_left[plot_of(top_left)][::-1, :, 0]
    assert abs(plot[:, 100].argmax() / len(plot) - 0.25) < 0.01 and abs(plot[:, 100].max() - 255 * 100 / 120) < 1

    rows, columns = np.nonzero((top_right == [5, 6, 9]).all(2))  # This colour lies behind the trace.
    trace = is_accent(top_right[rows.min():rows.max() + 1, columns.min():columns.max() + 1])
    peak_row, peak_column = np.argwhere(trace)[0]
    assert abs(peak_column / trace.shape[1] - 0.25) < 0.01 and abs(peak_row / trace.shape[0] - 20 / 120) < 0.03
    assert 0.7 < is_accent(bottom).any(1).sum() / 266 < 0.85  # The scope's edge is at 0.125.


@pytest.mark.parametrize("arguments, status, says", [
    ("--view waterfall", 2, "spectrogram, spectrum"),
    ("--view scope --fft 64", 2, "add spectrogram to --view"),
    ("--hold", 2, "add spectrum to --view"),
    ("--view meters --bare", 2, "no bare picture"),
    ("--view scope,scope,scope --size 240x160", 1, "more room"),
    ("--view spectrogram,scope[channel=2]", 1, "only 1 channel"),
    ("--view spectrum --bands 3 --fft 512", 1, "--fft does nothing"),
    ("--view spectrogram[hop=9,overlap=50]", 2, "only one"),
    ("--view spectrum --trace absent.txt", 1, "absent.txt"),
])
def test_a_figure_that_cannot_be_made_is_refused(arguments, status, says):
    run("render", wav(sine(440)), *arguments.split(), "-o", "out.png", status=status, says=says)
    assert not Path("out.png").exists()


def test_a_split_made_with_the_mouse_comes_back(desktop, start):
    wav(sine(1000, 3))
    program = start("in.wav", *GRAY)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=100))
    desktop.do("mousemove", 1260, 55, "click", 1, "mousemove", 1200, 114, "click", 1)  # These are + and "Spectrum beside".
    wait_for(lambda: is_accent(desktop.rgb()[100:600, 700:].astype(int)).any(1).mean() > 0.5)
    desktop.drag((640, 300), (900, 300))
    wait_for(lambda: SETTINGS.exists() and "view = spectrogram*71|spectrum*29" in SETTINGS.read_text())
    close(desktop, program)

    run("in.wav", "--duration", 3, "--screenshot", "shot.png", *GRAY)
    rgb = np.asarray(Image.open("shot.png").convert("RGB")).astype(int)
    assert 600 < plot_of(rgb)[1].stop < 900 and is_accent(rgb[100:600, 950:]).any(1).mean() > 0.5


def test_text_is_typed_pasted_and_copied_in_any_script(desktop, start):
    name = "Хор 合唱 جوقة"
    program = start(wav(sine(1000)), *GRAY)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(1000, -6, column=100))
    desktop.keys("f", "5", "1", "2", "Return")
    wait_for(lambda: SETTINGS.exists() and "fft = 512" in SETTINGS.read_text())

    subprocess.run(["xclip", "-selection", "clipboard"], input=name.encode(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                   timeout=30, check=True)
    desktop.keys("ctrl+l", "End", "Return", "ctrl+v", "space", "s", "2", "ctrl+a", "ctrl+c")
    paste = ["xclip", "-selection", "clipboard", "-o"]
    wait_for(lambda: subprocess.run(paste, capture_output=True, timeout=30, check=False).stdout.decode() == f"{name} s2")
    desktop.keys("Return")
    wait_for(lambda: f"{name} s2" in SETTINGS.read_text())
    close(desktop, program)
    assert not list(Path().glob("wavefall-*"))  # The typed S saved no picture.


def test_without_a_file_dialog_a_path_can_be_typed(desktop, start):
    wav(sine(3000), "my take.wav")
    program = start("--signal", "sine:500:-6", *GRAY)
    desktop.focus()
    wait_for(lambda: desktop.shows_tone(500, -6))
    desktop.keys("ctrl+o")
    wait_for(lambda: np.ptp(desktop.rgb()[76:90, 50:300], axis=2).any())  # The prompt lies over the plot.
    desktop.do("type", "my take.wav")
    desktop.keys("Return")
    wait_for(lambda: desktop.shows_tone(3000, -6, column=100))
    assert close(desktop, program)["input"] == "my take.wav"


@pytest.fixture
def portal(desktop, monkeypatch):
    """A private session bus with the portal and GTK's dialogs."""
    if not PORTAL.exists():
        pytest.skip("xdg-desktop-portal is not installed")
    for name, value in {"XDG_CURRENT_DESKTOP": "GNOME", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory",
                        "XDG_DATA_HOME": os.getcwd(), "XDG_RUNTIME_DIR": "/nonexistent"}.items():
        monkeypatch.setenv(name, value)
    with subprocess.Popen(["dbus-daemon", "--session", "--print-address"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bus:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().decode().strip())
        yield
        bus.terminate()


@needs_plain_build
@pytest.mark.usefixtures("portal")
def test_a_file_is_chosen_in_the_desktop_s_dialog(desktop, start):
    name = Path(wav(sine(3000), "100% live.wav")).resolve()
    program = start("--signal", "sine:500:-6", *GRAY)
    desktop.focus()
    desktop.keys("ctrl+o")
    dialog = desktop.do("search", "--sync", "--onlyvisible", "--name", "Open audio").split()[0]
    desktop.do("windowfocus", "--sync", dialog)
    desktop.keys("ctrl+l")
    desktop.do("type", name)

    def accept():
        desktop.keys("Return")
        return desktop.shows_tone(3000, -6, column=100)

    wait_for(accept, pause=0.5)
    desktop.focus()
    stats = close(desktop, program)
    assert (stats["input"], stats["sample_rate"]) == (str(name), RATE)
