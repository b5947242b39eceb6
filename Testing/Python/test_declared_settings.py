"""The classes, the functions and the XML have the settings that Kernels/ declares.

ParaView/proxies_match_classes.py holds the XML's defaults and choices to the classes.
"""

import ctypes
import inspect
import itertools
import math
import re
import unittest
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints
from xml.etree import ElementTree

import cudafilters
from cudafilters._core.library import SettingInfo, library

ROOT = Path(__file__).parents[2]

#: The functions and classes that are not named after their algorithm.
NAMES = {"turbopix": "superpixels", "vtkCudaRaycast": "vtkCudaVolumeRaycast"}

#: The class and the function of each algorithm in Kernels/.
FILTERS = {
    algorithm: [
        getattr(cudafilters, NAMES.get(name, name))
        for name in (f"vtkCuda{algorithm}", algorithm.lower())
    ]
    for algorithm in (path.parent.name for path in ROOT.glob("Kernels/*/Settings.h"))
}

#: The arguments that are not their setting's name in lower case.
ARGUMENTS = {"NumberOfSuperpixels": "count", "NumberOfRegions": "regions"}

#: The settings that a function derives from arguments of another form, such as factor and up.
DERIVED = {
    *("ResizeMethod", "MagnificationFactors", "OutputDimensions", "OutputSpacing"),
    *("InterpolationModeX", "InterpolationModeY", "InterpolationModeZ"),
    *("UpAxis", "ConvertToLab", "EqualizeChannels"),
    *("ChannelColors", "ChannelWindows", "LabelOpacities", "Cropping", "CroppingRegionPlanes"),
}

#: The settings without a default of their own, and the setting that each follows until it is set.
FOLLOWERS = {"LabelFillValue": "FillValue"}

#: The words that are short for another.
ABBREVIATIONS = {"mip", "minip"}


def declared(algorithm):
    """The name, the choices, the default numbers and the range of each setting."""
    table = library[f"cf{algorithm}Settings"]
    table.restype = ctypes.POINTER(SettingInfo)
    for info in itertools.takewhile(lambda info: info.name, table()):
        choices = [word.decode() for word in itertools.takewhile(bool, info.choices or ())]
        yield (
            info.name.decode(),
            choices,
            tuple(info.defaults[: info.count]),
            (info.minimum, info.maximum),
        )


def as_numbers(value):
    return tuple(value) if isinstance(value, tuple | list) else (value,)


class DeclaredSettings(unittest.TestCase):
    def test_the_algorithms_are_found(self):
        self.assertGreaterEqual(len(FILTERS), 4)

    def test_the_classes_have_their_defaults_and_choices(self):
        for algorithm, (kind, _) in FILTERS.items():
            for name, choices, defaults, _ in declared(algorithm):
                with self.subTest(algorithm=algorithm, name=name):
                    instance = kind()
                    get = getattr(instance, f"Get{name}")
                    if name in FOLLOWERS:
                        getattr(instance, f"Set{FOLLOWERS[name]}")(7)
                    self.assertEqual(as_numbers(get()), (7,) if name in FOLLOWERS else defaults)
                    setters = [method for method in dir(kind) if method.startswith(f"Set{name}To")]
                    self.assertEqual(len(setters), len(choices))
                    for number, choice in enumerate(choices):
                        getattr(instance, f"Set{name}To{choice}")()
                        self.assertEqual(get(), number)

    def test_the_functions_have_their_defaults_and_choices(self):
        for algorithm, (_, function) in FILTERS.items():
            for name, choices, defaults, _ in declared(algorithm):
                if name in DERIVED:
                    continue
                with self.subTest(algorithm=algorithm, name=name):
                    argument = ARGUMENTS.get(name, re.sub("(?<=.)([A-Z])", r"_\1", name).lower())
                    default = inspect.signature(function).parameters[argument].default
                    if default is None:  # it is left to the kernels, or to the input's kind
                        continue
                    if not choices:
                        self.assertEqual(as_numbers(default), defaults)
                        continue
                    hint = get_type_hints(function)[argument]
                    if get_origin(hint) is not Literal:  # one word, or several
                        hint = get_args(hint)[0]
                    words = [
                        word.replace("_", "")
                        for word in get_args(hint)
                        if word not in ABBREVIATIONS
                    ]
                    self.assertCountEqual(words, [choice.lower() for choice in choices])
                    self.assertEqual(default.replace("_", ""), choices[int(defaults[0])].lower())

    def test_the_panels_offer_nothing_out_of_range(self):
        limits = 0
        for algorithm, (kind, _) in FILTERS.items():
            path = ROOT / "XML" / f"{kind.__name__[3:]}.xml"
            proxy = ElementTree.parse(path).find(".//SourceProxy")
            for name, _, _, (least, most) in declared(algorithm):
                least = math.nextafter(least, -math.inf)  # a panel cannot say "above 0"
                for domain in proxy.findall(f"*[@name='{name}']/*[@min]"):
                    for limit in f"{domain.get('min')} {domain.get('max', '')}".split():
                        self.assertTrue(least <= float(limit) <= most, f"{name} offers {limit}")
                        limits += 1
        self.assertGreater(limits, 10)
