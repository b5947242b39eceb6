"""An installation works wherever it is moved: relocated.py WAY... BUILD [--delete-sources]

WAY is `install` or `archive`. The plugin must load, cudafilters import, and Examples/Cxx build as a
project of its own. With --delete-sources, the build tree and its sources are deleted before that.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def call(*command, **options):
    print("+", *command, flush=True)
    subprocess.run([str(word) for word in command], check=True, **options)


def read_cache(build):
    return dict(re.findall(r"^(\w+):\w+=(.*)$", (build / "CMakeCache.txt").read_text(), re.M))


def install(way, build, cache, scratch):
    staged = scratch / f"staged-{way}"
    if way == "install":
        call(cache["CMAKE_COMMAND"], "--install", build, "--prefix", staged / "CudaFilters")
    else:
        call(cache["CMAKE_CPACK_COMMAND"], "-B", scratch / "archive", cwd=build)
        (archive,) = scratch.glob("archive/CudaFilters-*.tar.gz")
        staged.mkdir()
        call("tar", "-C", staged, "-xf", archive)
        shutil.rmtree(scratch / "archive")
    (folder,) = staged.iterdir()
    return folder.rename(scratch / f"moved {way}")


def require_no_way_back(prefix, origins):
    """Neither a search path nor a CMake file may name a folder that it came from."""
    for path in (*prefix.rglob("*.so"), *prefix.rglob("*.cmake")):
        text = (
            subprocess.check_output(["readelf", "-d", path], text=True)
            if path.suffix == ".so"
            else path.read_text()
        )
        for origin in origins:
            assert not re.search(re.escape(str(origin)) + r"(?![\w.-])", text), f"{path}: {origin}"


def use(prefix, cache, python):
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PV_PLUGIN_PATH", "LD_LIBRARY_PATH", "LD_PRELOAD")
    }
    environment["PYTHONPATH"] = str(prefix / "lib" / "python")
    options = {"env": environment, "cwd": prefix.parent}
    call(python, HERE / "use_installed.py", "package", prefix, **options)
    if cache["CUDAFILTERS_PARAVIEW"].upper() not in ("OFF", "FALSE", "NO", "0"):
        call(python, HERE / "use_installed.py", "plugin", prefix, **options)

    project = shutil.copytree(ROOT / "Examples" / "Cxx", prefix.with_name(f"{prefix.name} user"))
    settings = {name: cache[name] for name in ("CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER")}
    settings["CMAKE_PREFIX_PATH"] = f"{prefix};{cache.get('CMAKE_PREFIX_PATH', '')}"
    settings["Python3_ROOT_DIR"] = cache.get("Python3_ROOT_DIR", "")
    cmake, build = cache["CMAKE_COMMAND"], project / "build"
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    call(cmake, "-S", project, "-B", build, "-G", cache["CMAKE_GENERATOR"], *flags, **options)
    call(cmake, "--build", build, **options)
    call(build / "ExamplePipeline", ROOT / "Data" / "radiolarian.vti", build / "out.png", **options)
    assert (build / "out.png").stat().st_size > 10_000, "the picture is blank"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=("install", "archive"))
    parser.add_argument("build", type=Path)
    parser.add_argument("--delete-sources", action="store_true")
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    cache = read_cache(build)
    sources = Path(cache["CMAKE_HOME_DIRECTORY"])
    with tempfile.TemporaryDirectory() as folder:
        prefixes = [install(way, build, cache, Path(folder)) for way in arguments.ways]
        if arguments.delete_sources:
            assert sources != ROOT and not (sources / ".git").exists(), "build a copy for this"
            shutil.rmtree(build)
            shutil.rmtree(sources)
        for prefix in prefixes:
            require_no_way_back(prefix, [build, sources, folder])
            use(prefix, cache, cache["CUDAFILTERS_PYTHON"])


if __name__ == "__main__":
    main()
