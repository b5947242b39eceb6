// A VTK pipeline without a window: enlarge a volume, render it, and save the picture.
//
//   ExamplePipeline VOLUME.vti PICTURE.png
#include <vtkCudaResample.h>
#include <vtkCudaVolumeRaycast.h>

#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPNGWriter.h>
#include <vtkXMLImageDataReader.h>

#include <cstdlib>
#include <iostream>

int main(int argc, char* argv[])
{
  if (argc != 3)
  {
    std::cerr << "Usage: " << argv[0] << " VOLUME.vti PICTURE.png\n";
    return EXIT_FAILURE;
  }
  vtkNew<vtkXMLImageDataReader> reader;
  reader->SetFileName(argv[1]);

  vtkNew<vtkCudaResample> resample;
  resample->SetInputConnection(reader->GetOutputPort());
  resample->SetResizeMethodToMagnificationFactors();
  resample->SetMagnificationFactors(2, 2, 2);

  vtkNew<vtkCudaVolumeRaycast> raycast;
  raycast->SetInputConnection(resample->GetOutputPort());
  raycast->SetImageSize(400, 300);
  raycast->SetAzimuth(30);
  raycast->Update();
  if (raycast->GetOutput()->GetNumberOfPoints() == 0)
  {
    return EXIT_FAILURE; // a filter has said why
  }

  vtkNew<vtkPNGWriter> writer;
  writer->SetInputConnection(raycast->GetOutputPort());
  writer->SetFileName(argv[2]);
  writer->Write();

  vtkCudaRunReport* report = raycast->GetRunReport();
  std::cout << "Rendered on " << report->GetDeviceName() << " in " << report->GetTotalTime()
            << " s\n";
  return writer->GetErrorCode() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
