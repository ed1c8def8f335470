// What the stages of the texture unit pass to each other. A probe is one bilinear fetch for each
// lane of a quad; its texel 4 c + l is corner c of lane l, and corner 2 j + i is column i, row j.
package texture_pkg;
  import rastrum_pkg::*;
  import texture_cache_pkg::*;

  localparam int PositionBits = 24;  // Fraction bits; 1 is the far edge of the texture.
  localparam int PositionOne = 1 << PositionBits;
  localparam int WeightOne = 1 << LodFractionBits;

  typedef logic [3:0][31:0] lane_words_t;

  // By channel, then texel: a UNORM value at the top of the low 24 bits.
  typedef logic [3:0][ProbeTexels-1:0][31:0] channels_t;

  typedef struct packed {
    sample_operation_e operation;
    logic [3:0]  sampler;
    logic [3:0]  lanes;
    token_e      token;
  } request_t;

  typedef struct packed {
    logic [2:0] face;
    logic       linear;
    logic [3:0] level;
    logic [7:0] next_weight;  // Of the next level.
  } lane_level_t;

  typedef struct packed {
    logic              two_probes;
    logic [3:0]        sampler;
    logic [3:0]        lanes;
    token_e            token;
    lane_level_t [3:0] levels;
    lane_words_t       t;
    lane_words_t       s;
  } footprint_t;

  typedef struct packed {
    logic [15:0] probe;
    logic [7:0]  y;
    logic [7:0]  x;
  } weights_t;

  typedef struct packed {
    swizzle_e [3:0] swizzle;
    format_e        format;
    logic           srgb;
    logic           first;
    logic           last;
    logic [3:0]     lanes;
    token_e         token;
  } probe_mode_t;

  // How to turn a probe's texels into a colour.
  typedef struct packed {
    probe_mode_t    mode;
    texel_mask_t    on_border;
    lane_words_t    border;     // As channels.
    weights_t [3:0] weights;
  } blend_t;

  function automatic int clamp_int(int x, int low, int high);
    return (x < low ? low : x) > high ? high : x < low ? low : x;
  endfunction

  function automatic wrap_e effective_wrap(logic unnormalized, wrap_e wrap);
    if (unnormalized && (wrap == WrapRepeat || wrap == WrapMirroredRepeat)) return WrapClampToEdge;
    return wrap;
  endfunction
endpackage
