// What the stages of the texture unit pass to each other. A probe is one bilinear fetch for each
// lane of a quad; its texel 4 c + l is corner c of lane l, and corner 2 j + i is column i, row j.
package texture_pkg;
  import rastrum_pkg::*;

  localparam int PositionBits = 24;  // Fraction bits; 1 is the far edge of the texture.
  localparam int PositionOne = 1 << PositionBits;
  localparam int WeightOne = 1 << LodFractionBits;
  localparam int ProbeTexels = 16;

  localparam int CacheSets = TextureCacheSizeBytes / LineBytes / TextureCacheWays;
  localparam int CacheBanks = CacheSets < TextureBanks ? CacheSets : TextureBanks;
  localparam int BankSets = CacheSets / CacheBanks;
  localparam int BankLines = BankSets * TextureCacheWays;
  localparam int SlotBits = BankLines > 1 ? $clog2(BankLines) : 1;

  typedef logic [3:0][31:0] lane_words_t;
  typedef logic [ProbeTexels-1:0] texel_mask_t;
  typedef logic [TextureBanks-1:0] bank_mask_t;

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

  // The half of a probe that goes to the tags.
  typedef struct packed {
    logic                           barrier;
    texel_mask_t [TextureBanks-1:0] in_bank;  // Texels that need no line are in none.
    logic [ProbeTexels-1:0][15:0]   sets;     // Within the bank.
    logic [ProbeTexels-1:0][31:0]   lines;
  } probe_lines_t;

  typedef struct packed {
    logic [3:0] in_block;  // 4 y + x.
    logic [3:0] bank;
    logic [7:0] offset;    // Of the element in its line, in bytes.
  } place_t;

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

  // The half of a probe that waits for the data.
  typedef struct packed {
    blend_t                   blend;
    place_t [ProbeTexels-1:0] places;
  } probe_texels_t;

  // An entry of the latency FIFO: fill one bank, or read some.
  typedef struct packed {
    logic                                  fills;
    logic                                  ends_probe;
    bank_mask_t                            banks;
    logic [TextureBanks-1:0][SlotBits-1:0] slots;
    texel_mask_t                           served;
  } step_t;

  // One cycle's look-ups.
  typedef struct packed {
    bank_mask_t                    missing;
    step_t                         read;
    logic [TextureBanks-1:0][31:0] lines;
  } pass_t;

  function automatic int clamp_int(int x, int low, int high);
    return (x < low ? low : x) > high ? high : x < low ? low : x;
  endfunction

  function automatic wrap_e effective_wrap(logic unnormalized, wrap_e wrap);
    if (unnormalized && (wrap == WrapRepeat || wrap == WrapMirroredRepeat)) return WrapClampToEdge;
    return wrap;
  endfunction
endpackage
