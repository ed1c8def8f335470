// What the parts of the ROP pass to each other.
package rop_pkg;
  import rastrum_pkg::*;
  import surface_pkg::*;

  typedef logic [25:0] line_number_t;  // An address without its offset in the line.
  typedef logic [3:0][31:0] quad_words_t;

  // What a quad wants of a line. One that neither reads nor writes only keeps its place in order.
  typedef struct packed {
    token_e token;
    logic reads;
    logic writes;
    logic [3:0] pixels;
    logic [1:0] element_shift;
    logic [5:0] offset;  // Of the first pixel, in bytes.
  } quad_access_t;

  typedef struct packed {
    quad_access_t quad;
    logic [10:0] tile_y;
    logic [10:0] tile_x;
    line_number_t line;
  } cache_access_t;

  // An access that has been looked up.
  typedef struct packed {
    quad_access_t quad;
    logic misses;
    logic fills;
    logic evicts;  // A line that may be dirty, and so is being tracked.
    logic [11:0] slot;
    line_number_t line;
  } cache_job_t;

  // What a quad changes. `value` is zero outside `bits`.
  typedef struct packed {
    quad_words_t bits;
    quad_words_t value;
  } quad_update_t;

  typedef enum logic [1:0] {
    DepartureClean,    // A tracked eviction that had nothing to write.
    DepartureEvicted,
    DepartureFlushed,
    DepartureFence     // The end of a flush.
  } departure_e;

  // A draw's state for the depth test, which also starts the access to the colour target.
  typedef struct packed {
    target_t color;
    logic color_reads;
    logic color_writes;
    logic [23:0] write_mask;
    compare_e compare;
    stencil_face_t [1:0] faces;  // Back, then front.
  } depth_setup_t;

  typedef struct packed {
    logic front;
    logic [12:0] y;
    logic [12:0] x;
    logic [31:0] primitive_id;
    quad_words_t depth;
  } depth_quad_t;

  // Each channel is fixed point if the draw blends, and else already the target's code.
  typedef struct packed {
    logic [12:0] y;
    logic [12:0] x;
    logic [31:0] primitive_id;
    logic [3:0][3:0][15:0] color;  // By pixel, then channel.
  } color_quad_t;

  function automatic logic passes(compare_e compare, logic [31:0] incoming, logic [31:0] stored);
    return (compare & {incoming > stored, incoming == stored, incoming < stored}) != 0;
  endfunction

  // The low bits of the address and the position are zero, and no target is compressed.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic cache_access_t access_of(target_t target, logic [12:0] x, logic [12:0] y,
                                              logic [3:0] pixels, logic reads, logic writes);
    /*verilator no_inline_task*/
    tile_shape_t shape;
    logic [31:0] offset;
    shape = tile_shape(target.format);
    offset = offset_bytes(shape, 16'({x[12:1], 1'b0}), 16'({y[12:1], 1'b0}),
                          16'(target.tiles_per_row));
    return '{
        quad: '{
            token: TokenData,
            reads: reads && pixels != 0,
            writes: writes && pixels != 0,
            pixels: pixels,
            element_shift: shape.element_shift[1:0],
            offset: offset[5:0]
        },
        tile_y: 11'(y >> shape.height_shift),
        tile_x: 11'(x >> shape.width_shift),
        line: target.address[31:6] + offset[31:6]
    };
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic cache_access_t token_access(token_e token);
    token_access = '0;
    token_access.quad.token = token;
  endfunction
endpackage
