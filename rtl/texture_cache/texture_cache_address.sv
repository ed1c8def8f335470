// Finds the line and the set of each wanted texel of a probe, in one stage that never stalls.
// docs/units/texture_cache.md explains the choice of set.
module texture_cache_address
  import rastrum_pkg::*;
  import surface_pkg::*;
  import texture_layout_pkg::*;
  import texture_cache_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          valid_i,
    input  probe_t        probe_i,
    output logic          valid_o,
    output probe_lines_t  lines_o,
    output probe_places_t places_o
);
  localparam int SetShift = $clog2(CacheSets);
  localparam int PatchShift = SetShift > 2 ? SetShift - 2 : 0;
  localparam logic [63:0] ReversedNibbles = 64'hf7b3_d591_e6a2_c480;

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

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic tile_shape_t tile = layout_tile(probe_i.format, probe_i.is_buffer);
      automatic logic [2:0] element_shift = tile.element_shift, block_shift = tile.block_shift;
      automatic logic [2:0] width_shift = tile.width_shift, height_shift = tile.height_shift;
      automatic logic is_morton = TextureLayout == LayoutMorton && !probe_i.is_buffer;
      automatic logic in_order = is_morton || probe_i.is_buffer;
      automatic logic [1:0] growth = growth_shift(probe_i.format);
      automatic logic is_wide = probe_i.format == FormatBc6h;
      // The memory behind one line, and the texels in it. A decoded block may take two lines.
      automatic logic [3:0] span_shift = 4'(CacheLineShift) - 4'(growth);
      automatic logic halved = HoldsDecoded && span_shift < 4'(element_shift);
      automatic logic [3:0] count_shift = halved ? '0 : span_shift - 4'(element_shift);
      automatic logic [3:0] rows_shift = span_shift >= 6 ? 4'(height_shift)
          : count_shift > 4'(width_shift) ? count_shift - 4'(width_shift) : '0;
      automatic logic [3:0] column_shift = 4'(block_shift) + count_shift - rows_shift;
      automatic logic [3:0] row_shift = halved ? 1 : 4'(block_shift) + rows_shift;
      automatic logic [CacheBanks*ProbeTexels-1:0] in_bank = '0;

      for (int lane = 0; lane < TextureLanes; lane++) begin
        automatic logic [15:0] width = probe_i.width[lane], height = probe_i.height[lane];
        automatic logic [15:0] last = ((width < height ? width : height) - 1) >> block_shift;
        automatic logic [31:0] pitch = 32'(tiles_per_row(tile, width)) * LineBytes;
        for (int corner = 0; corner < 4; corner++) begin
          if (probe_i.wanted[corner*TextureLanes+lane]) begin
            automatic logic [31:0] x = probe_i.x[corner*TextureLanes+lane];
            automatic logic [31:0] y = 32'(probe_i.y[corner*TextureLanes+lane]);
            automatic logic [31:0] slice = probe_i.slice[corner*TextureLanes+lane];
            automatic logic [31:0] column = x >> block_shift, row = y >> block_shift;
            automatic logic straddles = span_shift > 6 && ((pitch | slice) & ~(-1 << span_shift)) != 0;
            automatic logic [31:0] address, set;
            automatic logic [7:0] offset;
            if (is_morton) address = morton_index(16'(column), 16'(row), last) << element_shift;
            else begin
              address = (row >> height_shift) * pitch + (column >> width_shift) * LineBytes
                  + 32'(6'((row << width_shift | column & ~(-1 << width_shift)) << element_shift));
            end
            address = (slice + address) & -1 << element_shift;
            offset  = 8'(address << growth);
            if (growth != 0) offset |= 8'({y[1:0], x[1:0]}) << (is_wide ? 3 : 2);
            if (halved) address[3] = y[1];
            if (in_order || straddles) set = set_in_order(address >> span_shift);
            else set = set_in_grid(x >> column_shift, y >> row_shift, slice);
            set &= CacheSets - 1;
            lines_o.lines[corner*TextureLanes+lane] <= address & -1 << span_shift;
            lines_o.sets[corner*TextureLanes+lane] <= 16'(set / CacheBanks);
            places_o.places[corner*TextureLanes+lane] <= {
              y[1:0], x[1:0], 4'(set % CacheBanks), offset & 8'(TextureCacheLineBytes - 1)
            };
            in_bank |= $bits(in_bank)'(1) << set % CacheBanks * ProbeTexels
                + corner * TextureLanes + lane;
          end
        end
      end
      lines_o.in_bank <= in_bank;
      lines_o.origin <= {probe_i.token, probe_i.format, probe_i.sampler};
      lines_o.number <= probe_i.number;
      places_o.claims <= probe_i.claims;
      places_o.format <= probe_i.format;
      places_o.number <= probe_i.number;
    end
    valid_o <= rst_ni && valid_i;
  end
endmodule
