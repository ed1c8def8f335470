// What a pixel cache and its client, and the cache's parts, pass to each other.
package pixel_cache_pkg;
  import rastrum_pkg::*;
  import surface_pkg::*;

  typedef logic [25:0] line_number_t;  // An address without its offset in the line.
  typedef logic [3:0][31:0] quad_words_t;
  typedef quad_words_t [3:0] quad_elements_t;  // By word of the element, then by pixel.

  // What a quad wants of a line. One that neither reads nor writes only keeps its place in order.
  typedef struct packed {
    token_e token;
    logic reads;
    logic writes;
    logic [3:0] pixels;
    logic [5:0] extra_cycles;  // By which its update, and the next access, come later.
    logic [2:0] element_shift;
    logic [5:0] offset;  // Of the first pixel, in bytes.
  } quad_access_t;

  typedef struct packed {
    quad_access_t quad;
    logic [11:0] tile_y;
    logic [11:0] tile_x;  // Mixed with the plane's address.
    line_number_t line;
  } cache_access_t;

  // What a quad changes. `value` is zero outside `bits`. Bits past the element are ignored.
  typedef struct packed {
    quad_elements_t bits;
    quad_elements_t value;
  } quad_update_t;

  typedef struct packed {
    counter_t hits;
    counter_t misses;
    counter_t cleared_fills;
    counter_t half_writes;
    counter_t read_bytes;
    counter_t write_bytes;
    counter_t expand_bytes;
  } cache_counts_t;

  typedef enum logic [1:0] {
    LineCleared,  // Memory holds nothing of it.
    LineHalf,     // It is encoded in its first 32 bytes.
    LinePlain
  } line_state_e;

  typedef logic [$clog2(CacheRegions)-1:0] region_t;
  typedef logic [$clog2(LineStates)-1:0] state_index_t;

  // What a cached line is.
  typedef struct packed {
    logic expands;  // It only passes through, on its way to being plain.
    logic tracked;  // It lies in `region`.
    logic packs;    // It is written back as half a line if it fits.
    logic whole;    // It has been filled.
    region_t region;
    line_number_t line;
  } tenant_t;

  // An access that has been looked up, or a step of an expansion.
  typedef struct packed {
    quad_access_t quad;
    logic misses;
    logic evicts;  // A line that may be dirty, and so is on the list of evictions.
    logic flushes;
    line_state_e source;
    logic [11:0] slot;
    tenant_t tenant;  // If `whole`, the job fills it from `source`.
  } cache_job_t;

  typedef enum logic [2:0] {
    DepartureClean,    // A listed eviction that had nothing to write.
    DepartureEvicted,
    DepartureFlushed,
    DepartureFence,    // The end of a barrier's flush.
    DepartureDrained   // The end of a command's.
  } departure_e;

  // The low bits of the address and the position are zero, and no target has blocks.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic cache_access_t access_of(target_t target, logic [15:0] plane, logic [12:0] x,
                                              logic [12:0] y, logic [3:0] pixels, logic reads,
                                              logic writes);
    tile_shape_t shape;
    logic [31:0] offset;
    line_number_t first;
    shape = tile_shape(target.format);
    offset = offset_bytes(shape, 16'({x[12:1], 1'b0}), 16'({y[12:1], 1'b0}),
                          16'(target.tiles_per_row));
    first = target.address[31:6] + 26'(plane) * target.plane_bytes[31:6];
    return '{
        quad: '{
            token: TokenData,
            reads: reads && pixels != 0,
            writes: writes && pixels != 0,
            pixels: pixels,
            extra_cycles: '0,
            element_shift: shape.element_shift,
            offset: offset[5:0]
        },
        tile_y: 12'(y >> shape.height_shift),
        tile_x: 12'(x >> shape.width_shift) ^
            12'(first ^ first >> 4 ^ first >> 8 ^ first >> 12 ^ first >> 16),
        line: first + offset[31:6]
    };
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic cache_access_t token_access(token_e token);
    token_access = '0;
    token_access.quad.token = token;
  endfunction

  function automatic counter_t moved_bytes(logic half);
    return counter_t'(LineBytes) >> half;
  endfunction
endpackage
