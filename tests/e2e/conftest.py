import os
import signal
import subprocess
from contextlib import contextmanager

import pytest

from desktop import Desktop
from rig import command, run, wait_for
from sound_desktop import PipeWire, PulseAudio

OPENCL_DRIVERS = os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors")
DEADLINE_S = 300


def pytest_configure(config):
    config.addinivalue_line("markers", f"deadline(seconds): the test may take this long instead of {DEADLINE_S} s")


def deadline_hook():
    """Makes a hook that fails a test's setup, call or teardown if it takes too long. That ends the waits that can have no timeout
    of their own, such as reading or writing a pipe. The alarm repeats, in case cleaning up hangs too."""

    @pytest.hookimpl(hookwrapper=True)
    def hook(item):
        marker = item.get_closest_marker("deadline")
        seconds = marker.args[0] if marker else DEADLINE_S
        signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"it was still waiting after {seconds} s"))
        signal.setitimer(signal.ITIMER_REAL, seconds, 30)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)

    return hook


pytest_runtest_setup = deadline_hook()
pytest_runtest_call = deadline_hook()
pytest_runtest_teardown = deadline_hook()


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, tmp_path_factory, monkeypatch):
    """An empty folder on a machine with no display, sound card or OpenCL driver, whatever this one has."""
    empty = tmp_path_factory.mktemp("empty")
    (empty / "alsa.conf").write_text("pcm.absent { type hw card 31 }")
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "OCL_ICD_FILENAMES", "PULSE_SOURCE", "PULSE_SINK", "PIPEWIRE_NODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OCL_ICD_VENDORS", str(empty))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(empty / "alsa.conf"))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")  # or SDL forks to start one, which can hang ASan
    monkeypatch.setenv("PULSE_SERVER", f"unix:{empty}/absent")
    monkeypatch.setenv("PIPEWIRE_RUNTIME_DIR", str(empty))
    monkeypatch.setenv("JACK_DEFAULT_SERVER", f"wavefall-test-{os.getpid()}")


@pytest.fixture
def start():
    """Starts the program in the background, and ends it if the test does not."""
    started = []

    def start_one(*arguments, prefix=(), **options):
        started.append(subprocess.Popen(command(*arguments, prefix=prefix), stderr=subprocess.PIPE, **options))
        return started[-1]

    yield start_one
    for process in started:
        process.terminate()
        process.wait(30)


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    screen = Desktop(tmp_path)
    monkeypatch.setenv("DISPLAY", screen.display)
    yield screen
    screen.close()


@pytest.fixture(params=[PipeWire, PulseAudio])
def sound(request, bare_machine, monkeypatch):
    server = request.param(monkeypatch)
    yield server
    server.close()


@pytest.fixture
def pipewire(bare_machine, monkeypatch):
    server = PipeWire(monkeypatch)
    yield server
    server.close()


@pytest.fixture
def opencl(bare_machine, monkeypatch):
    """The OpenCL drivers that the tests were started with."""
    monkeypatch.setenv("OCL_ICD_VENDORS", OPENCL_DRIVERS)
    if "opencl:0" not in run("devices"):
        pytest.skip("there is no OpenCL driver")


@contextmanager
def jack_server():
    """Long periods let it keep time on a busy machine."""
    name = os.environ["JACK_DEFAULT_SERVER"]
    with subprocess.Popen(["jackd", "-n", name, "-r", "-d", "dummy", "-r", "96000", "-p", "8192", "-C", "1"]) as server:
        try:
            wait_for(lambda: "JACK" in run("devices"))
            yield server
        finally:
            server.terminate()


@pytest.fixture
def jack():
    """A JACK server with one silent input at 96 kHz."""
    with jack_server() as server:
        yield server
    if server.returncode:  # A killed server holds one of the machine's eight places until its name is used again.
        with jack_server():
            pass


@pytest.fixture
def small_disk():
    """A command prefix that makes the folder `disk` a file system of 33 MB, and afterwards copies it to `kept`."""
    os.mkdir("disk")
    script = 'mount -t tmpfs -o size=33000000 none disk || exit; "$@"; status=$?; cp -r disk kept; exit $status'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    if subprocess.run([*prefix, "true"], capture_output=True, timeout=60).returncode:
        pytest.skip("this user cannot mount a private file system")
    os.rmdir("kept")
    return prefix
