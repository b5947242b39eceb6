<ServerManagerConfiguration>
  <ProxyGroup name="representations">
    <CudaVolumeRepresentationProxy name="CudaVolumeRepresentation"
      class="vtkCudaVolumeRepresentation" processes="client|renderserver|dataserver"
      base_proxygroup="representations" base_proxyname="UniformGridVolumeRepresentation">
      <!-- The base proxy's SliceFunction takes only planes from a list of its own. This one has no
        such list, so that it can share Volume's plane. -->
      <ProxyProperty name="SliceFunction" command="SetSliceFunction" override="1"/>

      <DoubleVectorProperty name="SampleDistance" command="SetSampleDistance"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The step along a ray, in the data's units; 0 stands for half the finest spacing.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="Sampling" command="SetSampling"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Property"/>
          <Entry value="1" text="Cubic"/>
        </EnumerationDomain>
        <Documentation>
          How the volume is read between its samples: as the property says, which is usually linear,
          or by a cubic spline, which is smoother and slower.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="PreIntegration" command="SetPreIntegration"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Classifies each step by all the values between its ends, so that a thin layer is not
          missed.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Jitter" command="SetJitter"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Shifts each ray's steps, which trades rings for fine noise.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Traversal" command="SetTraversal"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Rays"/>
          <Entry value="2" text="Slabs"/>
        </EnumerationDomain>
        <Documentation>
          Slabs takes the gradients for shading from neighbouring rays, which is faster in a haze.
          Auto chooses.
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
    </CudaVolumeRepresentationProxy>

    <Extension name="UniformGridRepresentation">
      <RepresentationType subproxy="CudaVolumeRepresentation" text="CUDA Volume"/>
      <SubProxy>
        <Proxy name="CudaVolumeRepresentation" proxygroup="representations"
          proxyname="CudaVolumeRepresentation"/>
        <!-- So the colour maps, Shade, BlendMode and cropping are those of Volume. -->
        <ShareProperties subproxy="VolumeRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
        <ExposedProperties>
          <PropertyGroup label="CUDA Volume">
            <Property name="SampleDistance"/>
            <Property name="Sampling"/>
            <Property name="PreIntegration"/>
            <Property name="Jitter"/>
            <Property name="Traversal"/>
            <Property name="Backend"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="Representation" value="CUDA Volume"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
