<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="CudaResample" class="vtkCudaResample" label="CUDA Resample">
      <Documentation short_help="Resample an image or a volume on the GPU.">
        Enlarges or shrinks a 2D or 3D image. Every numeric point and cell array is resampled and
        keeps its type, and nothing shifts in space.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <Documentation>
          The image or volume.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="ResizeMethod" command="SetResizeMethod"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="MagnificationFactors"/>
        </EnumerationDomain>
        <Documentation>
          What decides the output's grid.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="MagnificationFactors" command="SetMagnificationFactors"
        number_of_elements="3" default_values="1 1 1">
        <DoubleRangeDomain name="range"/>
        <Documentation>
          The spacing along each axis is divided by its factor. An axis of one sample stays as it
          is.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="InterpolationMode" command="SetInterpolationMode"
        number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Nearest"/>
          <Entry value="1" text="Linear"/>
          <Entry value="2" text="Cubic"/>
          <Entry value="3" text="BSpline"/>
          <Entry value="4" text="Lagrange"/>
        </EnumerationDomain>
        <Documentation>
          The kernel. BSpline smooths; the others pass through the samples.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="CubicA" command="SetCubicA"
        number_of_elements="1" default_values="-0.5" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-3" max="0"/>
        <Documentation>
          The Cubic kernel's slope at 1: -0.5 matches VTK and Pillow, and -0.75 matches OpenCV and
          PyTorch.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="InterpolationMode" value="2"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="Backend" command="SetBackend"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="CUDA"/>
          <Entry value="2" text="CPU"/>
        </EnumerationDomain>
        <Documentation>
          Auto takes the GPU where it works, and otherwise the CPU.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="CUDA"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
