// Finds the sixteen texels of a probe. Two stages that never stall: scale to the level, and wrap.
// Only the first reads the state.
module texture_address
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_cache_pkg::*;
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
    output probe_t         probe_o,
    output blend_t         blend_o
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

  logic [1:0] valid_q;
  blend_t blend_q1;
  number_e number_q;
  logic [3:0] sampler_q, fetching_q1, linear_q;
  logic [3:0][2:0] faces_q;
  wrap_e wrap_s_q, wrap_t_q;
  logic [3:0][15:0] width_q, height_q;
  lane_words_t x_q, y_q, level_address_q;

  assign valid_o = valid_q[1];

  always_ff @(posedge clk_i) begin
    if (valid_q[0]) begin
      automatic texel_mask_t on_border = '0;
      blend_o <= blend_q1;
      for (int lane = 0; lane < 4; lane++) begin
        automatic neighbours_t columns = wrapped(x_q[lane], width_q[lane], linear_q[lane], wrap_s_q);
        automatic neighbours_t rows = wrapped(y_q[lane], height_q[lane], linear_q[lane], wrap_t_q);
        automatic logic [31:0] slice = level_address_q[lane];
        if (faces_q[lane] != 0) begin
          slice += 32'(faces_q[lane])
              * texture_layout_pkg::slice_bytes(blend_q1.mode.format, width_q[lane], height_q[lane]);
        end
        blend_o.weights[lane].x <= x_q[lane][7:0];
        blend_o.weights[lane].y <= y_q[lane][7:0];
        for (int corner = 0; corner < 4; corner++) begin
          probe_o.x[4*corner+lane] <= 32'(columns.texel[corner%2]);
          probe_o.y[4*corner+lane] <= 16'(rows.texel[corner/2]);
          probe_o.slice[4*corner+lane] <= slice;
          on_border[4*corner+lane] = columns.on_border[corner%2] | rows.on_border[corner/2];
        end
      end
      blend_o.on_border <= {4{fetching_q1}} & on_border;
      probe_o.wanted <= {4{fetching_q1}} & ~on_border;
      probe_o.width <= width_q;
      probe_o.height <= height_q;
      probe_o.token <= blend_q1.mode.token;
      probe_o.claims <= blend_q1.mode.last;
      probe_o.format <= blend_q1.mode.format;
      probe_o.number <= number_q;
      probe_o.is_buffer <= 1'b0;
      probe_o.sampler <= sampler_q;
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
      sampler_q <= index;
      number_q <= state_i.samplers[index].number;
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
        level_address_q[lane] <= state_i.samplers[index].level_address[level];
        blend_q1.weights[lane] <= '{probe: weight, default: '0};
        fetching_q1[lane] <= footprint_i.lanes[lane] && weight != 0 && format != FormatNone;
      end
    end
    valid_q <= rst_ni ? {valid_q[0], valid_i} : '0;
  end
endmodule
