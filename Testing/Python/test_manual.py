"""The manual's Python examples run, each by itself, wherever what they import is installed."""

import importlib.util
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Manual(unittest.TestCase):
    def test_examples(self):
        examples = [
            (page.name, code)
            for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
            for code in re.findall(r"^```python\n(.*?)^```", page.read_text(), re.S | re.M)
            if all(map(importlib.util.find_spec, re.findall(r"^(?:from|import) (\w+)", code, re.M)))
        ]
        self.assertGreater(len(examples), 2)
        for page, code in examples:
            with self.subTest(page, code=code), tempfile.TemporaryDirectory() as folder:
                Path(folder, "example.py").write_text(code)
                result = subprocess.run(
                    [os.environ["CUDAFILTERS_PYTHON"], "example.py"],
                    cwd=folder,
                    capture_output=True,
                    text=True,
                )
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertNotRegex(result.stderr, r"ERR\||WARN\||Traceback")
