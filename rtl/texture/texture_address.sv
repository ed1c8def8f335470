// Finds the texels of a probe, and their weights. Three stages that never stall: scale to the
// level, wrap, and find each texel's slice. Only the first reads the state.
module texture_address
  import rastrum_pkg::*;
  import texel_format_pkg::*;
  import texture_cache_pkg::*;
  import texture_layout_pkg::*;
  import texture_pkg::*;
  import texture_substitute_pkg::*;
  import texture_wrap_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  texture_state_t state_i,
    input  logic           valid_i,
    /* verilator lint_off UNUSEDSIGNAL */
    input  footprint_t     footprint_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  probe_index_t   index_i,
    input  turn_t          turn_i,
    output logic           valid_o,
    output probe_t         probe_o,
    output blend_t         blend_o,
    output counter_t       texels_count_o
);
  // One of two shares that add up to `weight` exactly.
  function automatic logic [15:0] share(logic [15:0] weight, logic [7:0] fraction, logic second);
    logic [15:0] part;
    part = 16'(24'(weight) * 24'(fraction) >> 8);
    return second ? part : weight - part;
  endfunction

  typedef struct packed {
    logic       fetches;
    logic       sizes;
    logic       seamless;
    logic       sliced;
    logic       volume;
    logic       is_buffer;
    logic [1:0] part;
    number_e    number;     // The sampler's own.
    logic [4:0] sampler;
  } kind_t;

  logic [2:0] valid_q;
  /* verilator lint_off UNUSEDSIGNAL */
  kind_t kind_q1, kind_q2;
  /* verilator lint_on UNUSEDSIGNAL */
  blend_t blend_q1, blend_q2;
  wrap_e [2:0] wraps_q;
  logic [TextureLanes-1:0] linear_q, cubic_q;
  logic [TextureLanes-1:0][15:0] width_q1, height_q1, depth_q, width_q2, height_q2;
  probe_words_t x_q, y_q, z_q, address_q1, address_q2, slice_bytes_q;
  neighbours_t [TextureLanes-1:0] columns_q, rows_q;
  wrapped_t [TextureLanes-1:0] slices_q;
  logic [3:0][TextureLanes-1:0] weighing_q;

  assign valid_o = valid_q[2];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) texels_count_o <= '0;
    else if (valid_o) texels_count_o <= texels_count_o + counter_t'($countones(weighing_q));

    if (valid_q[1]) begin
      automatic logic [TextureLanes-1:0] reads, right, below;
      automatic logic [3:0][TextureLanes-1:0] outside, past_corner = '0, wanted;
      blend_o <= blend_q2;
      for (int lane = 0; lane < TextureLanes; lane++) begin
        automatic logic [31:0] slice =
            address_q2[lane] + 32'(slices_q[lane].index) * slice_bytes_q[lane];
        for (int corner = 0; corner < 4; corner++) begin
          probe_o.x[corner*TextureLanes+lane] <= 32'(columns_q[lane][corner%2].index);
          probe_o.y[corner*TextureLanes+lane] <= 16'(rows_q[lane][corner/2].index);
          probe_o.slice[corner*TextureLanes+lane] <= slice;
          outside[corner][lane] = columns_q[lane][corner%2].outside |
              rows_q[lane][corner/2].outside | slices_q[lane].outside;
        end
        reads[lane] = blend_q2.weights[lane].probe != 0;
        right[lane] = blend_q2.weights[lane].x != 0;
        below[lane] = blend_q2.weights[lane].y != 0;
      end
      if (kind_q2.is_buffer) begin
        outside = '0;
        probe_o.x <= {4{blend_q2.operand}};
        probe_o.y <= '0;
      end
      if (kind_q2.seamless && outside != 0) begin
        for (int lane = 0; lane < TextureLanes; lane++) begin
          for (int corner = 0; corner < 4; corner++) begin
            automatic wrapped_t column = columns_q[lane][corner%2], row = rows_q[lane][corner/2];
            automatic texel_place_t place =
                cross_edge(column, row, 3'(slices_q[lane].index), 2'(corner), width_q2[lane] - 1);
            probe_o.x[corner*TextureLanes+lane] <= 32'(place.x);
            probe_o.y[corner*TextureLanes+lane] <= place.y;
            probe_o.slice[corner*TextureLanes+lane] <=
                address_q2[lane] + 32'(place.slice) * slice_bytes_q[lane];
            past_corner[corner][lane] = column.outside && row.outside;
          end
        end
        outside = '0;
      end
      if (kind_q2.fetches) begin
        reads &= ~outside[0];
        for (int lane = 0; lane < TextureLanes; lane++) begin
          if (!reads[lane]) blend_o.weights[lane].probe <= '0;
        end
      end
      if (blend_q2.mode.format == FormatNone) reads = '0;
      wanted = {4{reads}} & ~outside;
      blend_o.on_border <= kind_q2.sizes ? '1 : {4{reads}} & outside;
      blend_o.past_corner <= past_corner;
      weighing_q <= wanted & ~past_corner & {right & below, below, right, reads};
      probe_o.wanted <= wanted;
      probe_o.width <= width_q2;
      probe_o.height <= height_q2;
      probe_o.token <= blend_q2.mode.token;
      probe_o.claims <= blend_q2.mode.turn.ends_quad;
      probe_o.format <= blend_q2.mode.format;
      probe_o.number <= kind_q2.number;
      probe_o.is_buffer <= kind_q2.is_buffer;
      probe_o.sampler <= kind_q2.sampler;
    end

    if (valid_q[0]) begin
      kind_q2 <= kind_q1;
      blend_q2 <= blend_q1;
      width_q2 <= width_q1;
      height_q2 <= height_q1;
      address_q2 <= address_q1;
      slices_q <= '0;
      for (int lane = 0; lane < TextureLanes; lane++) begin
        automatic int x = x_q[lane], y = y_q[lane];
        automatic logic [15:0] weight = blend_q1.weights[lane].probe;
        if (cubic_q[lane]) begin
          automatic logic [7:0] across, down;
          {across, x} = spline_part(x, kind_q1.part[0]);
          {down, y} = spline_part(y, kind_q1.part[1]);
          weight = share(share(weight, across, kind_q1.part[0]), down, kind_q1.part[1]);
        end else if (kind_q1.part != 0 && !kind_q1.volume) weight = '0;
        if (kind_q1.sliced) begin
          automatic neighbours_t slices =
              find_neighbours(z_q[lane], depth_q[lane], linear_q[lane], wraps_q[2]);
          automatic logic second = kind_q1.volume && kind_q1.part[0];
          weight = share(weight, z_q[lane][7:0], second);
          slices_q[lane] <= slices[second];
          slice_bytes_q[lane] <= slice_bytes(blend_q1.mode.format, width_q1[lane], height_q1[lane]);
        end
        columns_q[lane] <= find_neighbours(x, width_q1[lane], linear_q[lane], wraps_q[0]);
        rows_q[lane] <= find_neighbours(y, height_q1[lane], linear_q[lane], wraps_q[1]);
        blend_q2.weights[lane] <= '{probe: weight, y: y[7:0], x: x[7:0]};
      end
    end

    if (valid_i) begin
      /* verilator lint_off UNUSEDSIGNAL */
      automatic request_t request = footprint_i.request;
      /* verilator lint_on UNUSEDSIGNAL */
      automatic logic [3:0] index = request.sampler;
      automatic logic [1:0] first_lane = TextureLanes == 4 ? 0 : turn_i.first_lane;
      automatic format_e format =
          request.loads ? FormatR32g32b32a32 : state_i.samplers[index].format;
      automatic logic srgb = state_i.samplers[index].srgb && !request.loads;
      automatic logic cube = request.target == TextureTargetCube;
      automatic logic volume = request.target == TextureTargetVolume;
      automatic logic is_buffer = request.target == TextureTargetBuffer;
      automatic logic sliced = request.target != TextureTargetFlat && !is_buffer;
      automatic logic seamless = request.projects && state_i.samplers[index].seamless;
      automatic logic texels = request.counts_texels;
      automatic logic marks = seamless || request.fetches;
      automatic wrap_e wrap_s = effective_wrap(state_i.samplers[index].wrap_s, marks, texels);
      automatic wrap_e wrap_t = effective_wrap(state_i.samplers[index].wrap_t, marks, texels);
      automatic wrap_e wrap_r = effective_wrap(
          volume ? state_i.samplers[index].wrap_r : WrapClampToEdge, request.fetches, texels);
      automatic logic [15:0] base_width = state_i.samplers[index].width;
      automatic logic [15:0] base_height = state_i.samplers[index].height;
      automatic logic [15:0] base_depth = state_i.samplers[index].depth;

      kind_q1 <= '{
          fetches: request.fetches,
          sizes: request.sizes,
          seamless: seamless,
          sliced: sliced,
          volume: volume,
          is_buffer: is_buffer,
          part: index_i.part,
          number: request.loads ? NumberUint : state_i.samplers[index].number,
          sampler: request.loads ? 5'(MaxSamplers) : 5'(index)
      };
      wraps_q <= {wrap_r, wrap_t, wrap_s};
      blend_q1.mode <= '{
          swizzle: state_i.samplers[index].swizzle,
          format: format,
          number: request.number,
          srgb: srgb,
          compares: request.compares,
          compare: state_i.samplers[index].compare,
          turn: turn_i,
          lanes: request.lanes,
          token: request.token
      };
      {blend_q1.on_border, blend_q1.past_corner} <= '0;
      if (request.sizes || request.loads) begin
        blend_q1.mode.swizzle <= {SwizzleAlpha, SwizzleBlue, SwizzleGreen, SwizzleRed};
      end

      if (request.sizes) begin
        automatic logic [1:0] asking = first_lane | 2'(index_i.tap);
        automatic logic [31:0] level = footprint_i.operand[asking];
        automatic logic [31:0] levels = 32'(highest_level(state_i.samplers[index].last_level)) + 1;
        blend_q1.mode.format <= FormatNone;
        blend_q1.mode.number <= NumberUint;
        blend_q1.border[0] <= 32'(level_size(base_width, 4'(level)));
        blend_q1.border[1] <= 32'(level_size(base_height, 4'(level)));
        blend_q1.border[2] <= volume ? 32'(level_size(base_depth, 4'(level))) :
            request.target == TextureTargetArray ? 32'(base_depth) : 1;
        blend_q1.border[3] <= levels;
        if (level >= levels) blend_q1.border[2:0] <= '0;
        if (is_buffer) blend_q1.border <= {{3{32'd1}}, state_i.samplers[index].elements};
        if (format == FormatNone) blend_q1.border <= '0;
      end else if (!marks && (has_border(wrap_s) || has_border(wrap_t) || has_border(wrap_r))) begin
        for (int channel = 0; channel < 4; channel++) begin
          blend_q1.border[channel] <= border_channel(
              format, request.number, srgb, state_i.samplers[index].number == NumberUnsignedFloat,
              2'(channel), state_i.samplers[index].border[channel]);
        end
      end

      for (int lane = 0; lane < TextureLanes; lane++) begin
        automatic logic [1:0] source = first_lane + 2'(lane);
        automatic lane_level_t levels = footprint_i.levels[source];
        automatic logic [3:0] level =
            4'(levels.level) + 4'(index_i.level && levels.next_weight != 0);
        automatic logic [15:0] width = level_size(base_width, level);
        automatic logic [15:0] height = cube ? width : level_size(base_height, level);
        automatic logic linear = levels.filter != 8'(FilterNearest);
        automatic int s = footprint_i.position[0][source], t = footprint_i.position[1][source];
        automatic logic [15:0] weight = 16'(ProbeWeightOne);
        automatic logic reads = request.lanes[source] &&
            (request.sizes ? index_i.tap == 4'(lane) : 8'(index_i.tap) < levels.taps);
        if (request.anisotropic) begin
          // The taps are the centres of equal steps.
          automatic int half_steps = 32'({index_i.tap, 1'b1}) - 32'(levels.taps[4:0]);
          automatic logic [3:0] last = 4'(levels.taps) - 1'b1;
          s += half_steps * footprint_i.half_step[0][source];
          t += half_steps * footprint_i.half_step[1][source];
          if (cube) {s, t} = {clamp_int(s, 0, FaceEnd), clamp_int(t, 0, FaceEnd)};
          weight = 16'(index_i.tap != 0 ? TapWeights[last]
                                        : ProbeWeightOne - 32'(last) * TapWeights[last]);
        end
        weight = share(weight, levels.next_weight, index_i.level);
        blend_q1.weights[lane] <= '{probe: reads ? weight : '0, default: '0};

        x_q[lane] <= (s + 32'(signed'(request.offset[0]))) << 8;
        y_q[lane] <= (t + 32'(signed'(request.offset[1]))) << 8;
        if (request.filters) begin
          x_q[lane] <= scale_position(s, width, request.offset[0], texels, linear, wrap_s);
          y_q[lane] <= scale_position(t, height, request.offset[1], texels, linear, wrap_t);
        end
        if (sliced) begin
          automatic logic [15:0] depth = cube ? 6 : level_size(base_depth, volume ? level : 0);
          automatic int r = footprint_i.position[2][source];
          depth_q[lane] <= depth;
          z_q[lane] <= (r + 32'(signed'(request.offset[2]))) << 8;
          if (volume && request.filters) begin
            z_q[lane] <= scale_position(r, depth, request.offset[2], texels, linear, wrap_r);
          end
        end
        {width_q1[lane], height_q1[lane]} <= is_buffer ? {16'd1, 16'd1} : {width, height};
        {linear_q[lane], cubic_q[lane]} <= {linear, levels.filter == 8'(FilterCubic)};
        address_q1[lane] <= request.loads ? state_i.blocks[index].address
                                          : state_i.samplers[index].level_address[level];
        blend_q1.operand[lane] <= footprint_i.operand[source];
        if (request.compares && request.number == NumberUnorm) begin
          blend_q1.operand[lane] <=
              to_channel(footprint_i.operand[source], fixed_precision(format, srgb, 0));
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
