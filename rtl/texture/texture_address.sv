// Finds the sixteen texels of a probe. Three stages that never stall: scale to the level, wrap, and
// tile. Only the first reads the state.
module texture_address
  import rastrum_pkg::*;
  import float_pkg::*;
  import surface_pkg::*;
  import texture_pkg::*;
  import texture_format_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  texture_state_t state_i,
    input  logic           valid_i,
    input  footprint_t     footprint_i,
    input  logic           second_i,     // The probe of the next level.
    output logic           valid_o,
    output probe_lines_t   lines_o,
    output probe_texels_t  texels_o
);
  // The two texels along one axis. They are the same one if the second has no weight.
  typedef struct packed {
    logic [1:0]       on_border;
    logic [1:0][14:0] texel;
  } neighbours_t;

  function automatic logic [15:0] level_size(logic [15:0] size, logic [3:0] level);
    return size >> level | 16'(size >> level == 0);
  endfunction

  // In 256ths of a texel, from the first texel's centre if the filter is linear.
  function automatic int scaled(int position, logic [15:0] size, logic unnormalized, logic linear,
                                wrap_e wrap);
    /*verilator no_inline_task*/
    int half, place;
    logic [15:0] scale;
    half = linear ? WeightOne / 2 : 0;
    // A nearest fetch looks one step ahead, so that k / size finds texel k however it was rounded.
    position += 32'(!linear);
    scale = unnormalized ? 16'(MaxSurfaceSize) : size;
    place = 32'((48'(position) * 48'(scale) + (48'(half) << 8)) >> 16);
    if (wrap == WrapClamp) place = clamp_int(place, 0, 32'(size) * WeightOne);
    return linear ? place - half : place & -WeightOne;
  endfunction

  function automatic neighbours_t wrapped(int place, logic [15:0] size, logic linear, wrap_e wrap);
    /*verilator no_inline_task*/
    int first, second, last;
    logic has_border;
    first = place >>> 8;
    second = first + 32'(place[7:0] != 0);
    last = 32'(size) - 1;
    if (wrap == WrapRepeat) begin
      return {
        2'b0,
        15'(second > last ? 0 : second < 0 ? last : second),
        15'(first > last ? 0 : first < 0 ? last : first)
      };
    end
    has_border = wrap == WrapClampToBorder || wrap == WrapClamp && linear;
    return {
      has_border && unsigned'(second) > unsigned'(last),
      has_border && unsigned'(first) > unsigned'(last),
      15'(clamp_int(second, 0, last)),
      15'(clamp_int(first, 0, last))
    };
  endfunction

  // What a texel's column or its row adds to its address. Tiles are summed; the rest is xored.
  // The four tiles of any 2×2 patch lie in different banks. Within a bank, a patch's column counts
  // from the set's lowest bit and its row from the highest, so that any rectangle spreads evenly.
  typedef struct packed {
    logic [31:0] tiles;
    logic [15:0] set_bits;
    place_t      place;
  } part_t;

  function automatic part_t column_part(tile_shape_t shape, logic [14:0] x);
    /*verilator no_inline_task*/
    logic [14:0] tile;
    tile = x >> shape.block_shift >> shape.width_shift;
    return {
      32'(tile),
      {tile[14:1], 1'b0, tile[0]},
      {2'b0, x[1:0], 6'b0, offset_in_tile(shape, 3'(x >> shape.block_shift), '0)}
    };
  endfunction

  function automatic part_t row_part(tile_shape_t shape, logic [14:0] y, logic [15:0] row_tiles);
    /*verilator no_inline_task*/
    logic [14:0] tile;
    logic [ 7:0] reversed;
    tile = y >> shape.block_shift >> shape.height_shift;
    reversed = {tile[4:1], tile[8:5]};
    reversed = (reversed & 8'h33) << 2 | (reversed >> 2) & 8'h33;
    reversed = (reversed & 8'h55) << 1 | (reversed >> 1) & 8'h55;
    return {
      32'(tile) * 32'(row_tiles),
      {14'(32'(reversed) * BankSets >> 8), tile[0], 1'b0},
      {y[1:0], 8'b0, offset_in_tile(shape, '0, 3'(y >> shape.block_shift))}
    };
  endfunction

  logic [2:0] valid_q;
  blend_t blend_q1, blend_q2;
  logic [3:0] fetching_q1, fetching_q2, linear_q;
  logic [3:0][2:0] faces_q;
  wrap_e wrap_s_q, wrap_t_q;
  logic [3:0][15:0] width_q, height_q, row_tiles_q;
  lane_words_t x_q, y_q, level_line_q, surface_line_q;
  neighbours_t [3:0] columns_q, rows_q;

  assign valid_o = valid_q[2];

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic tile_shape_t shape = tile_shape(blend_q2.mode.format);
      automatic texel_mask_t on_border = '0, fetches, odd_bank = '0, high_bank = '0;
      for (int lane = 0; lane < 4; lane++) begin
        automatic logic [31:0] surface = surface_line_q[lane];
        automatic logic [15:0] start = 16'(surface ^ surface >> 5 ^ surface >> 10 ^ surface >> 15);
        automatic part_t left = column_part(shape, columns_q[lane].texel[0]);
        automatic part_t right = column_part(shape, columns_q[lane].texel[1]);
        for (int j = 0; j < 2; j++) begin
          automatic part_t row = row_part(shape, rows_q[lane].texel[j], row_tiles_q[lane]);
          for (int i = 0; i < 2; i++) begin
            automatic part_t column = i == 0 ? left : right;
            automatic logic [15:0] set =
                (column.set_bits ^ row.set_bits ^ start) & 16'(CacheSets - 1);
            lines_o.lines[8*j+4*i+lane] <= 32'(26'(surface + column.tiles + row.tiles));
            lines_o.sets[8*j+4*i+lane] <= set >> $clog2(CacheBanks);
            texels_o.places[8*j+4*i+lane] <= column.place ^ row.place ^ {6'b0, set[1:0], 8'b0};
            {high_bank[8*j+4*i+lane], odd_bank[8*j+4*i+lane]} = set[1:0];
            on_border[8*j+4*i+lane] = columns_q[lane].on_border[i] | rows_q[lane].on_border[j];
          end
        end
      end
      fetches = {4{fetching_q2}} & ~on_border;
      lines_o.in_bank <=
          {4{fetches}} & {high_bank, high_bank, ~high_bank, ~high_bank} & {2{odd_bank, ~odd_bank}};
      lines_o.barrier <= blend_q2.mode.token == TokenBarrier;
      texels_o.blend <= blend_q2;
      texels_o.blend.on_border <= {4{fetching_q2}} & on_border;
    end

    if (valid_q[0]) begin
      automatic tile_shape_t shape = tile_shape(blend_q1.mode.format);
      blend_q2 <= blend_q1;
      fetching_q2 <= fetching_q1;
      for (int lane = 0; lane < 4; lane++) begin
        automatic logic [15:0] row_tiles = tiles_per_row(shape, width_q[lane]);
        columns_q[lane] <= wrapped(x_q[lane], width_q[lane], linear_q[lane], wrap_s_q);
        rows_q[lane] <= wrapped(y_q[lane], height_q[lane], linear_q[lane], wrap_t_q);
        blend_q2.weights[lane].x <= x_q[lane][7:0];
        blend_q2.weights[lane].y <= y_q[lane][7:0];
        row_tiles_q[lane] <= row_tiles;
        surface_line_q[lane] <= level_line_q[lane]
            + 32'(faces_q[lane]) * 32'(row_tiles) * 32'(tile_rows(shape, height_q[lane]));
      end
    end

    if (valid_i) begin
      automatic logic [3:0] index = footprint_i.sampler;
      automatic format_e format = state_i.samplers[index].format;
      automatic logic srgb = state_i.samplers[index].srgb;
      automatic logic unnormalized = state_i.samplers[index].unnormalized;
      automatic logic counts_texels = unnormalized && !(state_i.samplers[index].target == TextureTargetCube);
      automatic wrap_e wrap_s = effective_wrap(unnormalized, state_i.samplers[index].wrap_s);
      automatic wrap_e wrap_t = effective_wrap(unnormalized, state_i.samplers[index].wrap_t);
      {wrap_s_q, wrap_t_q} <= {wrap_s, wrap_t};
      blend_q1.mode <= '{
          swizzle: state_i.samplers[index].swizzle,
          format: format,
          srgb: srgb,
          first: !second_i,
          last: second_i || !footprint_i.two_probes,
          lanes: footprint_i.lanes,
          token: footprint_i.token
      };
      blend_q1.on_border <= '0;
      if (wrap_s inside {WrapClampToBorder, WrapClamp} ||
          wrap_t inside {WrapClampToBorder, WrapClamp}) begin
        for (int channel = 0; channel < 4; channel++) begin
          automatic int bits = 32'(channel_precision(format, srgb, 2'(channel)));
          blend_q1.border[channel] <=
              32'(float_to_unorm(state_i.samplers[index].border[channel], bits)) << 24 - bits;
        end
      end
      for (int lane = 0; lane < 4; lane++) begin
        automatic lane_level_t levels = footprint_i.levels[lane];
        automatic logic [15:0] weight =
            second_i ? 16'(levels.next_weight) : 16'(WeightOne) - 16'(levels.next_weight);
        automatic logic [3:0] level = levels.level + 4'(second_i && weight != 0);
        automatic logic [15:0] width = level_size(state_i.samplers[index].width, level);
        automatic logic [15:0] height = level_size(state_i.samplers[index].height, level);
        x_q[lane] <= scaled(footprint_i.s[lane], width, counts_texels, levels.linear, wrap_s);
        y_q[lane] <= scaled(footprint_i.t[lane], height, counts_texels, levels.linear, wrap_t);
        {width_q[lane], height_q[lane]} <= {width, height};
        {faces_q[lane], linear_q[lane]} <= {levels.face, levels.linear};
        level_line_q[lane] <= state_i.samplers[index].level_address[level] / LineBytes;
        blend_q1.weights[lane] <= '{probe: weight, default: '0};
        fetching_q1[lane] <= footprint_i.lanes[lane] && weight != 0 && format != FormatNone;
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
