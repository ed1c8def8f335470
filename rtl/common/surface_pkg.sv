// The tiled layout; the twin of model/arch/surface.hpp. An element is a texel, or a 4×4 block of a
// compressed format. One tile fills one line and holds its elements row by row; a surface holds
// its tiles row by row.
package surface_pkg;
  import rastrum_pkg::*;

  // Tiles are 8×8, 8×4, 4×4, 4×2 and 2×2 elements, for elements of 1, 2, 4, 8 and 16 bytes.
  // All four fields are base-2 logarithms.
  typedef struct packed {
    logic [2:0] element_shift;
    logic [2:0] width_shift;
    logic [2:0] height_shift;
    logic [2:0] block_shift;    // From texels to elements.
  } tile_shape_t;

  function automatic logic is_compressed(format_e format);
    return format >= FormatBc1Rgb;
  endfunction

  function automatic tile_shape_t tile_shape(format_e format);
    case (format)
      FormatR8: return {3'd0, 3'd3, 3'd3, 3'd0};
      FormatR8g8, FormatB5g6r5, FormatB5g5r5a1, FormatB4g4r4a4, FormatZ16, FormatR16:
      return {3'd1, 3'd3, 3'd2, 3'd0};
      FormatR16g16b16a16, FormatR32g32: return {3'd3, 3'd2, 3'd1, 3'd0};
      FormatR32g32b32a32: return {3'd4, 3'd1, 3'd1, 3'd0};
      FormatBc1Rgb, FormatBc1Rgba, FormatBc4, FormatEtc1, FormatEtc2Rgba1, FormatEacR11:
      return {3'd3, 3'd2, 3'd1, 3'd2};
      FormatBc2, FormatBc3, FormatBc5, FormatBc6h, FormatBc7, FormatEtc2Rgba, FormatEacRg11:
      return {3'd4, 3'd1, 3'd1, 3'd2};
      default: return {3'd2, 3'd2, 3'd2, 3'd0};
    endcase
  endfunction

  // Each function needs only some fields of the shape.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [15:0] tiles_per_row(tile_shape_t shape, logic [15:0] width_texels);
    return ((width_texels - 16'd1) >> 3'(shape.block_shift + shape.width_shift)) + 16'd1;
  endfunction

  function automatic logic [15:0] tile_rows(tile_shape_t shape, logic [15:0] height_texels);
    return ((height_texels - 16'd1) >> 3'(shape.block_shift + shape.height_shift)) + 16'd1;
  endfunction

  // Of the element in column `x` and row `y`, from the start of its tile.
  function automatic logic [5:0] offset_in_tile(tile_shape_t shape, logic [2:0] x, logic [2:0] y);
    return (6'(y) << shape.width_shift | 6'(x) & ~(6'h3f << shape.width_shift))
        << shape.element_shift;
  endfunction

  // Of the element in column `x` and row `y`, from the start of the surface.
  function automatic logic [31:0] offset_bytes(tile_shape_t shape, logic [15:0] x, logic [15:0] y,
                                               logic [15:0] row_tiles);
    return {
      26'(16'(y >> shape.height_shift)) * 26'(row_tiles) + 26'(16'(x >> shape.width_shift)),
      offset_in_tile(shape, x[2:0], y[2:0])
    };
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */
endpackage
