// How large a pixel is on the texture. Four stages that never stall: a cube's quotient rule, steps
// in texels, their length, and its logarithm. It serves lane 0 alone unless the request is
// per_lane. A NaN counts as the largest step.
module texture_lod
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */  // The uniform blocks.
    input  texture_state_t       state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                 valid_i,
    input  request_t             request_i,
    /* verilator lint_off UNUSEDSIGNAL */  // Only s and t.
    input  lane_words_t    [3:0] point_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  gradients_t           gradients_i,
    output lane_words_t          length_o,  // log2 Pmax, in 256ths.
    output lane_words_t          ratio_o,   // log2 (Pmax / Pmin), if anisotropic and minified.
    output lane_words_t    [1:0] span_o     // The major axis, with 20 fraction bits; 1 at most.
);
  // In 256ths: m + m (1 - m) (0.4229 - 0.1592 m) for a fraction m.
  function automatic int fixed_log2(float_t x);
    /*verilator no_inline_task*/
    int m, arc, height;
    m = x >> 11 & 'hfff;
    arc = m * ('h1000 - m) >> 12;
    height = 1732 - (m * 652 >> 12);
    return (((x >> 11) + (arc * height >> 12) + 8) >> 4) - 127 * FractionOne;
  endfunction

  function automatic float_t squared_texels(float_t step, float_t scale);
    /*verilator no_inline_task*/
    float_t texels;
    texels = float_multiply(step, scale);
    return float_multiply(texels, texels);
  endfunction

  logic [2:0] valid_q;
  /* verilator lint_off UNUSEDSIGNAL */
  request_t request_q1, request_q2, request_q3;
  /* verilator lint_on UNUSEDSIGNAL */
  gradients_t steps_q1;
  float_t [2:0] scale_q;  // Texels in a unit.
  lane_words_t [1:0][1:0] steps_q2, steps_q3, squares_q;
  lane_words_t [2:0] texels_q;
  lane_words_t [1:0] lengths_q;  // Squared, along x and y; or else the longest step, first.

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      automatic int bits =
          20 - (request_q3.counts_texels ? $clog2(MaxSurfaceSize) : 32'(request_q3.projects));
      for (int lane = 0; lane < 4; lane++) begin
        if (lane == 0 || request_q3.per_lane) begin
          if (request_q3.anisotropic) begin
            automatic logic down = lengths_q[1][lane] > lengths_q[0][lane];
            automatic int major = fixed_log2(lengths_q[down][lane]);
            automatic int minor = fixed_log2(lengths_q[!down][lane]);
            length_o[lane] <= major >>> 1;
            ratio_o[lane]  <= major > 1 ? (major - minor) >>> 1 : 0;
            for (int axis = 0; axis < 2; axis++) begin
              span_o[axis][lane] <=
                  clamp_int(float_to_fixed(steps_q3[down][axis][lane], bits), -(1 << 20), 1 << 20);
            end
          end else length_o[lane] <= fixed_log2(lengths_q[0][lane]);
        end
      end
    end

    if (valid_q[1]) begin
      request_q3 <= request_q2;
      if (request_q2.anisotropic) steps_q3 <= steps_q2;
      for (int lane = 0; lane < 4; lane++) begin
        if (lane == 0 || request_q2.per_lane) begin
          if (request_q2.anisotropic) begin
            lengths_q[0][lane] <= float_add(squares_q[0][0][lane], squares_q[0][1][lane]);
            lengths_q[1][lane] <= float_add(squares_q[1][0][lane], squares_q[1][1][lane]);
          end else begin
            lengths_q[0][lane] <= larger(
                larger(texels_q[0][lane], texels_q[1][lane]),
                request_q2.target == TextureTargetVolume ? texels_q[2][lane] : '0);
          end
        end
      end
    end

    if (valid_q[0]) begin
      request_q2 <= request_q1;
      for (int lane = 0; lane < 4; lane++) begin
        if (lane == 0 || request_q1.per_lane) begin
          if (request_q1.anisotropic) begin
            for (int direction = 0; direction < 2; direction++) begin
              for (int axis = 0; axis < 2; axis++) begin
                steps_q2[direction][axis][lane] <= steps_q1[direction][axis][lane];
                squares_q[direction][axis][lane] <=
                    squared_texels(steps_q1[direction][axis][lane], scale_q[axis]);
              end
            end
          end else begin
            for (int axis = 0; axis < 3; axis++) begin
              if (axis < 2 || request_q1.target == TextureTargetVolume) begin
                texels_q[axis][lane] <= float_multiply(
                    larger(float_absolute(steps_q1[0][axis][lane]),
                           float_absolute(steps_q1[1][axis][lane])), scale_q[axis]);
              end
            end
          end
        end
      end
    end

    if (valid_i) begin
      automatic logic [3:0] index = request_i.sampler;
      request_q1 <= request_i;
      steps_q1   <= gradients_i;
      // A cube's face is two units wide.
      scale_q[0] <=
          float_from_magnitude(1'b0, 32'(state_i.samplers[index].width), 32'(request_i.projects));
      scale_q[1] <= float_from_uint(32'(state_i.samplers[index].height));
      if (request_i.target == TextureTargetVolume) begin
        scale_q[2] <= float_from_uint(32'(state_i.samplers[index].depth));
      end
      if (request_i.counts_texels) scale_q <= {3{FloatOne}};
      if (request_i.projects) begin
        scale_q[1] <= float_from_magnitude(1'b0, 32'(state_i.samplers[index].width), 1);
        for (int direction = 0; direction < 2; direction++) begin
          for (int axis = 0; axis < 2; axis++) begin
            for (int lane = 0; lane < 4; lane++) begin
              steps_q1[direction][axis][lane] <= float_multiply_add(
                  float_negate(point_i[axis][lane]), gradients_i[direction][2][lane],
                  gradients_i[direction][axis][lane]);
            end
          end
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
