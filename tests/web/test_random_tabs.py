"""Random work in one browser tab and in two."""

import json
import subprocess
from pathlib import Path

import pytest
from random_work import SEEDS, STEPS, Person, make_files
from window_driver import Shown

HERE = Path(__file__).resolve().parent
NODE = HERE.parents[1] / "third_party/env/web/bin/node"


class Tab(Shown):
    """Worked as a Window is, through remote.mjs."""

    def __init__(self, remote, number):
        self._remote, self._number = remote, number

    def send(self, *words):
        print(json.dumps([self._number, *words]), file=self._remote.stdin, flush=True)
        self.state = json.loads(self._remote.stdout.readline())

    def sync(self):
        self.send("sync")

    def focus(self):
        self.send("focus")

    def click(self, target):
        self.send("click", *self.point(target))

    def key(self, *keys):
        for key in keys:
            self.send("key", key.replace("ctrl", "Control"))

    def type(self, text):
        self.send("type", text)


class Browser:
    def __init__(self, remote, files, links):
        self._remote, self._opened = remote, 0
        self.files, self.links = files, links

    def open(self, link):
        self._opened += 1
        tab = Tab(self._remote, self._opened)
        tab.send("go", link or "")
        return tab

    def close(self, tab, abruptly):
        tab.send("close", abruptly)

    def reload(self, tab, _):
        tab.send("reload")

    def paste(self, tab, text):
        tab.send("paste", text)

    def follow(self, tab, link):
        tab.send("go", link)

    def drop(self, tab, path):
        tab.send("drop", str(path))

    def copies(self, tab):
        return tab.state["copies"]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_was_typed_is_never_lost(gridscope, tmp_path, seed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([NODE, HERE / "remote.mjs"], **pipes) as remote:
        site = remote.stdout.readline().strip()
        if not site and remote.wait() == 0:
            pytest.skip("install Chromium, or set GRIDSCOPE_CHROMIUM")
        desk = Browser(remote, *make_files(gridscope, tmp_path, site))
        Person(desk, seed, most_tabs=1 + seed % 2).work(STEPS)
    assert remote.returncode == 0
