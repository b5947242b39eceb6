/* The C interface of CudaFilters: curvature, resampling, volume ray casting and superpixels.
 *
 * Every array may lie on the host or on a GPU, with any strides. A call on host arrays returns when
 * its results are complete. A call with a device array runs on that GPU, in the order of the
 * caller's stream, and does not synchronise the device.
 *
 * A struct that is filled with zeros asks for the defaults. Any number of threads may call at once.
 */
#ifndef CUDAFILTERS_H
#define CUDAFILTERS_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

/* The ABI version, which is also in the library's file name. Within one version no struct or
 * function changes, though functions and settings may be added. */
#define CUDAFILTERS_INTERFACE_VERSION 1

  /* The CUDAFILTERS_INTERFACE_VERSION of the library that is loaded. */
  int cfInterfaceVersion(void);

  /* The release of the library that is loaded, such as "1.2.0". */
  const char* cfVersion(void);

  /* ---- Arrays ---- */

  typedef enum cfType
  {
    CF_INT8,
    CF_UINT8,
    CF_INT16,
    CF_UINT16,
    CF_INT32,
    CF_UINT32,
    CF_INT64,
    CF_UINT64,
    CF_FLOAT32,
    CF_FLOAT64,
    CF_FLOAT16,
    CF_BFLOAT16
  } cfType;

  typedef enum cfLocation
  {
    CF_HOST,
    CF_DEVICE
  } cfLocation;

  /* A view of the caller's memory. An array without `data` is absent. An array that a call writes
   * must overlap no other. */
  typedef struct cfArray
  {
    void* data; /* the first component of the first tuple */
    cfType type;
    cfLocation location;
    int64_t shape[4];   /* components, x, y and z; a list of n tuples is { components, n, 1, 1 } */
    int64_t strides[4]; /* in values, not bytes; may be negative; all 0 means packed */
    int isByteSwapped;  /* nonzero for an input in the other byte order, but not of 16-bit floats */
  } cfArray;

  /* Point (i, j, k) of a grid lies at origin + direction * (spacing * (i, j, k)). */
  typedef struct cfGrid
  {
    int size[3];
    double origin[3];
    double spacing[3];   /* all 0 means a spacing of 1 */
    double direction[9]; /* row-major; all 0 means the identity */
  } cfGrid;

  typedef struct cfImage
  {
    cfGrid grid;
    cfArray values; /* a tuple for each point of the grid, or with `onCells` for each cell */
    /* Optional CF_UINT8 flags, nonzero at each tuple to leave out. Except in cfTurbopix, their
     * location must be that of `values`. */
    cfArray hidden;
    int onCells; /* an axis of n points has n - 1 cells, but at least one */
  } cfImage;

  /* A callback that allocates a result whose size is not known before the call. `array` arrives
   * with its type and shape. The callback sets `data`, and may set the location and strides.
   * Leaving `data` null skips the result. */
  typedef void (*cfAllocator)(void* user, const char* name, cfArray* array);

  /* ---- Settings and reports ---- */

  /* The value of one setting. The manual lists each filter's settings, which are named as in its
   * VTK class. */
  typedef struct cfSetting
  {
    const char* name;   /* such as "InterpolationMode"; null ends a list */
    const char* choice; /* for an enumeration, such as "Linear"; otherwise null */
    /* One, three or six numbers; 0 or 1 for a switch. For a setting that is a list, pass one
     * cfSetting for each entry. */
    double numbers[6];
  } cfSetting;

  /* The description of one setting: its name, default and range. */
  typedef struct cfSettingInfo
  {
    const char* name;           /* null ends a list */
    const char* const* choices; /* an enumeration's names, ended by null; otherwise null */
    int count;                  /* how many numbers the setting takes; 0 for a list */
    double defaults[6];         /* for an enumeration, the index of the choice */
    double minimum;
    double maximum;
    int isInteger;
    int isSwitch;
  } cfSettingInfo;

  typedef enum cfBackend
  {
    CF_BACKEND_AUTO,
    CF_BACKEND_CUDA,
    CF_BACKEND_CPU
  } cfBackend;

  typedef struct cfOptions
  {
    const cfSetting* settings;
    cfBackend backend; /* with host arrays, Auto falls back to the CPU if no GPU can be used */
    void* stream; /* the cudaStream_t for a call with a device array; null is the default stream */
    int waits; /* nonzero to synchronise `stream` before returning, which also times the kernels */
    int (*progress)(void* user, double fraction); /* returns 0 to abort the call */
    void* user;                                   /* passed to every callback */
  } cfOptions;

  typedef enum cfStatus
  {
    CF_OK,
    CF_BAD_INPUT, /* an array or a setting is wrong */
    CF_OUT_OF_HOST_MEMORY,
    CF_OUT_OF_GPU_MEMORY,
    CF_GPU_FAILED,      /* the GPU failed, or no GPU can be used */
    CF_BAD_ENVIRONMENT, /* one of the variables CUDAFILTERS_... is malformed */
    CF_ABORTED,
    CF_INTERNAL_ERROR
  } cfStatus;

  typedef struct cfReport
  {
    /* After a failure, its cause and cure. After a success, a line for each warning, if any. */
    char message[1024];
    char whyNoGpu[256]; /* if Auto has taken the CPU for want of a usable GPU, the reason */
    cfBackend backend;  /* the backend that ran; Auto if there was nothing to do */
    double uploadSeconds;
    double kernelSeconds;
    double downloadSeconds;
    int64_t uploadedBytes;
    int64_t downloadedBytes;
    int64_t peakWorkingBytes;
  } cfReport;

  /* In each call below, `options` and `report` may be null. */

  /* ---- Helpers for arrays on the host ---- */

  /* Fails unless the process may use this much more memory. Linux grants an allocation beyond a
   * container's or a batch job's limit, and kills the process once the memory is written. */
  cfStatus cfCheckHostMemory(double bytes, cfReport* report);

  /* What hides the tuples of an image in VTK. Each array is optional, and packed. */
  typedef struct cfBlanking
  {
    cfArray pointGhosts; /* CF_UINT8, as in the array vtkGhostType */
    cfArray cellGhosts;
    cfArray validMask; /* the array vtkValidPointMask */
    cfArray mask;      /* of any type; it hides a tuple where it is 0 or NaN */
    int isForResample; /* nonzero to ignore hidden cells where the points have flags of their own */
  } cfBlanking;

  /* Fills `image->hidden`. The image needs no values. */
  cfStatus cfFindHidden(const cfImage* image, const cfBlanking* blanking, cfReport* report);

  /* ---- Curvature ---- */

  /* Without polygons or strips, the Fit method measures the points as a cloud. */
  typedef struct cfMesh
  {
    cfArray points; /* three components */
    /* Integer point ids: a tuple for each polygon, or a flat list if `offsets` is given. */
    cfArray connectivity;
    /* Optional: where each polygon starts in `connectivity`, and then the total number of ids. */
    cfArray offsets;
    /* Optional triangle strips, as a flat list of ids and their offsets. */
    cfArray stripConnectivity;
    cfArray stripOffsets;
    cfArray normals; /* optional, for a cloud: three components */
  } cfMesh;

  /* The results of cfCurvature. Each array is optional, and has a tuple for each point. All but
   * `flags` and `surfaceType` are CF_FLOAT32 or CF_FLOAT64. */
  typedef struct cfCurvatureArrays
  {
    cfArray gaussian;
    cfArray mean;
    cfArray maximum;
    cfArray minimum;
    /* The quantity that CurvatureType selects, clamped at the 98th percentile of its magnitude. */
    cfArray clamped;
    /* CF_UINT8: 1 boundary, 2 non-manifold, 4 crease, 8 no estimate, 16 undersampled */
    cfArray flags;
    cfArray maximumDirection; /* three components; the Method must be Fit */
    cfArray minimumDirection;
    cfArray shapeIndex;
    cfArray curvedness;
    cfArray convexRadius;
    cfArray concaveRadius;
    cfArray pointArea;
    cfArray angleDefect;
    cfArray fitRadius;   /* the Method must be Fit */
    cfArray surfaceType; /* CF_UINT8: 0 flat, 1 dome, 2 ridge, 3 saddle, 4 valley, 5 cup */
    cfArray normals;     /* three components: those of the fitted surface. The Method must be Fit */

    /* Optional: allocates "ends", "isMaximum" and "curvatures" for two crossed lines at each of
     * `crossCount` points. It needs packed host arrays for the mesh's points and for `flags`, for
     * `maximum` and `minimum` as CF_FLOAT64, and for both directions as CF_FLOAT32. */
    cfAllocator directionLines;
    int crossCount;

    /* Optional, for the Method Fit: allocates host arrays for ridge and valley lines. "points" and
     * "curvatures" have a tuple for each point, "connectivity" and "offsets" list polylines, and
     * "isRidge" and "strengths" have a value for each line. */
    cfAllocator crestLines;
  } cfCurvatureArrays;

  const cfSettingInfo* cfCurvatureSettings(void);
  cfStatus cfCurvature(const cfMesh* mesh, const cfCurvatureArrays* results,
    const cfOptions* options, cfReport* report);

  /* ---- Resampling ---- */

  /* Images with the same grid and layout, each of which is resampled alone. */
  typedef struct cfBatch
  {
    int64_t count;       /* 0 means one image */
    int64_t inputStride; /* from one image to the next, in values */
    int64_t outputStride;
  } cfBatch;

  /* What an array's values mean. */
  typedef enum cfRole
  {
    CF_VALUES,
    CF_LABELS, /* are voted on, so that no new label appears */
    CF_COLORS, /* under AlphaWeighting, the last of two or four components is alpha */
    /* These three turn under TransformVectors. */
    CF_VECTORS,
    CF_NORMALS,
    CF_TENSORS,   /* nine components by rows, or six as xx, yy, zz, xy, yz, xz */
    CF_FLAGS,     /* always take the nearest tuple */
    CF_VALID_MASK /* the values are ignored; the output is 1 where a sample has found data, else 0
                   */
  } cfRole;

  typedef struct cfResampleInput
  {
    /* Its hidden flags go with neither a batch, 16-bit floats nor the other byte order. */
    cfImage image;
    cfRole role;
    const cfGrid* reference; /* the grid to match when ResizeMethod is Reference */
    const double* transform; /* optional: row-major 4 x 4, from output to input world coordinates */
    /* Nonzero to give the spacing that is asked for under the Alignment Faces too. The output is
     * then centred on the input, and its outer faces are off by up to a quarter of a sample. */
    int keepsSpacing;
    cfBatch batch;
    /* Optional: for each point p of the output, a displacement d of up to three components, in
     * world units. The point then reads the input at p + d, through `transform`. */
    cfArray warp;
    int warpHoldsIndices; /* nonzero if `warp` holds the input's indices at which to read instead */
  } cfResampleInput;

  const cfSettingInfo* cfResampleSettings(void);

  /* Computes the grid of cfResample's output. The input's arrays may be absent. */
  cfStatus cfResampleGrid(
    const cfResampleInput* input, cfGrid* grid, const cfOptions* options, cfReport* report);

  /* Resamples an image. `output` has a tuple for each point or cell of the grid from
   * cfResampleGrid. Its type is the input's or, except for labels and flags, CF_FLOAT32 or
   * CF_FLOAT64. Under the Reduce Argmax it has one integer component, and a valid mask one of
   * CF_UINT8. */
  cfStatus cfResample(const cfResampleInput* input, const cfArray* output, const cfOptions* options,
    cfReport* report);

  /* A mesh of linear cells, in packed host arrays. It is unstructured if it has `types`, else
   * curvilinear if it has `points`, and else rectilinear. */
  typedef struct cfCellGrid
  {
    int size[3];            /* the number of points along each axis of a structured grid */
    cfArray coordinates[3]; /* of a rectilinear grid, along each axis */
    cfArray points;         /* three components */
    /* CF_UINT8: VTK's type of each cell. Triangles, pixels, quadrilaterals, tetrahedra, voxels,
     * hexahedra, wedges and pyramids are sampled, and vertices and lines are skipped. */
    cfArray types;
    cfArray offsets; /* as in cfMesh */
    cfArray connectivity;
    cfBlanking blanking; /* its `mask` is not used */
  } cfCellGrid;

  typedef struct cfResampleMeshInput
  {
    cfCellGrid mesh;
    const cfGrid* reference; /* both as in cfResampleInput */
    const double* transform;
  } cfResampleMeshInput;

  typedef struct cfMeshArray
  {
    cfArray values; /* a tuple for each point, or with `onCells` for each cell */
    int onCells;
    cfRole role;
    cfArray output; /* a tuple for each point of the grid, of a type as for cfResample */
  } cfMeshArray;

  typedef struct cfMeshSamples
  {
    cfGrid grid; /* any grid, such as that from cfResampleMeshGrid */
    const cfMeshArray* arrays;
    int arrayCount;
    /* Packed host arrays, which are filled as VTK's Resample To Image fills its own. */
    cfArray validMask;   /* CF_INT8: 1 for each point that lies in a cell, else 0 */
    cfArray pointGhosts; /* CF_UINT8 */
    cfArray cellGhosts;  /* CF_UINT8, for each cell of the grid */
  } cfMeshSamples;

  /* Computes the grid that the settings ask for, over a mesh. */
  cfStatus cfResampleMeshGrid(
    const cfResampleMeshInput* input, cfGrid* grid, const cfOptions* options, cfReport* report);

  /* Samples a mesh's arrays at the points of a grid. */
  cfStatus cfResampleMesh(const cfResampleMeshInput* input, const cfMeshSamples* samples,
    const cfOptions* options, cfReport* report);

  /* ---- Volume ray casting ---- */

  typedef struct cfCamera
  {
    double position[3];
    double focalPoint[3];
    double viewUp[3];
    double viewAngle; /* in degrees, from the picture's bottom to its top */
    int isParallel;
    double parallelScale;   /* half the picture's height in world units, if parallel */
    double windowCenter[2]; /* the shift of the picture's centre; 1 is half the picture */
  } cfCamera;

  /* A function from the volume's values to an opacity, or to red, green and blue. */
  typedef struct cfTransferFunction
  {
    int nodeCount;       /* 0 if the function is absent */
    const double* nodes; /* the values at which it has control points, in ascending order */
    /* One number or three for each node. The function is linear between nodes, and constant beyond
     * them. */
    const double* results;
    /* In place of `results`, for any other function: writes the results for `count` values. */
    void (*evaluate)(void* user, const double* values, int64_t count, double* results);
  } cfTransferFunction;

  /* Changes to the look of the Preset setting. Each part is optional. */
  typedef struct cfColorMap
  {
    int colorCount;
    const double* colors;       /* red, green and blue, at even steps from one limit to the other */
    double limits[2];           /* both 0 to choose them from the histogram */
    cfTransferFunction opacity; /* of a layer that is one voxel thick */
  } cfColorMap;

  /* One component's settings in a vtkVolumeProperty. An absent colour or opacity is a ramp. */
  typedef struct cfComponentProperty
  {
    cfTransferFunction color;
    cfTransferFunction opacity;
    cfTransferFunction gradientOpacity;
    double unitDistance; /* the path length that `opacity` refers to; it must be positive */
    int isShaded;
    double ambient;
    double diffuse;
    double specular;
    double specularPower;
    double weight; /* among independent components */
  } cfComponentProperty;

  /* How a volume with several components is drawn. */
  typedef enum cfComponentMode
  {
    CF_MAGNITUDE,
    CF_ONE_COMPONENT,
    CF_INDEPENDENT, /* up to four materials, each with its own cfComponentProperty */
    CF_DEPENDENT    /* a value for the colour and one for the opacity, or RGBA */
  } cfComponentMode;

  typedef struct cfVolumeProperty
  {
    cfComponentProperty components[4];
    cfComponentMode mode;
    int component; /* for CF_ONE_COMPONENT */
    int isNearest; /* nonzero to read the nearest voxel, and not to interpolate */
  } cfVolumeProperty;

  /* One picture's values for the settings of the same names. */
  typedef struct cfView
  {
    double azimuth;
    double elevation;
    double zoom;
  } cfView;

  typedef struct cfRaycastInput
  {
    cfImage volume;
    const cfCamera* camera; /* null for a camera that frames the volume */
    /* Null for the Preset setting's look, in which several components show their magnitude. */
    const cfVolumeProperty* property;
    const cfColorMap* colorMap; /* optional, and only without a property */
    /* Optional: a view for each of several pictures, for which the volume is uploaded once. */
    const cfView* views;
  } cfRaycastInput;

  /* Pictures start at their bottom left pixel. */
  typedef struct cfPicture
  {
    cfArray rgba;  /* CF_UINT8, of the shape { 4, width, height, number of views } */
    cfArray depth; /* optional: the distance from the eye at which opacity passes 0.5, or NaN */
  } cfPicture;

  const cfSettingInfo* cfRaycastSettings(void);
  cfStatus cfRaycast(const cfRaycastInput* input, const cfPicture* picture,
    const cfOptions* options, cfReport* report);

  /* One of several volumes in a picture. All but `volume` is optional. */
  typedef struct cfRaycastLayer
  {
    cfImage volume;
    int isLabels; /* nonzero if the values are labels, which the Label settings colour */
    const cfVolumeProperty* property; /* as in cfRaycastInput */
    const cfColorMap* colorMap;
    /* For Composite, in place of the property's colour and opacity: RGBA as CF_FLOAT32 on the host.
     * x spans the values' range. y spans the second of two dependent components, or else the
     * gradient's magnitude up to a quarter of that range. */
    cfArray transferFunction2D;
    /* The values to fit a preset or the channels' windows to, in place of the volume's own. One
     * such array holds the look of a time series fixed. It needs a shape with x, y and z. */
    cfArray fittedTo;
    const cfSetting* settings; /* set after those of cfOptions, for this layer alone */
  } cfRaycastLayer;

  typedef struct cfRaycastScene
  {
    const cfRaycastLayer* layers;
    int layerCount;         /* from 1 to 16 */
    const cfCamera* camera; /* null for a camera that frames all layers */
    const cfView* views;    /* as in cfRaycastInput */
    /* Optional, for PathTraced: the sky as an equirectangular picture on the host, of grey or RGB,
     * from its bottom row up. An integer type's greatest value counts as 1. */
    cfArray environment;
  } cfRaycastScene;

  /* Casts several volumes together. They may lie on different grids. */
  cfStatus cfRaycastLayers(const cfRaycastScene* scene, const cfPicture* picture,
    const cfOptions* options, cfReport* report);

  /* ---- Superpixels ---- */

  /* The results of cfTurbopix. Each is optional. The arrays have a tuple for each pixel. The
   * outlines and tables describe the regions: the superpixels, or under NumberOfRegions or markers
   * the groups that those are merged into. */
  typedef struct cfSuperpixelArrays
  {
    cfArray ids; /* CF_INT32 or CF_UINT16, from StartLabel on; one less where a pixel is left out */
    cfArray boundary; /* CF_UINT8: 1 where a face neighbour has another id */
    cfArray sizes;    /* CF_INT32: the number of pixels in the pixel's superpixel */
    cfArray means;    /* the superpixel's mean, in the image's type; CF_FLOAT32 for 16-bit floats */
    /* Allocates "points", "offsets" and "connectivity", and "firstIds" and "secondIds" for the two
     * sides of each cell. */
    cfAllocator outlines;
    /* Allocates "ids", "sizes", "physicalSizes", "centroids", "bounds", "means", "deviations",
     * "minima" and "maxima" on the host. */
    cfAllocator table;
    int* count; /* receives the number of superpixels */
    /* Allocates "firstIds", "secondIds", "sizes" and "contrasts" on the host, with a value for each
     * pair of regions that share a face. */
    cfAllocator adjacency;
    cfArray regions; /* CF_INT32 or CF_UINT16: the id of the pixel's region */
    cfArray
      colors; /* CF_UINT8: a number from 1 on that no neighbouring region has; 0 if left out */
    int hasColorColumn; /* nonzero to add "colors" to the table */
  } cfSuperpixelArrays;

  /* An image with optional arrays beside it, which each have a tuple for each pixel. */
  typedef struct cfSuperpixelInput
  {
    cfImage image;
    cfArray markers; /* labels from 1 on, which become the regions' ids; 0 or NaN for none */
    /* More arrays to measure. In the table, their components follow those of the image. */
    const cfArray* others;
    int otherCount;
    /* The `ids` of an earlier call that differed only in NumberOfRegions. The image is then not
     * segmented again. */
    cfArray superpixels;
  } cfSuperpixelInput;

  const cfSettingInfo* cfTurbopixSettings(void);
  cfStatus cfTurbopix(const cfImage* image, const cfSuperpixelArrays* results,
    const cfOptions* options, cfReport* report);

  /* Segments each of `count` images as cfTurbopix would, into the results with the same index. A
   * GPU takes several small images at once, unless their outlines are wanted. */
  cfStatus cfTurbopixBatch(const cfSuperpixelInput* inputs, const cfSuperpixelArrays* results,
    int count, const cfOptions* options, cfReport* report);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
