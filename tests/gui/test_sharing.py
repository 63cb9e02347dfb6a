"""Links in the desktop's window."""

import json

SITE = "https://example.org/gridscope/"


def test_a_link_is_made_and_opened_and_the_site_is_remembered(open_window, gridscope):
    window = open_window("--grid", "7,2", "--block", "4,4")
    window.choose("File", "Share a link")
    assert window.shows("Give the address of a gridscope site")
    window.enter("Site", SITE)
    window.click("Copy the link")
    window.key("ctrl+n")
    assert window.scene["grid"] == [3, 2, 1]
    window.key("ctrl+v")
    assert window.scene["grid"] == [7, 2, 1]
    link = gridscope("link", "--grid", "5").stdout.strip()
    assert link.startswith(f"{SITE}#scene=")
    assert json.loads(gridscope("explain", link, "--json").stdout)["grid"] == [5, 1, 1]


def test_a_link_to_a_deck_opens_in_the_presenter(open_window, gridscope):
    window = open_window(gridscope("link", "--site", SITE, "--lesson", "warps").stdout.strip())
    assert window.shows("1 of")
    window.click("Leave")
    assert "Caption" in window.controls


def test_a_shared_deck_opens_at_its_first_step(open_window):
    window = open_window()
    window.click("Deck")
    window.click("Add")
    window.choose("File", "Share a link")
    window.enter("Site", SITE)
    window.click("Copy the link")
    window.key("ctrl+n", "ctrl+v")
    assert window.shows("1 of 2")
