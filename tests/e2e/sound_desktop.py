"""Sound servers as desktops have them: no ALSA aliases, and streams that move when their source goes.

Each has "Studio Microphone" (48 kHz stereo, the default), "Ultrasound Microphone" (384 kHz mono) and "Speakers".
"""
import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest

from rig import RATE, ROOT, sine, wait_for, wav

ULTRASOUND_RATE = 384000
STUDIO_HZ, ULTRASOUND_HZ, SPEAKERS_HZ = 1000, 71000, 5000


def adopt_environment(monkeypatch, rig, *options):
    """Starts a rig from tests/tools and gives this process its environment. Closing its stdin ends it."""
    process = subprocess.Popen([ROOT / "tests/tools" / rig, *options, "--", "sh", "-c", "env -0; echo; cat"],
                               stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    reply = b""
    while not reply.endswith(b"\0\n"):
        line = process.stdout.readline()
        assert line, f"{rig} did not start"
        reply += line
    for entry in os.fsdecode(reply[:-2]).split("\0"):
        monkeypatch.setenv(*entry.split("=", 1))
    return process


def pactl(*words):
    return subprocess.run(["pactl", *map(str, words)], check=True, capture_output=True, text=True, timeout=30).stdout


def level_db(samples, hz, rate=RATE, seconds=0.1):
    """The highest level that any stretch of this length has at this frequency."""
    size = round(rate * seconds)
    window = np.kaiser(size, 20)
    blocks = np.lib.stride_tricks.sliding_window_view(samples, size)[:: size // 4]
    amplitudes = 2 * abs(blocks @ (window * np.exp(-2j * np.pi * hz * np.arange(size) / rate))) / window.sum()
    return 20 * np.log10(amplitudes.max() + 1e-12)


def has_the_speakers(samples, rate=RATE):
    """Whether even a millisecond comes from the speakers, which read -6 dB. Cutting another tone off reads up to -24 dB.
    The stretches are shorter than any block of a sound server, so the cuts around a lost block never add up."""
    return level_db(samples, SPEAKERS_HZ, rate, seconds=0.002) > -15


def channel_positions(samples):
    return ["mono"] if samples.shape[1] == 1 else [f"aux{channel}" for channel in range(samples.shape[1])]


class SoundDesktop:
    def __init__(self):
        self.players = []
        wav(np.c_[sine(STUDIO_HZ), sine(STUDIO_HZ)], "a.wav")
        wav(sine(ULTRASOUND_HZ, amplitude=0.25, rate=ULTRASOUND_RATE), "b.wav", rate=ULTRASOUND_RATE)

    def loop(self, samples, *command):
        """Feeds raw floats to a command, over and over."""
        name = f"loop-{len(self.players)}.f32"
        np.asarray(samples, "<f4").tofile(name)
        self.players.append(subprocess.Popen(["sh", "-c", 'while cat "$0"; do :; done | "$@"', name, *command],
                                             start_new_session=True, stderr=subprocess.DEVNULL))

    def play(self, samples, sink="speakers", rate=RATE, options=()):
        channels = samples.shape[1] if samples.ndim > 1 else 1
        before = pactl("list", "short", "sink-inputs")
        self.loop(samples, "pacat", f"--device={sink}", "--format=float32le", f"--rate={rate}", f"--channels={channels}",
                  "--latency-msec=500", *options)
        wait_for(lambda: set(pactl("list", "short", "sink-inputs").splitlines()) - set(before.splitlines()))

    def close(self):
        for player in self.players:
            os.killpg(player.pid, signal.SIGKILL)
            player.wait(30)


class PipeWire(SoundDesktop):
    def __init__(self, monkeypatch):
        super().__init__()
        unpacked = ROOT / "build/pipewire-alsa"
        root = Path(os.environ.get("PIPEWIRE_ALSA_ROOT", unpacked if unpacked.is_dir() else "/"))
        if not list(root.glob("usr/lib/*/alsa-lib/libasound_module_pcm_pipewire.so")):
            pytest.skip("PipeWire's ALSA plug-in is absent")
        monkeypatch.setenv("PIPEWIRE_ALSA_ROOT", str(root))
        monkeypatch.setenv("PIPEWIRE_MAY_DROP", "1")  # On a busy machine it drops a few blocks, which the program reports.
        self.rig = adopt_environment(monkeypatch, "with-pipewire", "--a", "a.wav", "--b", "b.wav")

    def unplug(self, *which):
        subprocess.run(["vmic-unplug", *which], check=True, timeout=60)

    def replug(self, *which):
        subprocess.run(["vmic-replug", *which], check=True, timeout=60)

    def add_source(self, name, description, samples):
        positions = [position.upper() for position in channel_positions(samples)]
        subprocess.run(["pw-cli", "create-node", "adapter",
                        f'{{ factory.name=support.null-audio-sink object.linger=true node.name="{name}" '
                        f'node.description="{description}" media.class=Audio/Source/Virtual audio.rate={RATE} '
                        f'audio.position=[{" ".join(positions)}] }}'], check=True, capture_output=True, timeout=60)
        feed = f"feed{len(self.players)}"
        self.loop(samples, "pw-cat", "--playback", "--target=0", "--format=f32", f"--rate={RATE}",
                  f"--channels={len(positions)}", f"--channel-map={','.join(positions)}", f"--properties={{ node.name={feed} }}", "-")
        for position in positions:
            link = ["pw-link", f"{feed}:output_{position}", f"{name}:input_{position}"]
            wait_for(lambda link=link: subprocess.run(link, capture_output=True, check=False, timeout=60).returncode == 0)

    def remove_source(self, name):
        subprocess.run(["pw-cli", "destroy", name], check=True, capture_output=True, timeout=60)

    def stream_properties(self):
        dump = json.JSONDecoder().raw_decode(subprocess.run(["pw-dump"], check=True, capture_output=True, text=True, timeout=60).stdout)[0]
        properties = [(entry.get("info") or {}).get("props", {}) for entry in dump]
        return [found for found in properties if str(found.get("media.class")).startswith("Stream/")]

    def process_id(self, name):
        return int(Path(os.environ["VMIC_DIR"], f"{name}.pid").read_text())

    def close(self):
        super().close()
        self.rig.communicate(timeout=60)


class PulseAudio(SoundDesktop):
    """Each microphone is the remapped monitor of a sink of its own."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(dir="/tmp")  # The path of a socket has to be short.
        home = Path(self.folder.name)
        (home / "client.conf").write_text("autospawn=no\n")
        (home / "daemon.conf").write_text("exit-idle-time=-1\nuse-pid-file=no\nrescue-streams=yes\n")
        monkeypatch.delenv("ALSA_CONFIG_PATH")
        monkeypatch.setenv("PULSE_SERVER", f"unix:{home}/socket")
        monkeypatch.setenv("PULSE_COOKIE", f"{home}/cookie")
        monkeypatch.setenv("PULSE_CLIENTCONFIG", f"{home}/client.conf")
        private = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"], str(home))
        self.server = subprocess.Popen(
            ["pulseaudio", "-n", "-L", "module-null-sink sink_name=speakers rate=48000 norewinds=1 sink_properties=device.description=Speakers",
             "-L", f"module-native-protocol-unix socket={home}/socket auth-anonymous=1 auth-cookie-enabled=0"],
            env={**os.environ, **private, "PULSE_CONFIG": f"{home}/daemon.conf"}, stderr=subprocess.DEVNULL)
        wait_for(lambda: subprocess.run(["pactl", "info"], capture_output=True, check=False, timeout=60).returncode == 0)
        self.modules, self.feeds = {}, set()
        self.replug("a")
        self.replug("b")
        pactl("set-default-sink", "speakers")
        pactl("set-default-source", "mic_a")

    def unplug(self, which):
        self.remove_source(f"mic_{which}")

    def replug(self, which):
        if which == "a":
            self.add_source("mic_a", "Studio Microphone", np.c_[sine(STUDIO_HZ), sine(STUDIO_HZ)])
        else:
            tone = sine(ULTRASOUND_HZ, amplitude=0.25, rate=ULTRASOUND_RATE)
            self.add_source("mic_b", "Ultrasound Microphone", tone[:, None], ULTRASOUND_RATE)

    def add_source(self, name, description, samples, rate=RATE):
        positions = ",".join(channel_positions(samples))
        layout = [f"channels={samples.shape[1]}", f"channel_map={positions}"]
        if name not in self.feeds:
            self.feeds.add(name)
            pactl("load-module", "module-null-sink", f"sink_name=feed_{name}", "format=float32le", f"rate={rate}", "norewinds=1", *layout)
            self.play(samples, f"feed_{name}", rate, [f"--channel-map={positions}"])
        self.modules[name] = pactl("load-module", "module-remap-source", f"source_name={name}", f"master=feed_{name}.monitor",
                                   f"source_properties='device.description=\"{description}\"'", *layout).strip()

    def remove_source(self, name):
        pactl("unload-module", self.modules.pop(name))

    def close(self):
        super().close()
        self.server.kill()
        self.server.wait(30)
        self.folder.cleanup()
