// Blends the texels of each probe, and sums a quad's probes by weight. Three stages that never
// stall: along the rows; between the rows and into the sum; swizzle and convert to float.
// Each blend truncates, so equal texels give exactly themselves.
module texture_filter
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
  import texture_format_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              valid_i,
    input  probe_mode_t       mode_i,
    input  weights_t    [3:0] weights_i,
    input  channels_t         channels_i,
    output logic              valid_o,
    output texel_quad_t       quad_o
);
  // A channel takes the low 24 bits of its word, and a weight the low 9 of its field.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [31:0] blend(logic [31:0] from, logic [31:0] to, logic [7:0] fraction);
    return ({from[23:0], 8'b0} + (32'(to[23:0]) - 32'(from[23:0])) * 32'(fraction)) >> 8;
  endfunction

  function automatic logic [31:0] weighted(logic [31:0] value, logic [15:0] weight);
    return 32'(value[23:0]) * 32'(weight[8:0]);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // value / 2^24 / (1 - 2^-precision), correctly rounded. Eight terms of the geometric series fall
  // short by less than any quotient's distance from a tie.
  function automatic float_t normalize(logic [23:0] value, logic [4:0] precision);
    /*verilator no_inline_task*/
    logic [ 4:0] zeros;
    logic [63:0] digits;
    if (value == 0) return 0;
    zeros  = leading_zeros(32'(value));
    digits = {32'(value) << zeros, 32'b0} >> 1;
    digits += digits >> precision;
    digits += digits >> {precision, 1'b0};
    if (!precision[4]) digits += digits >> {precision[3:0], 2'b0};
    return float_pack(1'b0, 134 - 32'(zeros) + 32'(digits[63]),
                      32'(digits >> 31 >> digits[63]) | 1);
  endfunction

  logic blended_q, added_q;
  /* verilator lint_off UNUSEDSIGNAL */  // `first` ends in the second stage.
  probe_mode_t mode_q1, mode_q2;
  /* verilator lint_on UNUSEDSIGNAL */
  weights_t [3:0] weights_q;
  lane_words_t [3:0] upper_q, lower_q, sums_q;

  always_ff @(posedge clk_i) begin
    if (added_q && mode_q2.last) begin
      quad_o.token <= mode_q2.token;
      for (int component = 0; component < 4; component++) begin
        automatic swizzle_e swizzle = mode_q2.swizzle[component];
        automatic logic [1:0] channel = 2'(swizzle);
        automatic logic [4:0] precision = channel_precision(mode_q2.format, mode_q2.srgb, channel);
        for (int lane = 0; lane < 4; lane++) begin
          automatic float_t value = swizzle == SwizzleOne ? FloatOne : '0;
          if (swizzle <= SwizzleAlpha) value = normalize(sums_q[channel][lane][31:8], precision);
          quad_o.value[component][lane] <= mode_q2.lanes[lane] ? value : '0;
        end
      end
    end
    valid_o <= rst_ni && added_q && mode_q2.last;

    if (blended_q) begin
      mode_q2 <= mode_q1;
      for (int channel = 0; channel < 4; channel++) begin
        for (int lane = 0; lane < 4; lane++) begin
          sums_q[channel][lane] <= (mode_q1.first ? '0 : sums_q[channel][lane]) + weighted(
              blend(upper_q[channel][lane], lower_q[channel][lane], weights_q[lane].y),
              weights_q[lane].probe);
        end
      end
    end
    added_q <= rst_ni && blended_q;

    if (valid_i) begin
      mode_q1   <= mode_i;
      weights_q <= weights_i;
      for (int channel = 0; channel < 4; channel++) begin
        for (int lane = 0; lane < 4; lane++) begin
          upper_q[channel][lane] <=
              blend(channels_i[channel][lane], channels_i[channel][4+lane], weights_i[lane].x);
          lower_q[channel][lane] <=
              blend(channels_i[channel][8+lane], channels_i[channel][12+lane], weights_i[lane].x);
        end
      end
    end
    blended_q <= rst_ni && valid_i;
  end
endmodule
