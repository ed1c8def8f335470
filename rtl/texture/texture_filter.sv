// Sums each lane's probes by weight, and assembles the quad. Two stages that never stall: add; then
// swizzle and convert to float.
// A UNORM sum has 8 more bits than a channel and starts at a half, which outweighs all that its
// terms lose. Other channels give their texels' bits while those are all the same, which is also
// how integers pass. So equal texels give exactly themselves.
module texture_filter
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::*;
  import texture_pkg::*;
(
    input  logic                                 clk_i,
    input  logic                                 rst_ni,
    input  logic                                 valid_i,
    input  probe_mode_t                          mode_i,
    input  probe_words_t                         weight_i,
    input  probe_words_t [3:0]                   value_i,
    input  logic         [3:0][TextureLanes-1:0] mixed_i,
    input  probe_words_t [3:0][1:0]              rows_i,
    output logic                                 valid_o,
    output texel_quad_t                          quad_o
);
  // value / 2^24 / (1 - 2^-precision), correctly rounded. Eight terms of the geometric series fall
  // short by less than any quotient's distance from a tie.
  function automatic float_t normalize(logic [23:0] value, logic [4:0] precision);
    /*verilator no_inline_task*/
    logic [ 4:0] zeros;
    logic [63:0] digits;
    if (value == 0) return 0;
    zeros  = leading_zeros_inline(32'(value));
    digits = {32'(value) << zeros, 32'b0} >> 1;
    digits += digits >> precision;
    digits += digits >> {precision, 1'b0};
    if (!precision[4]) digits += digits >> {precision[3:0], 2'b0};
    // There is never a tie, and the leading one carries into the exponent.
    return ((133 - 32'(zeros) + 32'(digits[63])) << 23)
        + (32'(digits >> 38 >> digits[63]) + 1 >> 1);
  endfunction

  logic added_q;
  /* verilator lint_off UNUSEDSIGNAL */  // Some of it ends in earlier stages.
  probe_mode_t mode_q;
  /* verilator lint_on UNUSEDSIGNAL */
  probe_words_t [3:0] sums_q, latest_q;
  logic [3:0][TextureLanes-1:0] mixed_q;
  logic [TextureLanes-1:0] started_q;

  always_ff @(posedge clk_i) begin
    if (added_q && mode_q.turn.ends_lanes) begin
      automatic logic fixed = mode_q.number == NumberUnorm;
      quad_o.token <= mode_q.token;
      for (int component = 0; component < 4; component++) begin
        automatic swizzle_e swizzle = mode_q.swizzle[component];
        automatic logic [1:0] channel = 2'(swizzle);
        automatic logic [4:0] precision = fixed_precision(mode_q.format, mode_q.srgb, channel);
        automatic logic [31:0] constant =
            swizzle != SwizzleOne ? '0 : is_integer(mode_q.number) ? 1 : FloatOne;
        for (int own = 0; own < TextureLanes; own++) begin
          automatic logic [31:0] value = constant;
          if (swizzle <= SwizzleAlpha) begin
            value = mixed_q[channel][own] ? sums_q[channel][own] : latest_q[channel][own];
            if (fixed) value = normalize(sums_q[channel][own][31:8], precision);
          end
          for (int lane = own; lane < 4; lane += TextureLanes) begin
            if (!mode_q.lanes[lane]) quad_o.value[component][lane] <= '0;
            else if (TextureLanes == 4 || mode_q.turn.first_lane == 2'(lane - own)) begin
              quad_o.value[component][lane] <= value;
            end
          end
        end
      end
    end
    valid_o <= rst_ni && added_q && mode_q.turn.ends_quad;

    if (valid_i) begin
      automatic logic first = mode_i.turn.starts_lanes;
      mode_q <= mode_i;
      if (mode_i.number == NumberUnorm) begin
        for (int channel = 0; channel < 4; channel++) begin
          for (int lane = 0; lane < TextureLanes; lane++) begin
            sums_q[channel][lane] <= (first ? FractionOne / 2 : sums_q[channel][lane])
                + 32'(40'(value_i[channel][lane][23:0]) * 40'(weight_i[lane][15:0]) >> 7);
          end
        end
      end else begin
        for (int lane = 0; lane < TextureLanes; lane++) begin
          automatic logic started = started_q[lane] && !first;
          automatic logic weighs = weight_i[lane] != 0;
          started_q[lane] <= started || weighs;
          for (int channel = 0; channel < 4; channel++) begin
            if (weighs) begin
              automatic logic differs =
                  mixed_q[channel][lane] || latest_q[channel][lane] != value_i[channel][lane];
              mixed_q[channel][lane] <= mixed_i[channel][lane] || started && differs;
              latest_q[channel][lane] <= value_i[channel][lane];
              sums_q[channel][lane] <= float_add(
                  started ? sums_q[channel][lane] : '0,
                  float_add(rows_i[channel][0][lane], rows_i[channel][1][lane]));
            end else if (first) begin
              mixed_q[channel][lane]  <= 1'b0;
              latest_q[channel][lane] <= '0;
            end
          end
        end
      end
    end
    added_q <= rst_ni && valid_i;
  end
endmodule
