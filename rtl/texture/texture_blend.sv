// From the elements of a probe to its bilinear blend. Two stages that never stall: unpack and find
// the weights; then put in the border, compare, and multiply.
module texture_blend
  import rastrum_pkg::*;
  import float_pkg::*;
  import texel_format_pkg::*;
  import texture_pkg::*;
  import texture_substitute_pkg::*;
(
    input  logic                                clk_i,
    input  logic                                rst_ni,
    input  logic                                valid_i,
    input  blend_t                              blend_i,
    input  element_t     [4*TextureLanes-1:0]   elements_i,
    output logic                                valid_o,
    output probe_mode_t                         mode_o,
    output probe_words_t                        weight_o,
    // By channel. A UNORM channel's blend, before the probe's weight; or else the first texel.
    output probe_words_t [3:0]                  value_o,
    // Unless UNORM: whether the texels differ, and the weighted sum of each row.
    output logic         [3:0][TextureLanes-1:0] mixed_o,
    output probe_words_t [3:0][1:0]             rows_o
);
  typedef logic [16:0] corner_weight_t;

  // A channel takes the low 24 bits of its word, and a weight the low 17.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic [39:0] weighted(logic [31:0] texel, logic [31:0] weight);
    return 40'(texel[23:0]) * 40'(weight[16:0]);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic float_t float_row(float_t left, float_t left_weight, float_t right,
                                       float_t right_weight);
    /*verilator no_inline_task*/
    float_t first, second;
    first  = float_multiply(left_weight == 0 ? 0 : left, left_weight);
    second = float_multiply(right_weight == 0 ? 0 : right, right_weight);
    return float_add(first, second);
  endfunction

  logic unpacked;
  /* verilator lint_off UNUSEDSIGNAL */  // The fractions end in the first stage.
  blend_t blend_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [3:0][4*TextureLanes-1:0][31:0] channels;
  probe_words_t [3:0] weights_q;  // By corner: 65536ths, or floats times the probe's weight.
  logic [31:0] one_q;

  texel_unpack #(4 * TextureLanes) u_unpack (
      .clk_i, .rst_ni, .valid_i, .elements_i,
      .format_i(blend_i.mode.format), .number_i(blend_i.mode.number), .srgb_i(blend_i.mode.srgb),
      .valid_o(unpacked), .channels_o(channels)
  );

  always_ff @(posedge clk_i) begin
    if (unpacked) begin
      automatic logic fixed = blend_q.mode.number == NumberUnorm;
      automatic logic bordered = blend_q.on_border != 0;
      mode_o <= blend_q.mode;
      for (int lane = 0; lane < TextureLanes; lane++) begin
        weight_o[lane] <= 32'(blend_q.weights[lane].probe);
        for (int channel = 0; channel < 4; channel++) begin
          automatic logic [31:0] a = channels[channel][lane];
          automatic logic [31:0] b = channels[channel][TextureLanes+lane];
          automatic logic [31:0] c = channels[channel][2*TextureLanes+lane];
          automatic logic [31:0] d = channels[channel][3*TextureLanes+lane];
          if (bordered) begin
            if (blend_q.on_border[0][lane]) a = blend_q.border[channel];
            if (blend_q.on_border[1][lane]) b = blend_q.border[channel];
            if (blend_q.on_border[2][lane]) c = blend_q.border[channel];
            if (blend_q.on_border[3][lane]) d = blend_q.border[channel];
          end
          if (channel == 0 && blend_q.mode.compares) begin
            a = compare_texel(blend_q.mode.compare, fixed, one_q, blend_q.operand[lane], a);
            b = compare_texel(blend_q.mode.compare, fixed, one_q, blend_q.operand[lane], b);
            c = compare_texel(blend_q.mode.compare, fixed, one_q, blend_q.operand[lane], c);
            d = compare_texel(blend_q.mode.compare, fixed, one_q, blend_q.operand[lane], d);
          end
          if (fixed) begin
            value_o[channel][lane] <= 32'((
                weighted(a, weights_q[0][lane]) + weighted(b, weights_q[1][lane]) +
                weighted(c, weights_q[2][lane]) + weighted(d, weights_q[3][lane])) >> 16);
          end else begin
            value_o[channel][lane] <= a;
            mixed_o[channel][lane] <= (a ^ b | a ^ c | a ^ d) != 0;
            rows_o[channel][0][lane] <= float_row(a, weights_q[0][lane], b, weights_q[1][lane]);
            rows_o[channel][1][lane] <= float_row(c, weights_q[2][lane], d, weights_q[3][lane]);
          end
        end
      end
    end
    valid_o <= rst_ni && unpacked;

    if (valid_i) begin
      automatic logic fixed = blend_i.mode.number == NumberUnorm;
      blend_q <= blend_i;
      if (blend_i.mode.compares) begin
        one_q <= fixed ? 32'hff_ffff & ~(32'hff_ffff >> fixed_precision(
            blend_i.mode.format, blend_i.mode.srgb, 0)) : FloatOne;
      end
      for (int lane = 0; lane < TextureLanes; lane++) begin
        automatic corner_weight_t right = 17'(blend_i.weights[lane].x) << 8;
        automatic corner_weight_t below = 17'(blend_i.weights[lane].y) << 8;
        automatic corner_weight_t both =
            17'(blend_i.weights[lane].x) * 17'(blend_i.weights[lane].y);
        automatic corner_weight_t spare = 0, third = 0;
        automatic corner_weight_t plain[4];
        plain[0] = 17'h1_0000 - right - below + both;
        plain[1] = right - both;
        plain[2] = below - both;
        plain[3] = both;
        // Past a cube's corner lies the mean of the other three texels.
        if (blend_i.past_corner != 0) begin
          for (int i = 0; i < 4; i++) if (blend_i.past_corner[i][lane]) spare = plain[i];
          third = 17'(32'(spare) * 32'h5556 >> 16);
          for (int i = 0; i < 4; i++) begin
            if (blend_i.past_corner[i][lane]) plain[i] = 0;
            else plain[i] += blend_i.past_corner[3-i][lane] ? spare - third - third : third;
          end
        end
        for (int i = 0; i < 4; i++) weights_q[i][lane] <= 32'(plain[i]);
        if (!fixed) begin
          for (int i = 0; i < 4; i++) begin
            weights_q[i][lane] <=
                float_from_magnitude(1'b0, 32'(plain[i]) * 32'(blend_i.weights[lane].probe), 31);
          end
        end
      end
    end
  end
endmodule
