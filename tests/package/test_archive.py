"""The archive, made from the tree under test and unpacked elsewhere."""

import configparser
import os
import platform
import re
import struct
import subprocess
import tarfile
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
# All that docs/package.md asks of a machine.
FROM_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|GL|X11|X11-xcb|xcb))\.so\.\d")
# The folder of each component's license, and words that only its text has.
LICENSES = {
    "libimgui": ("imgui", "Omar Cornut"),
    "libglfw": ("glfw", "Marcus Geelnard"),
    "libglad": ("glad", "David Herberth"),
    "libglm": ("glm", "G-Truc Creation"),
    "libfmt": ("fmt", "Victor Zverovich"),
    "libSDL2-2": ("sdl2", "Sam Lantinga"),
    "libSDL3": ("sdl3", "Sam Lantinga"),
    "libiconv": ("libiconv", "LESSER GENERAL PUBLIC"),
    "libvulkan": ("libvulkan-loader", "Apache License"),
    "libcairo": ("cairo", "LESSER GENERAL PUBLIC"),
    "libpixman-1": ("pixman", "Keith Packard"),
    "libfontconfig": ("fontconfig", "Keith Packard"),
    "libexpat": ("libexpat", "Expat maintainers"),
    "libfreetype": ("libfreetype6", "The FreeType Project LICENSE"),
    "libpng16": ("libpng", "PNG Reference Library License"),
    "libgif": ("giflib", "Eric S. Raymond"),
    "libz": ("libzlib", "Mark Adler"),
    "libxcb-render": ("libxcb", "Bart Massey"),
    "libxcb-shm": ("libxcb", "Bart Massey"),
    "libstdc++": ("libstdcxx", "GCC RUNTIME LIBRARY EXCEPTION"),
    "libgcc_s": ("libgcc", "Version 3, 29 June 2007"),
}
COMPILED_IN = [
    ("cli11", "University of Cincinnati"),
    ("glm", "G-Truc Creation"),
    ("qr-code-generator", "Project Nayuki"),
    ("nlohmann_json", "Niels Lohmann"),
    ("font-ttf-ubuntu", "UBUNTU FONT LICENCE"),
    ("font-ttf-source-code-pro", "SIL OPEN FONT LICENSE"),
]


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def has_cuda(cache):
    return "CUDA_cudart_static_LIBRARY" in cache and cache["GRIDSCOPE_CUDA"] != "off"


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="session")
def archive(build, cache, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    output_of(cache["CMAKE_CPACK_COMMAND"], "--config", build / "CPackConfig.cmake", "-B", folder)
    [path] = folder.glob("*.tar.gz")
    return path


@pytest.fixture(scope="session")
def package(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked") / "my café"
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    [top] = folder.iterdir()
    return top.resolve()


@pytest.fixture(scope="session")
def headers(package, cache):
    """What readelf says of each binary."""
    binaries = [package / "bin/gridscope", *(package / "lib/gridscope").iterdir()]
    options = {"env": {"LC_ALL": "C"}, "errors": "replace"}
    return {path: output_of(cache["CMAKE_READELF"], "-dVW", path, **options) for path in binaries}


@pytest.fixture(scope="session")
def foreign(build, cache):
    """Folders that a user's machine does not have."""
    return [str(ROOT), str(build), str(Path(cache["CAIRO_LIBRARY"]).parent.parent)]


def test_is_named_for_its_version_and_machine(archive, package):
    version = output_of(package / "bin/gridscope", "--version").split()[-1]
    assert package.name == f"gridscope-{version}-linux-{platform.machine()}"
    assert archive.name == f"{package.name}.tar.gz"


def test_cmake_install_gives_the_same_files(package, build, cache, tmp_path):
    variables = os.environ | {"DESTDIR": str(tmp_path)}
    output_of(cache["CMAKE_COMMAND"], "--install", build, "--prefix", "/my programs", env=variables)
    installed, unpacked = files_in(tmp_path / "my programs"), files_in(package)
    assert installed.keys() == unpacked.keys()
    assert [path for path in installed if installed[path] != unpacked[path]] == []


def test_binaries_need_only_each_other_and_the_system(headers):
    """By their headers, since this machine's own libraries could cover for one that was left out."""
    bundled = {path.name for path in headers}
    assert [name for name in bundled if FROM_THE_SYSTEM.match(name) or re.match("lib(E|Open)?GL", name)] == []
    for path, text in headers.items():
        needed = set(re.findall(r"\(NEEDED\).*\[(.*)\]", text))
        assert needed, path
        assert [name for name in needed - bundled if not FROM_THE_SYSTEM.fullmatch(name)] == [], path
        for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", text):
            assert all(folder.startswith("$ORIGIN") for folder in folders.split(":")), path


def test_states_the_glibc_that_it_needs(package, headers):
    minor = max(int(number) for text in headers.values() for number in re.findall(r"GLIBC_2\.(\d+)", text))
    assert f"glibc 2.{minor} or later" in (package / "share/doc/gridscope/README.txt").read_text()


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")])
def test_exports_a_lesson_with_no_variables_and_no_environment(
    package, program, foreign, tmp_path, name, start
):
    arguments = ["export", "--lesson", "warps", "--step", "1", "-o"]
    variables = {"LD_DEBUG": "libs", "LD_DEBUG_OUTPUT": str(tmp_path / "loader")}
    output_of(package / "bin/gridscope", *arguments, name, cwd=tmp_path, env=variables)
    search = "".join(log.read_text() for log in tmp_path.glob("loader.*"))
    assert re.search(rf"calling init: {re.escape(str(package))}/.*libSDL3", search)
    assert [folder for folder in foreign if folder in search] == []
    figure = (tmp_path / name).read_bytes()
    assert figure.startswith(start)
    if not name.endswith(".pdf"):  # which holds the time
        output_of(program, *arguments, tmp_path / f"built-{name}")
        assert figure == (tmp_path / f"built-{name}").read_bytes()


def test_opens_its_window_with_nothing_from_the_environment(package, foreign, open_window, monkeypatch):
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    window = open_window("--grid", "3,2", "--block", "4,3", program=package / "bin/gridscope")
    assert {str(index) for index in range(72)} <= window.labels().keys()
    mapped = Path(f"/proc/{window.process.pid}/maps").read_text()
    assert [folder for folder in foreign if folder in mapped] == []
    assert [path.name for path in (package / "lib/gridscope").iterdir() if str(path) not in mapped] == []


def test_runs_through_a_symbolic_link(package, tmp_path):
    (tmp_path / "gridscope").symlink_to(package / "bin/gridscope")
    assert "72" in output_of(tmp_path / "gridscope", "explain", "--grid", "3,2", "--block", "4,3", env={})


def test_everything_in_it_has_its_license(package, cache):
    doc = package / "share/doc/gridscope"
    assert (doc / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    components = [LICENSES[path.name.split(".")[0]] for path in (package / "lib/gridscope").iterdir()]
    components += COMPILED_IN
    if has_cuda(cache):
        components.append(("cuda-runtime", "NVIDIA"))
    for name, words in components:
        texts = b"".join(files_in(doc / "licenses" / name).values())
        assert words.encode() in texts, name
        assert f"\n  {name} " in (doc / "README.txt").read_text()


def test_the_desktop_entry_names_the_program_and_the_icon(package, tmp_path):
    file = configparser.ConfigParser(interpolation=None)
    file.read(package / "share/applications/gridscope.desktop")
    entry = file["Desktop Entry"]
    assert os.access(package / "bin" / entry["Exec"].split()[0], os.X_OK)
    icon = package / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg"
    output_of("rsvg-convert", "--width", "32", icon, "--output", tmp_path / "icon.png")
    assert len(Image.open(tmp_path / "icon.png").getcolors()) > 4


def kernel_images(binary):
    """The compute capabilities of the PTX and of the machine code in each fat binary that nvcc embedded."""
    for magic in re.finditer(re.escape(struct.pack("<IHH", 0xBA55ED50, 1, 16)), binary):
        found = {1: set(), 2: set()}
        offset = magic.end() + 8
        end = offset + struct.unpack_from("<Q", binary, magic.end())[0]
        while offset < end:
            kind, header, payload, capability = struct.unpack_from("<H2xIQ12xI", binary, offset)
            found.setdefault(kind, set()).add(capability)
            offset += header + payload
        yield found[1], found[2]


def test_the_kernel_is_compiled_for_common_gpus_and_as_ptx(package, cache):
    if not has_cuda(cache):
        pytest.skip("this build has no CUDA, and so no code for a GPU")
    images = list(kernel_images((package / "bin/gridscope").read_bytes()))
    assert any(75 in ptx and code >= {75, 80, 86, 89, 90} for ptx, code in images), images
