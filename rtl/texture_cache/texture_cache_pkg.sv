// The interface of the texture cache, and what its stages pass to each other.
package texture_cache_pkg;
  import rastrum_pkg::*;

  // Texel TextureLanes × c + l of a probe is corner c of lane l.
  localparam int ProbeTexels = 4 * TextureLanes;
  // From elements_claim_o to elements_valid_o.
  localparam int TextureElementCycles = TextureDataCycles + TexelDecompressCycles;
  // The most that can be between probe_valid_i and elements_valid_o.
  localparam int CacheProbesInFlight =
      TextureProbeDepth + TexturePassDepth + TextureCacheFifoDepth + TextureElementCycles + 1;

  typedef logic [ProbeTexels-1:0] texel_mask_t;

  // A token wants no texel.
  typedef struct packed {
    token_e                        token;
    logic                          claims;     // Waits for room behind the cache.
    format_e                       format;
    number_e                       number;
    logic                          is_buffer;  // One linear row, whatever the layout; y is 0.
    logic [4:0]                    sampler;    // MaxSamplers for a uniform block.
    texel_mask_t                   wanted;
    logic [TextureLanes-1:0][15:0] width;      // Of the level, in texels.
    logic [TextureLanes-1:0][15:0] height;
    logic [ProbeTexels-1:0][15:0]  y;
    logic [ProbeTexels-1:0][31:0]  x;
    logic [ProbeTexels-1:0][31:0]  slice;      // Its address.
  } probe_t;

  localparam logic HoldsDecoded = TextureCacheLines == LineContentsDecoded;
  localparam int CacheLineShift = $clog2(TextureCacheLineBytes);
  localparam int LineBeats = TextureCacheLineBytes / LineBytes;
  localparam int CacheSets = TextureCacheSizeBytes / TextureCacheLineBytes / TextureCacheWays;
  localparam int CacheBanks = CacheSets < TextureCacheBanks ? CacheSets : TextureCacheBanks;
  localparam int BankSets = CacheSets / CacheBanks;
  localparam int BankLines = BankSets * TextureCacheWays;
  localparam int SlotBits = BankLines > 1 ? $clog2(BankLines) : 1;

  typedef logic [CacheBanks-1:0] bank_mask_t;
  typedef logic [LineWords-1:0][31:0] beat_t;

  function automatic logic [2:0] element_shift_of(format_e format);
    /* verilator lint_off UNUSEDSIGNAL */
    surface_pkg::tile_shape_t tile;
    /* verilator lint_on UNUSEDSIGNAL */
    tile = surface_pkg::tile_shape(format);
    return tile.element_shift;
  endfunction

  // The logarithm of how much larger a format is in the cache than in memory.
  function automatic logic [1:0] growth_shift(format_e format);
    if (!HoldsDecoded || !surface_pkg::is_compressed(format)) return 0;
    return format == FormatBc6h || element_shift_of(format) == 3 ? 3 : 2;
  endfunction

  typedef struct packed {
    token_e     token;
    format_e    format;
    logic [4:0] sampler;
  } origin_t;

  // The half of a probe that goes to the tags. A line goes by the address of its first byte.
  typedef struct packed {
    origin_t                      origin;
    number_e                      number;
    texel_mask_t [CacheBanks-1:0] in_bank;  // Texels that are not wanted are in none.
    logic [ProbeTexels-1:0][15:0] sets;     // Within the bank.
    logic [ProbeTexels-1:0][31:0] lines;
  } probe_lines_t;

  typedef struct packed {
    logic [3:0] in_block;  // 4 y + x.
    logic [3:0] bank;
    logic [7:0] offset;    // Of the element in its line, in bytes.
  } place_t;

  // The half that waits for the data.
  typedef struct packed {
    logic                     claims;
    format_e                  format;
    number_e                  number;
    place_t [ProbeTexels-1:0] places;
  } probe_places_t;

  // An entry of the latency FIFO: fill 64 bytes of a line in one bank, or read a line in some.
  typedef struct packed {
    logic                                fills;
    logic [1:0]                          beat;
    logic [5:3]                          source;  // Of a decoded beat, in the line of memory.
    logic                                ends_probe;
    bank_mask_t                          banks;
    logic [CacheBanks-1:0][SlotBits-1:0] slots;
    texel_mask_t                         served;
  } step_t;

  // One cycle's look-ups.
  typedef struct packed {
    origin_t                     origin;
    bank_mask_t                  missing;
    step_t                       read;
    logic [CacheBanks-1:0][31:0] lines;
  } pass_t;
endpackage
