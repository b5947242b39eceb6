<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="CudaTurbopix" class="vtkCudaTurbopix" label="CUDA Turbopix">
      <Documentation short_help="Cut an image into superpixels on the GPU.">
        Cuts a 2D image into compact, connected regions that follow its edges. Adds the arrays
        Superpixel_Id, Superpixel_Boundary, Superpixel_Size and Superpixel_Mean.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkImageData"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array" attribute_type="any"/>
        <Documentation>
          A 2D image, in any axis plane.
        </Documentation>
      </InputProperty>

      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
        number_of_elements="5" element_types="0 0 0 0 2" animateable="0">
        <ArrayListDomain name="array_list" attribute_type="Scalars" input_domain_name="input_array">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          The array to segment, of any type and with any number of components.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Method" command="SetMethod"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="LevelSet"/>
        </EnumerationDomain>
        <Documentation>
          LevelSet grows each seed as a front that slows down at edges.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfSuperpixels" command="SetNumberOfSuperpixels"
        number_of_elements="1" default_values="500">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          How many superpixels to make, at most one a pixel.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Compactness" command="SetCompactness"
        number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Larger gives rounder superpixels. It multiplies Alpha.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Smoothing" command="SetSmoothing"
        number_of_elements="1" default_values="0.7">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The sigma, in pixels, of the Gaussian that smooths the image first.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Alpha" command="SetAlpha"
        number_of_elements="1" default_values="0.3" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          How much a front's curvature slows it.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Beta" command="SetBeta"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          How much an edge holds back a front that is passing it.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="MaximumIterations" command="SetMaximumIterations"
        number_of_elements="1" default_values="500" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The most steps that the fronts take. Pixels that they have not reached by then join a
          neighbour.
        </Documentation>
      </IntVectorProperty>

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
