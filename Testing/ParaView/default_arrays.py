"""A new filter reads an array of its input, whichever source is active, and has no mask."""

from harness import output_of
from paraview import simple


def test(scratch):
    wavelet = simple.Wavelet()
    both = simple.Calculator(Input=wavelet, ResultArrayName="Doubled", Function="2 * RTData")
    both.UpdatePipeline()
    for make in (simple.CUDATurbopix, simple.CUDAVolumeRaycast):
        simple.Elevation(Input=simple.Sphere()).UpdatePipeline()
        assert list(make(Input=wavelet).Scalars) == ["POINTS", "RTData"]
        assert list(make(Input=both).Scalars) == ["POINTS", "Doubled"]
        assert list(make(Input=both, Scalars=["POINTS", "RTData"]).Scalars) == ["POINTS", "RTData"]
    regions = simple.CUDATurbopix(Input=both)
    output_of(regions)
    assert regions.GetClientSideObject().GetMaskArrayName() is None
    assert simple.CUDACurvature(Input=simple.Sphere()).Radius == 0
