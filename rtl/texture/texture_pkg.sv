// What the stages of the sampler pass to each other. A probe is one bilinear fetch for each of
// TextureLanes lanes; its texel TextureLanes c + l is corner c of lane l, and corner 2 j + i is
// column i, row j.
package texture_pkg;
  import rastrum_pkg::*;

  localparam int PositionBits = 24;  // Fraction bits; 1 is the far edge of the texture.
  localparam int PositionOne = 1 << PositionBits;
  // Short of 1, so that a nearest fetch on the edge of a face does not wrap.
  localparam int FaceEnd = PositionOne - 2;
  localparam int FractionOne = 1 << LodFractionBits;  // Of a level, or of a texel.
  localparam int ProbeWeightOne = 1 << 15;  // The sum of a lane's probes.
  localparam int MaxTaps = 16;

  typedef logic [3:0][31:0] lane_words_t;
  typedef logic [TextureLanes-1:0][31:0] probe_words_t;
  typedef logic [1:0][2:0][3:0][31:0] gradients_t;  // By screen direction, axis and lane.

  // A quad without its coordinates, and what its sampler makes of it. A token or an operand is
  // none of `filters`, `fetches` and `sizes`.
  typedef struct packed {
    logic              filters;
    logic              fetches;
    logic              loads;          // A fetch from a uniform block, as from a buffer.
    logic              sizes;
    logic              projects;       // Onto a cube.
    logic              counts_texels;
    logic              compares;
    logic              has_steps;      // The level of detail depends on gradients.
    logic              per_lane;       // And they differ between the lanes.
    logic              anisotropic;
    texture_target_e   target;
    number_e           number;         // As the channels unpack.
    sample_operation_e operation;
    logic [2:0][3:0]   offset;
    logic [3:0]        sampler;
    logic [3:0]        lanes;
    token_e            token;
  } request_t;

  typedef struct packed {
    logic [7:0] taps;         // None if the lane reads nothing.
    logic [7:0] filter;       // A filter_e.
    logic [7:0] level;
    logic [7:0] next_weight;  // Of the next level.
  } lane_level_t;

  // Which of a quad's probes. The parts are a volume's two slices, or a cubic filter's patches.
  typedef struct packed {
    logic [3:0] tap;
    logic       level;
    logic [1:0] part;
  } probe_index_t;

  typedef struct packed {
    probe_index_t      last_probe;
    request_t          request;
    lane_words_t [1:0] half_step;  // Half of the way from one tap to the next.
    lane_words_t       operand;    // The reference, a buffer's index, or the level of a `size`.
    lane_words_t [2:0] position;   // A face, a layer, and all three of a fetch, are whole numbers.
    lane_level_t [3:0] levels;
  } footprint_t;

  // A probe's place among those of its quad.
  typedef struct packed {
    logic [1:0] first_lane;
    logic       starts_lanes;
    logic       ends_lanes;
    logic       ends_quad;
  } turn_t;

  typedef struct packed {
    logic [15:0] probe;
    logic [7:0]  y;
    logic [7:0]  x;
  } weights_t;

  typedef struct packed {
    swizzle_e [3:0] swizzle;
    format_e        format;
    number_e        number;
    logic           srgb;
    logic           compares;
    compare_e       compare;
    turn_t          turn;
    logic [3:0]     lanes;
    token_e         token;
  } probe_mode_t;

  // How to turn a probe's texels into a colour.
  typedef struct packed {
    probe_mode_t                  mode;
    logic [3:0][TextureLanes-1:0] past_corner;  // Of a seamless cube, where there is no texel.
    logic [3:0][TextureLanes-1:0] on_border;
    lane_words_t                  border;       // As channels.
    probe_words_t                 operand;      // The reference as a channel, or a buffer's index.
    weights_t [TextureLanes-1:0]  weights;
  } blend_t;

  // Of each of so many taps but the first, which takes the rest.
  localparam int TapWeights[MaxTaps] = '{
      32768, 16384, 10922, 8192, 6553, 5461, 4681, 4096,
      3640, 3276, 2978, 2730, 2520, 2340, 2184, 2048
  };

  function automatic int clamp_int(int x, int low, int high);
    return (x < low ? low : x) > high ? high : x < low ? low : x;
  endfunction

  function automatic logic is_integer(number_e number);
    return number == NumberUint || number == NumberSint;
  endfunction

  function automatic logic repeats(wrap_e wrap);
    return wrap == WrapRepeat || wrap == WrapMirroredRepeat;
  endfunction

  // Of two magnitudes. A NaN counts as the largest.
  function automatic logic [31:0] larger(logic [31:0] a, logic [31:0] b);
    return a > b ? a : b;
  endfunction

  // What becomes of a sampler's min_filter or mag_filter.
  function automatic filter_e effective_filter(filter_e asked, number_e number,
                                               texture_target_e target);
    if (is_integer(number)) return FilterNearest;
    if (asked != FilterCubic) return asked;
    return target == TextureTargetCube || target == TextureTargetVolume ? FilterLinear : asked;
  endfunction

  function automatic logic [3:0] highest_level(logic [3:0] last_level);
    return last_level < 4'(MaxLevels) ? last_level : 4'(MaxLevels - 1);
  endfunction
endpackage
