<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="CudaCurvature" class="vtkCudaCurvature" label="CUDA Curvature">
      <Documentation short_help="Compute the curvature of a surface on the GPU.">
        Adds the Gaussian, mean, maximum and minimum curvature at each point of a surface or a point
        cloud. A sphere that is wound outwards is positive. The surface is coloured by
        Clamped_Curvature, which is the chosen type without its outliers.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
          <DataType value="vtkUnstructuredGrid"/>
        </DataTypeDomain>
        <Documentation>
          A surface, or an unstructured grid whose surface is taken. Without any polygons, the points
          are measured as a cloud.
        </Documentation>
      </InputProperty>

      <IntVectorProperty name="Method" command="SetMethod"
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Fit"/>
          <Entry value="1" text="Discrete"/>
          <Entry value="2" text="VTK"/>
        </EnumerationDomain>
        <Documentation>
          Fit is the most accurate, copes with noise, and gives directions. Discrete reads the
          curvature off each point's own triangles. VTK gives exactly the arrays and numbers of
          ParaView's Curvature filter.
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
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Measures the surface as if it were turned inside out.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="AutoOrient" command="SetAutoOrient"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Measures each closed piece as if it were wound outwards, so that its bumps are positive.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="2" inverse="1"/>
        </Hints>
      </IntVectorProperty>

      <DoubleVectorProperty name="Tolerance" command="SetTolerance"
        number_of_elements="1" default_values="0">
        <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.01">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>
          How far, in world units, the mesh may lie from the true surface, such as half a voxel.
          Each point then takes the widest fit that stays within that. 0 estimates it for contours
          of masks; set it if the contour has been smoothed or decimated.
        </Documentation>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="CompositeDecorator">
            <Expression type="and">
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="Method" value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="Radius" value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="Degree" value="0"/>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                property="NumberOfNeighbors" value="0"/>
            </Expression>
          </PropertyWidgetDecorator>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Radius" command="SetRadius"
        number_of_elements="1" default_values="0">
        <BoundsDomain name="bounds" mode="scaled_extent" scale_factor="0.1">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>
          One scale for all points, in world units, below which detail is ignored; 0 chooses a scale
          for each point. Try the size of the smallest feature that matters.
        </Documentation>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="0"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="FeatureAngle" command="SetFeatureAngle"
        number_of_elements="1" default_values="180">
        <DoubleRangeDomain name="range" min="0" max="180"/>
        <Documentation>
          Edges sharper than this many degrees are creases, and each face is measured on its own.
          Try 30 on a CAD part; 180 makes no creases.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="2" inverse="1"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="ComputeDescriptors" command="SetComputeDescriptors"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Adds Shape_Index, Curvedness, Convex_Radius, Concave_Radius, Point_Area, Angle_Defect,
          Fit_Radius and Surface_Type (0 flat, 1 dome, 2 ridge, 3 saddle, 4 valley, 5 cup).
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="2" inverse="1"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfDirectionLines" command="SetNumberOfDirectionLines"
        number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="10000"/>
        <Documentation>
          How many evenly spread points get a pair of lines along the principal directions, in the
          second output.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="0"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeCrestLines" command="SetComputeCrestLines"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Traces ridges and valleys in the third output. Threshold it by Strength to keep the main
          ones.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="0"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="Degree" command="SetDegree"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0" max="4"/>
        <Documentation>
          0 is automatic. 2, 3 or 4 gives one plain fit of that degree.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="0"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfNeighbors" command="SetNumberOfNeighbors"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0" max="64"/>
        <Documentation>
          0 is automatic. Otherwise one plain fit over whole rings of at least so many points.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="0"/>
        </Hints>
      </IntVectorProperty>

      <IntVectorProperty name="MergePoints" command="SetMergePoints"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Coincident boundary points count as one, as in a triangle soup or along a texture seam.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="2" inverse="1"/>
        </Hints>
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

      <OutputPort name="Surface" index="0"/>
      <OutputPort name="DirectionLines" index="1"/>
      <OutputPort name="CrestLines" index="2"/>

      <Hints>
        <ShowInMenu category="CUDA" icon=":/CudaFilters/Curvature.svg"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
