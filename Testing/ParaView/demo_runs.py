"""The demo makes its pictures, and goes on past a file that it cannot show."""

import contextlib
import io
import os
import runpy
import sys

from harness import DATA, ROOT, read_png


def test(scratch):
    for old in scratch.glob("*.png"):
        old.unlink()
    (scratch / "junk.jpg").write_text("no picture")
    files = [
        scratch / "junk.jpg",
        scratch / "absent.vtp",
        DATA / "knot.vtp",
        DATA / "radiolarian.vti",
        DATA / "marbles.png",
    ]
    sys.argv = ["demo.py", "--output", str(scratch), *map(str, files)]
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        status = runpy.run_path(str(ROOT / "Examples" / "demo.py"))["main"]()

    assert status == 1
    assert "absent.vtp: there is no such file" in printed.getvalue()
    assert "junk.jpg: it is no JPEG file" in printed.getvalue()
    assert printed.getvalue().count(f"{os.environ['CUDAFILTERS_BACKEND']} backend") == 7
    pictures = sorted(scratch.glob("*.png"))
    assert len(pictures) == 5
    for picture in pictures:
        assert read_png(picture).std() > 20, f"{picture} is blank"
