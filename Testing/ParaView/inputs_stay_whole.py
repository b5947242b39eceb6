"""A filter that looks at a corner of its input, or reads only part of it, leaves it whole."""

from harness import output_of
from paraview import simple


def shifted(source):
    proxy = simple.CUDAResample(Input=source)
    proxy.Transform.Translate = [8, 0, 0]
    return proxy


def test(scratch):
    for make in (
        shifted,
        lambda source: simple.CUDAResample(Input=source, OutputScalarType="Double"),
        lambda source: simple.CUDATurbopix(Input=source, IdsAsCellData=True),
        lambda source: simple.CUDATurbopix(Input=source, Scalars=["POINTS", "RTData"]),
    ):
        for runs in (False, True):
            wavelet = simple.Wavelet()
            proxy = make(wavelet)
            if runs:
                output_of(proxy)
            wavelet.UpdatePipeline()
            assert wavelet.GetDataInformation().GetNumberOfPoints() == 21**3
