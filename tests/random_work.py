"""A person who types, pastes, opens, presents, reloads and closes at random, in one tab or two.

Every word typed is unique. After each step it must be on screen, one Undo away, or in a copy that the person
was told of. A `desk` is where that happens: gui/test_random_work.py has the desktop's, and
web/test_random_tabs.py the browser's.
"""

import json
import os
import re
from contextlib import contextmanager
from random import Random

STEPS = int(os.environ.get("GRIDSCOPE_WORK_STEPS", "60"))
SEEDS = range(*map(int, os.environ.get("GRIDSCOPE_WORK_SEEDS", "0,2").split(",")))
KERNEL = "__global__ void {0}(int* a) {{ a[threadIdx.x] = 1; }}\n"
PROGRAM = KERNEL + "int main() {{ int* a; cudaMalloc(&a, 64); {0}<<<1, 4>>>(a); }}\n"


def words_in(text):
    return set(re.findall(r"qq\d+z", text))


def make_files(gridscope, folder, site):
    """The files that can be dropped, and the links that can be followed."""
    (folder / "first.cu").write_text(PROGRAM.format("first"))
    (folder / "second.cu").write_text(PROGRAM.format("second"))
    (folder / "part.h").write_text("#define PART 1\n")
    gridscope("exercise", "square", "-o", folder / "lab.cu")
    scene = {"tab": "code", "code": {"files": [{"name": "talk.cu", "text": PROGRAM.format("talk")}]}}
    talk = {"format": "gridscope", "steps": [{"caption": caption, "scene": scene} for caption in "AB"]}
    (folder / "talk.gridscope").write_text(json.dumps(talk))
    files = [folder / name for name in ("first.cu", "second.cu", "part.h", "lab.cu", "talk.gridscope")]
    subjects = [["--grid", 5], [files[0]], [files[3]], [files[4]]]
    return files, [gridscope("link", "--site", site, *subject).stdout.strip() for subject in subjects]


class Person:
    def __init__(self, desk, seed, most_tabs):
        self.desk, self.chance, self.most_tabs = desk, Random(seed), most_tabs
        self.history = []
        self.typed = set()
        self.told = set()
        self.owed = set()  # in a tab that has closed, so the next start must tell of them
        self.open = {}  # for each tab, what it shows, and what a presentation in it only covers
        self.start()

    @property
    def presents(self):
        return "Leave" in self.tab.controls

    def shown(self):
        return words_in(json.dumps(self.tab.state["deck"])) & self.typed

    def check(self):
        self.tab.sync()
        shown, copied = self.shown(), words_in(self.desk.copies(self.tab))
        self.told -= shown - copied
        if self.tab.shows("kept under File, Unsaved work"):
            self.told |= copied - shown
        self.open[self.tab] = shown | (self.open[self.tab] if self.presents else set())
        away = self.typed.difference(*self.open.values())
        steps = " ".join(self.history[-25:])
        assert away <= copied, f"lost {away - copied} after {steps}"
        assert away <= self.told | self.owed, f"not told of {away - self.told - self.owed} after {steps}"

    @contextmanager
    def on_purpose(self, way_back, way_forth):
        """What the person removes need only be one key away. After that it is given up."""
        before = self.shown()
        yield
        gone = before - self.shown()
        if gone:
            self.tab.key(way_back)
            assert gone <= self.shown(), f"{way_back} did not bring back {gone} after {self.history[-25:]}"
            self.tab.key(way_forth)
        is_told = self.tab.shows("kept under File, Unsaved work")
        self.typed -= gone - words_in(self.desk.copies(self.tab)) if is_told else gone

    def new_word(self):
        return f"qq{len(self.history)}z"

    def enter_editor(self):
        if "Editor" not in self.tab.controls and "Code" in self.tab.controls:
            self.tab.click("Code")
        if "Editor" not in self.tab.controls:
            return False
        self.tab.click(self.tab.point("Editor", 0.8, 0.5))
        return True

    def note(self, word):
        self.typed.add(word)
        assert word in self.shown(), f"{word} did not arrive after {self.history[-25:]}"

    def type_code(self):
        if self.enter_editor():
            self.tab.key("ctrl+End")
            self.tab.type("//" + self.new_word())
            self.tab.key("Escape")
            self.note(self.new_word())

    def type_caption(self):
        if "Caption" not in self.tab.controls and "Deck" in self.tab.controls:
            self.tab.click("Deck")
        if "Caption" in self.tab.controls:
            self.tab.click("Caption")
            self.tab.key("ctrl+End")
            self.tab.type(self.new_word())
            self.tab.click("Deck")
            self.note(self.new_word())

    def paste_over_the_code(self):
        if self.enter_editor():
            self.tab.key("ctrl+a")
            with self.on_purpose("ctrl+z", "ctrl+y"):
                self.desk.paste(self.tab, PROGRAM.format(self.new_word()))
            self.tab.key("Escape")
            self.note(self.new_word())

    def paste_a_line(self):
        self.desk.paste(self.tab, "int i = threadIdx.x;")

    def paste_a_program(self):
        self.desk.paste(self.tab, PROGRAM.format(self.new_word()))
        if not self.presents:
            self.note(self.new_word())

    def undo(self):
        with self.on_purpose("ctrl+y", "ctrl+z"):
            self.tab.key("ctrl+z")

    def drop(self):
        self.desk.drop(self.tab, self.chance.choice(self.desk.files))

    def follow_a_link(self):
        self.desk.follow(self.tab, self.chance.choice(self.desk.links))

    def start_afresh(self):
        self.tab.key("ctrl+n")

    def open_an_exercise(self):
        self.tab.key("l")
        if "Exercise square" not in self.tab.controls:  # at a question, the letter is the start of an answer
            return
        self.tab.click(self.chance.choice(["Exercise square", "Exercise blocks", "variables"]))
        if "Exercise square" in self.tab.controls:
            self.tab.key("Escape")

    def start_again(self):
        if "Start again" in self.tab.controls:
            self.tab.click("Start again")

    def open_a_copy(self):
        if "File" in self.tab.controls:
            self.tab.click("File")
            copies = [name for name in self.tab.controls if re.match(r"\d{4}-", name)]
            self.tab.click(self.chance.choice(sorted(copies))) if copies else self.tab.key("Escape")

    def present_or_leave(self):
        # The editor shows one step, so the person goes back to the first.
        self.tab.key(*["Home", "Escape"] if self.presents else ["F5"])

    def turn_a_page(self):
        if self.presents:
            self.tab.key("Home" if self.chance.random() < 0.5 else "End")

    def start(self, link=None):
        self.tab = self.desk.open(link)
        self.open[self.tab] = set()
        self.check()
        self.owed.clear()

    def close(self):
        self.owed |= self.open.pop(self.tab)
        self.desk.close(self.tab, abruptly=self.chance.random() < 0.3)
        if self.open:
            self.switch()
        else:
            self.start(self.chance.choice([None, None, *self.desk.links]))

    def reload(self):
        self.desk.reload(self.tab, self.close)

    def switch(self):
        if len(self.open) < self.most_tabs and self.chance.random() < 0.5:
            self.start()
        else:
            self.tab = self.chance.choice(list(self.open))
            self.tab.focus()

    def work(self, steps):
        weights = {
            self.type_code: 8,
            self.present_or_leave: 4,
            **dict.fromkeys([self.drop, self.follow_a_link, self.open_an_exercise, self.undo], 3),
            **dict.fromkeys([self.type_caption, self.turn_a_page, self.switch, self.open_a_copy], 2),
            **dict.fromkeys([self.paste_over_the_code, self.paste_a_line, self.paste_a_program], 1),
            **dict.fromkeys([self.start_afresh, self.start_again, self.reload, self.close], 1),
        }
        for action in self.chance.choices(list(weights), weights.values(), k=steps):
            self.history.append(action.__name__)
            action()
            self.check()
        assert self.typed, "a run in which nothing was typed shows nothing"
