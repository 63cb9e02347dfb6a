"""./run web."""

import socket


def test_build_only_installs_builds_and_stops(checkout):
    checkout.run("web", "--build-only")
    assert checkout.installed() == ["build", "web", "binaryen"]
    assert f"-DGRIDSCOPE_SITE={checkout.root}/build/web" in checkout.calls("emcmake")[0]
    assert [call[-1] for call in checkout.builds()] == ["site"]
    assert checkout.calls("python3") == []


def test_it_serves_on_loopback_at_a_free_port(checkout):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "is in use" in checkout.run("web", GRIDSCOPE_PORT=port, status=2).stderr
    checkout.run("web", GRIDSCOPE_PORT=port)
    assert checkout.calls("python3")[0][-5:] == [
        "--bind",
        "127.0.0.1",
        "--directory",
        f"{checkout.root}/build/web",
        port,
    ]


def test_a_failed_download_of_the_sources_is_tried_again(checkout):
    (checkout.envs / "sources/imgui").rmdir()
    checkout.add("curl", "exit 22")
    for _ in range(2):
        assert "could not fetch the source" in checkout.run("web", "--build-only", status=2).stderr
    assert checkout.builds() == []


def test_an_unknown_flag_is_refused(checkout):
    assert "usage" in checkout.run("web", "--serve", status=2).stderr
