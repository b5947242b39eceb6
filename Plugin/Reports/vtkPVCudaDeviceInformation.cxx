#include "vtkPVCudaDeviceInformation.h"

#include "Messages.h"

#include <vtkCudaDeviceInfo.h>

#include <vtkNew.h>
#include <vtkObjectFactory.h>

#include <algorithm>
#include <tuple>

vtkStandardNewMacro(vtkPVCudaDeviceInformation);

void vtkPVCudaDeviceInformation::CopyFromObject(vtkObject* /*object*/)
{
  const vtkNew<vtkCudaDeviceInfo> device;
  device->QueryAuto();
  this->Groups = { { device->GetBackend(), device->GetDeviceName(), device->GetProblem(),
    device->GetFreeMemory(), device->GetTotalMemory() } };
}

void vtkPVCudaDeviceInformation::AddInformation(vtkPVInformation* other)
{
  const auto keyOf = [](const Group& group)
  { return std::tie(group.Backend, group.DeviceName, group.Problem); };
  for (const Group& added : vtkPVCudaDeviceInformation::SafeDownCast(other)->Groups)
  {
    const auto same = std::find_if(this->Groups.begin(), this->Groups.end(),
      [&](const Group& group) { return keyOf(group) == keyOf(added); });
    if (same == this->Groups.end())
    {
      this->Groups.push_back(added);
    }
    else
    {
      same->FreeMemory = std::min(same->FreeMemory, added.FreeMemory);
      same->Ranks += added.Ranks;
    }
  }
}

void vtkPVCudaDeviceInformation::CopyToStream(vtkClientServerStream* stream)
{
  stream->Reset();
  for (const Group& group : this->Groups)
  {
    cudafilters::WriteMessage(stream, group.Backend, group.DeviceName, group.Problem,
      group.FreeMemory, group.TotalMemory, group.Ranks);
  }
}

void vtkPVCudaDeviceInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  this->Groups.clear();
  for (int message = 0; message < stream->GetNumberOfMessages(); ++message)
  {
    Group group;
    if (cudafilters::ReadMessage(stream, message, group.Backend, group.DeviceName, group.Problem,
          group.FreeMemory, group.TotalMemory, group.Ranks))
    {
      this->Groups.push_back(group);
    }
  }
}
