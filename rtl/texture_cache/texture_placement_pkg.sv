// The address of a texel, and the set of its line. docs/units/texture_cache.md explains the set.
package texture_placement_pkg;
  import rastrum_pkg::*;
  import surface_pkg::*;
  import texture_layout_pkg::*;
  import texture_cache_pkg::*;

  // How the texels of one format fall into memory and into lines. Shifts are logarithms.
  typedef struct packed {
    logic        is_buffer;
    logic        halved;        // A decoded block takes two lines.
    logic [3:0]  span_shift;    // Bytes of memory behind a line.
    logic [3:0]  column_shift;  // Texels of a line.
    logic [3:0]  row_shift;
    tile_shape_t tile;
  } line_shape_t;

  typedef struct packed {
    logic [31:0] set_index;
    logic [31:0] address;  // Of the element, plus 8 for the lower half of a halved block.
  } location_t;

  localparam int SetShift = $clog2(CacheSets);
  localparam int PatchShift = SetShift > 2 ? SetShift - 2 : 0;
  localparam logic [63:0] ReversedNibbles = 64'hf7b3_d591_e6a2_c480;

  function automatic line_shape_t line_shape(format_e format, logic is_buffer);
    /*verilator no_inline_task*/
    tile_shape_t tile;
    logic halved;
    logic [3:0] span_shift, count_shift, rows_shift;
    tile = layout_tile(format, is_buffer);
    span_shift = 4'(CacheLineShift) - 4'(growth_shift(format));
    halved = span_shift < 4'(tile.element_shift);
    count_shift = halved ? '0 : span_shift - 4'(tile.element_shift);
    rows_shift = span_shift >= 6 ? 4'(tile.height_shift)
        : count_shift > 4'(tile.width_shift) ? count_shift - 4'(tile.width_shift) : '0;
    return '{
        is_buffer: is_buffer,
        halved: halved,
        span_shift: span_shift,
        column_shift: 4'(tile.block_shift) + count_shift - rows_shift,
        row_shift: halved ? 4'd1 : 4'(tile.block_shift) + rows_shift,
        tile: tile
    };
  endfunction

  // Counts from the highest bit of the set downward, and leaves the lowest two alone.
  function automatic logic [31:0] from_top(logic [7:0] count);
    return 32'({ReversedNibbles[4*count[3:0]+:4], ReversedNibbles[4*count[7:4]+:4]})
        << PatchShift >> 8 << 2;
  endfunction

  function automatic logic [31:0] set_in_grid(logic [31:0] column, logic [31:0] row,
                                              logic [31:0] slice);
    logic [31:0] along, start;
    logic [8:0] across;
    along  = TextureLayout == LayoutLinear ? row : column;
    across = 9'(TextureLayout == LayoutLinear ? column : row);
    start  = slice >> 6 ^ slice >> 11;
    return (along >> 1 << 2 | 32'({across[0], along[0]})) ^ from_top(across[8:1])
        ^ (TextureLayout == LayoutLinear ? along & 2 : 32'(across[0])) ^ start ^ start >> 10;
  endfunction

  function automatic logic [31:0] set_in_order(logic [31:0] line_number);
    logic [31:0] above;
    above = line_number >> SetShift;
    above ^= above >> 4;
    return line_number ^ from_top(8'(above ^ above >> 8));
  endfunction

  // `size` is the level's height and width, in texels.
  function automatic location_t locate(line_shape_t shape, logic [31:0] x, logic [15:0] y,
                                       logic [31:0] slice, logic [1:0][15:0] size);
    /*verilator no_inline_task*/
    logic [31:0] column, row, pitch, address, set_index;
    logic [15:0] shorter;
    column = x >> shape.tile.block_shift;
    row = 32'(y) >> shape.tile.block_shift;
    pitch = 32'(tiles_per_row(shape.tile, size[0])) * LineBytes;
    address = (row >> shape.tile.height_shift) * pitch
        + (column >> shape.tile.width_shift) * LineBytes
        + 32'(6'((row << shape.tile.width_shift | column & ~(-1 << shape.tile.width_shift))
                 << shape.tile.element_shift));
    if (TextureLayout == LayoutMorton && !shape.is_buffer) begin
      shorter = size[0] < size[1] ? size[0] : size[1];
      address = morton_index(16'(column), 16'(row), (shorter - 1) >> shape.tile.block_shift)
          << shape.tile.element_shift;
    end
    address = (slice + address) & -1 << shape.tile.element_shift;
    if (HoldsDecoded && shape.halved) address[3] = y[1];
    set_index = set_in_grid(x >> shape.column_shift, 32'(y) >> shape.row_shift, slice);
    if (TextureLayout == LayoutMorton || shape.is_buffer || LineBeats > 1 && shape.span_shift > 6
        && ((pitch | slice) & ~(-1 << shape.span_shift)) != 0) begin
      set_index = set_in_order(address >> shape.span_shift);
    end
    return '{set_index: set_index & CacheSets - 1, address: address};
  endfunction
endpackage
