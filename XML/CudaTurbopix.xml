<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="CudaTurbopix" class="vtkCudaTurbopix" label="CUDA Turbopix">
      <Documentation short_help="Cut an image into superpixels on the GPU.">
        Cuts an image or a volume into compact, connected regions that follow its edges. Adds the
        arrays Superpixel_Id, Superpixel_Boundary, Superpixel_Size and Superpixel_Mean, and gives the
        regions' outlines, a table of their sizes, places and values, and a table of their neighbours.
        It can merge them into a few objects, by their number or from markers.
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
          A volume, or a 2D image in any axis plane.
        </Documentation>
      </InputProperty>

      <!-- Without an association here, Python takes the active source's array and not the input's. -->
      <StringVectorProperty name="Scalars" command="SetInputArrayToProcess"
        number_of_elements="5" element_types="0 0 0 0 2" animateable="0"
        default_values=";;;0;" default_values_delimiter=";">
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
        number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Refined"/>
          <Entry value="1" text="LevelSet"/>
        </EnumerationDomain>
        <Documentation>
          Refined grows each region by its own mean colour, and then refines the borders. LevelSet
          grows fronts that slow down at edges, and takes only 2D images.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfSuperpixels" command="SetNumberOfSuperpixels"
        number_of_elements="1" default_values="500">
        <IntRangeDomain name="range" min="1" max="10000"/>
        <Documentation>
          About how many superpixels to make, at most one a pixel.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="NumberOfRegions" command="SetNumberOfRegions"
        number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="100"/>
        <Documentation>
          Merges similar neighbours until this many regions are left, and adds Region_Id. The outlines
          and tables then describe the regions. 0 merges none.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="MarkerArrayName" value=""/>
        </Hints>
      </IntVectorProperty>

      <StringVectorProperty name="MarkerArrayName" command="SetMarkerArrayName"
        number_of_elements="1" default_values="">
        <ArrayListDomain name="array_list" input_domain_name="input_array" none_string="">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          An array with labels from 1 on at a few pixels, and 0 at the others. Superpixels are merged
          so that no two labels join, and Region_Id is each region's label. The blank entry stands for
          none.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>

      <IntVectorProperty name="ComputeColors" command="SetComputeColors"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Adds Superpixel_Color, or Region_Color for merged regions, in which no two neighbours have
          the same colour.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Compactness" command="SetCompactness"
        number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0.1" max="10"/>
        <Documentation>
          Larger gives rounder superpixels. Smaller follows the edges more closely.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Smoothing" command="SetSmoothing"
        number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="-1" max="9"/>
        <Documentation>
          The sigma, in pixels, of the Gaussian that smooths the image first; -1 chooses it from the
          image's noise.
        </Documentation>
      </DoubleVectorProperty>

      <StringVectorProperty name="MaskArrayName" command="SetMaskArrayName"
        number_of_elements="1" default_values="" panel_visibility="advanced">
        <ArrayListDomain name="array_list" input_domain_name="input_array" none_string="">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          An array beside the one that is segmented. Pixels at which it is 0 get the id -1. The blank
          entry stands for none.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>

      <DoubleVectorProperty name="BackgroundThreshold" command="SetBackgroundThreshold"
        number_of_elements="1" default_values="-1e+299" panel_visibility="advanced"
        panel_widget="cuda_optional_number">
        <DoubleRangeDomain name="range"/>
        <Documentation>
          Pixels with no component above this get the id -1. By default none is masked.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="ConvertToLab" command="SetConvertToLab"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="Always"/>
          <Entry value="2" text="Never"/>
        </EnumerationDomain>
        <Documentation>
          Whether the array is taken for RGB, and compared as the eye sees it. Auto does so for 8-bit
          colour whose channels are neither equalised nor weighted.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="EqualizeChannels" command="SetEqualizeChannels"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Scales each component by its own range, so that a dim one counts as much as a bright one.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="ChannelWeights" command="AddChannelWeight"
        clean_command="ClearChannelWeights" repeat_command="1" number_of_elements_per_command="1"
        panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          A weight for each component, of which only the ratios count. Without any, all weigh alike.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="StartLabel" command="SetStartLabel"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0" max="1"/>
        <Documentation>
          The first id. Masked pixels get one less, so 1 leaves 0 to the background.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="IdType" command="SetIdType"
        number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Int32"/>
          <Entry value="1" text="UInt16"/>
        </EnumerationDomain>
        <Documentation>
          PNG and TIFF files need UInt16, in which 65535 marks a masked pixel.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="IdsAsCellData" command="SetIdsAsCellData"
        number_of_elements="1" default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>
          Puts a cell around each pixel, so that Threshold and Slice keep the ids exact.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeOutlines" command="SetComputeOutlines"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Whether to give the borders: as lines in 2D, and as faces in 3D.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeTable" command="SetComputeTable"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Whether to give a row for each superpixel or region, with the statistics of every array.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ComputeAdjacency" command="SetComputeAdjacency"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Whether to give a row for each pair of neighbours, with the size and contrast of their border.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="Alpha" command="SetAlpha"
        number_of_elements="1" default_values="0.3" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="2"/>
        <Documentation>
          How much a front's curvature slows it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="1"/>
        </Hints>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="Beta" command="SetBeta"
        number_of_elements="1" default_values="1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="2"/>
        <Documentation>
          How much an edge holds back a front that is passing it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="1"/>
        </Hints>
      </DoubleVectorProperty>

      <IntVectorProperty name="MaximumIterations" command="SetMaximumIterations"
        number_of_elements="1" default_values="500" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The most steps that the fronts take. Pixels that they have not reached by then join a
          neighbour.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
            property="Method" value="1"/>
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

      <OutputPort index="0" name="Image"/>
      <OutputPort index="1" name="Outlines"/>
      <OutputPort index="2" name="Table"/>
      <OutputPort index="3" name="Adjacency"/>

      <Hints>
        <ShowInMenu category="CUDA" icon=":/CudaFilters/Turbopix.svg"/>
        <View type="None" port="2"/>
        <View type="None" port="3"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
