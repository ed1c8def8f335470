// Blends a quad in floats, one pixel a cycle, in three stages that never stall: decode and weigh,
// multiply and add, then encode. The inputs hold until done_o, and the codes follow in the next cycle.
module float_blender
  import rastrum_pkg::*;
  import float_pkg::*;
  import pixel_cache_pkg::*;
  import color_format_pkg::*;
  import rop_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           start_i,
    /* verilator lint_off UNUSEDSIGNAL */  // The blender masks and places the codes.
    input  merge_t         merge_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  quad_elements_t stored_i,
    output logic           done_o,
    output quad_color_t    codes_o
);
  logic [2:0] cycle_q;  // Since the start; zero when idle.
  float_t [3:0] source_q, target_q, source_weight_q, target_weight_q, result_q;

  assign done_o = cycle_q == 3'(FloatBlendExtraCycles);

  // Each of the four operands is {colour, alpha}.
  function automatic float_t weight(blend_factor_e factor, logic [1:0][31:0] source,
                                    logic [1:0][31:0] target, logic [1:0][31:0] constant,
                                    logic [1:0][31:0] second, logic is_alpha);
    /*verilator no_inline_task*/
    float_t operand, inverse;
    case (factor & ~5'd1)
      BlendFactorSourceColor: operand = source[1];
      BlendFactorSourceAlpha: operand = source[0];
      BlendFactorTargetColor: operand = target[1];
      BlendFactorTargetAlpha, BlendFactorSourceAlphaSaturate: operand = target[0];
      BlendFactorConstantColor: operand = constant[1];
      BlendFactorConstantAlpha: operand = constant[0];
      BlendFactorSecondColor: operand = second[1];
      BlendFactorSecondAlpha: operand = second[0];
      default: operand = 0;
    endcase
    inverse = float_subtract(FloatOne, operand);
    if (factor != BlendFactorSourceAlphaSaturate) return factor[0] ? inverse : operand;
    return is_alpha ? FloatOne : float_minimum(source[0], inverse);
  endfunction

  // A factor of zero hides even an infinity or a NaN.
  function automatic float_t blended(blend_equation_t equation, float_t source,
                                     float_t source_weight, float_t target, float_t target_weight);
    /*verilator no_inline_task*/
    float_t source_term, target_term;
    if (equation.op >= BlendOpMinimum) begin
      return float_extreme(source, target, equation.op != BlendOpMinimum);
    end
    source_term = equation.source == BlendFactorZero ? 0 : float_multiply(source, source_weight);
    target_term = equation.target == BlendFactorZero ? 0 : float_multiply(target, target_weight);
    source_term[31] ^= equation.op == BlendOpReverseSubtract;
    target_term[31] ^= equation.op == BlendOpSubtract;
    return float_add(source_term, target_term);
  endfunction

  function automatic blend_equation_t equation_of(logic [1:0] channel);
    return channel == 3 ? merge_i.blend.alpha_equation : merge_i.blend.color_equation;
  endfunction

  function automatic float_t stored_channel(logic [1:0] channel, logic [1:0] pixel);
    texel_format_pkg::texel_field_t field;
    field = merge_i.target.fields[channel];
    if (channel == 3 && merge_i.blend.opaque) return FloatOne;
    if (field.width == 0) return 0;
    return decode_channel(merge_i.target.number, field, merge_i.target.srgb[channel],
                          stored_i[field.start[6:5]][pixel]);
  endfunction

  task automatic weigh(logic [1:0] pixel);
    float_t target_alpha;
    target_alpha = stored_channel(3, pixel);
    for (int c = 0; c < 4; c++) begin
      /* verilator lint_off UNUSEDSIGNAL */  // The next stage has the operation.
      blend_equation_t equation;
      /* verilator lint_on UNUSEDSIGNAL */
      logic [1:0][31:0] source, target, constant, second;
      equation = equation_of(2'(c));
      source = {merge_i.color[c][pixel], merge_i.color[3][pixel]};
      second = {merge_i.second[c][pixel], merge_i.second[3][pixel]};
      constant = {merge_i.blend.constant[c], merge_i.blend.constant[3]};
      target = {c == 3 ? target_alpha : stored_channel(2'(c), pixel), target_alpha};
      source_q[c] <= source[1];
      target_q[c] <= target[1];
      source_weight_q[c] <= weight(equation.source, source, target, constant, second, c == 3);
      target_weight_q[c] <= weight(equation.target, source, target, constant, second, c == 3);
    end
  endtask

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      cycle_q <= 0;
    end else if (start_i || cycle_q != 0) begin
      OneQuadAtATime_A : assert (!start_i || cycle_q == 0);
      if (cycle_q >= 2) begin
        for (int c = 0; c < 4; c++) begin
          codes_o[c][2'(cycle_q-3'd2)] <= encode_channel(
              merge_i.target.number, merge_i.target.fields[c].width, merge_i.target.srgb[c], result_q[c]);
        end
      end
      for (int c = 0; c < 4; c++) begin
        result_q[c] <= blended(equation_of(2'(c)), source_q[c], source_weight_q[c], target_q[c],
                               target_weight_q[c]);
      end
      if (cycle_q < 4) weigh(cycle_q[1:0]);
      cycle_q <= done_o ? 0 : cycle_q + 1'b1;
    end
  end
endmodule
