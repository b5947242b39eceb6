<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="CudaCurvature" class="vtkCudaCurvature" label="CUDA Curvature">
      <Documentation short_help="Compute the curvature of a surface on the GPU.">
        Adds the Gaussian, mean, maximum and minimum curvature at each point of a surface. A sphere
        that is wound outwards is positive. The surface is coloured by Clamped_Curvature, which is
        the chosen type without its outliers.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>
          The surface. Its vertices and lines are ignored.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Method" command="SetMethod"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Discrete"/>
          <Entry value="1" text="VTK"/>
        </EnumerationDomain>
        <Documentation>
          Discrete reads the curvature off each point's own triangles. VTK gives exactly the arrays
          and numbers of ParaView's Curvature filter.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="CurvatureType" command="SetCurvatureType"
        number_of_elements="1" default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="1" text="Mean"/>
          <Entry value="0" text="Gaussian"/>
          <Entry value="2" text="Maximum"/>
          <Entry value="3" text="Minimum"/>
        </EnumerationDomain>
        <Documentation>
          Which curvature is shown.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="InvertMeanCurvature" command="SetInvertMeanCurvature"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Measures the surface as if it were turned inside out.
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
