// Where the elements of a slice lie; the twin of model/arch/texture_layout.hpp.
package texture_layout_pkg;
  import rastrum_pkg::*;
  import surface_pkg::*;

  // The linear layout is the tiled one, with tiles that are one element high.
  function automatic tile_shape_t layout_tile(format_e format, logic is_buffer);
    layout_tile = tile_shape(format);
    if (is_buffer || TextureLayout == LayoutLinear) begin
      layout_tile.width_shift  = 3'd6 - layout_tile.element_shift;
      layout_tile.height_shift = '0;
    end
  endfunction

  // Sets every bit below the highest.
  function automatic logic [15:0] smear_bits(logic [15:0] value);
    value |= value >> 1;
    value |= value >> 2;
    value |= value >> 4;
    return value | value >> 8;
  endfunction

  // Moves bit n to bit 2n.
  function automatic logic [31:0] spread_bits(logic [15:0] value);
    spread_bits = (32'(value) | 32'(value) << 8) & 32'h00ff_00ff;
    spread_bits = (spread_bits | spread_bits << 4) & 32'h0f0f_0f0f;
    spread_bits = (spread_bits | spread_bits << 2) & 32'h3333_3333;
    spread_bits = (spread_bits | spread_bits << 1) & 32'h5555_5555;
  endfunction

  // In elements. `last` is the last element along the shorter side.
  function automatic logic [31:0] morton_index(logic [15:0] x, logic [15:0] y, logic [15:0] last);
    logic [15:0] inner;
    inner = smear_bits(last);
    return 32'(16'((x | y) & ~inner)) * (32'(inner) + 1) | spread_bits(x & inner)
        | spread_bits(y & inner) << 1;
  endfunction

  function automatic logic [31:0] slice_bytes(format_e format, logic [15:0] width_texels,
                                              logic [15:0] height_texels);
    /*verilator no_inline_task*/
    tile_shape_t tile;
    logic [31:0] bytes;
    tile = layout_tile(format, 1'b0);
    if (TextureLayout != LayoutMorton) begin
      return 32'(tiles_per_row(tile, width_texels)) * 32'(tile_rows(tile, height_texels))
          * LineBytes;
    end
    bytes = (32'(smear_bits((width_texels - 1) >> tile.block_shift)) + 1)
        * (32'(smear_bits((height_texels - 1) >> tile.block_shift)) + 1) << tile.element_shift;
    return bytes < LineBytes ? LineBytes : bytes;
  endfunction
endpackage
