// What the modules of setup, the rasterizer and the interpolator share.
package raster_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;

  localparam int Pixel = 1 << SubpixelBits;
  localparam int HalfPixel = Pixel / 2;

  // A position or a direction, in sub-pixels.
  typedef logic signed [23:0] subpixels_t;
  typedef struct packed {
    subpixels_t y;
    subpixels_t x;
  } vector_t;

  // Depth, 1 / w, i / w and j / w: what setup makes planes of.
  typedef float_t [3:0] plane_values_t;

  // Columns or rows from `first` up to but not including `beyond`.
  typedef struct packed {
    logic signed [17:0] beyond;
    logic signed [17:0] first;
  } span_t;

  typedef struct packed {
    float_t most;
    float_t least;
  } depth_range_t;

  // 4×4 pixels of a primitive, or a token.
  typedef struct packed {
    logic smooths;
    logic [1:0] samples_log2;
    logic [12:0] layer;
    token_e token;
    logic front;
    logic last;
    logic [10:0] row;  // of tiles
    logic [10:0] column;
    logic [15:0] coverage;  // the pixels with any sample; pixel p of quad q is bit 4 q + p
    vector_t anchor;
    logic [31:0] primitive_id;
    logic [MaxSamples-1:0][15:0] samples;  // likewise for each, if there are several
    depth_range_t depth_range;
    plane_t depth;
  } raster_tile_t;

  // A varying of a primitive: base + i rise1 + j rise2.
  typedef struct packed {
    float_t [3:0] flat;
    float_t [3:0] rise2;
    float_t [3:0] rise1;
    float_t [3:0] base;
  } varying_t;

  // How to make one input of one quad, or a token.
  typedef struct packed {
    token_e token;
    logic [3:0] lanes;
    logic front;
    logic evaluates;  // it needs the planes at other places than the beat before it
    logic displaced;  // those places are centroids
    logic [1:0] corner;  // as in weight_planes_t
    logic [5:0] address;  // of its varying
    logic [3:0] components;
    input_source_e source;
  } beat_order_t;

  // What only some sources need.
  typedef struct packed {
    logic [3:0][3:0] eighths;
    logic [12:0] y;
    logic [12:0] x;
    float_t w2;
    float_t w1;
    float_t [3:0] depth;
  } beat_extras_t;

  // Pixels from the anchor to the centre of a column or a row. It is exact.
  function automatic float_t from_anchor(logic [12:0] pixel, subpixels_t anchor);
    return float_from_fixed((int'(pixel) << SubpixelBits) + HalfPixel - int'(anchor), SubpixelBits);
  endfunction

  // The pixels of a quad with any sample.
  function automatic logic [3:0] covered_lanes(logic [31:0] coverage);
    logic [15:0] folded;
    folded = coverage[31:16] | coverage[15:0];
    return folded[15:12] | folded[11:8] | folded[7:4] | folded[3:0];
  endfunction
endpackage
