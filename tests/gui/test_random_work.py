"""Random work in one desktop window and in two."""

import subprocess

import pytest
from random_work import SEEDS, STEPS, Person, make_files


class Desktop:
    def __init__(self, open_window, config_home, files, links):
        self._open_window, self._config_home = open_window, config_home
        self.files, self.links = files, links

    def open(self, link):
        return self._open_window(*[link] if link else [])

    def close(self, window, abruptly):
        window.kill() if abruptly else window.quit()

    def reload(self, _, close):
        close()

    def paste(self, window, text):
        window.paste(text)

    def follow(self, window, link):
        window.paste(link)

    def drop(self, window, path):
        """xdotool cannot drag a file, and Open takes the same way in."""
        window.key("ctrl+o")
        if "File name" in window.controls:
            subprocess.run(["xdotool", "type", "--delay", "5", path.name], check=True)
            window.key("Return")

    def copies(self, _):
        return " ".join(path.read_text() for path in self._config_home.glob("gridscope/unsaved/*.gridscope"))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_was_typed_is_never_lost(open_window, gridscope, config_home, tmp_path, seed):
    desk = Desktop(open_window, config_home, *make_files(gridscope, tmp_path, "https://example.org/"))
    Person(desk, seed, most_tabs=1 + seed % 2).work(STEPS)
