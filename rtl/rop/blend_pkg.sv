// The colour formats of a target, and the arithmetic of blending one channel.
package blend_pkg;
  import rastrum_pkg::*;

  // From 0 to 1 inclusive, with BlendFractionBits of fraction.
  typedef logic [15:0] unit_t;
  localparam unit_t BlendOne = 16'(1 << BlendFractionBits);
  localparam int SumFractionBits = 22;
  typedef logic [SumFractionBits:0] sum_t;

  // Indexed by red, green, blue and alpha. A channel that is not stored has no bits.
  typedef struct packed {
    logic [3:0][3:0] bits;
    logic [3:0][4:0] shift;
  } channel_layout_t;

  typedef struct packed {
    logic blends;
    logic opaque;
    blend_equation_t alpha_equation;
    blend_equation_t color_equation;
    channel_layout_t layout;
    logic [31:0] write_mask;
    unit_t [3:0] constant;
  } blend_setup_t;

  typedef struct packed {
    unit_t color;
    unit_t alpha;
  } operand_t;

  function automatic channel_layout_t channel_layout(format_e format);
    case (format)
      FormatR8: return {16'h0008, 5'd0, 5'd0, 5'd0, 5'd0};
      FormatR8g8: return {16'h0088, 5'd0, 5'd0, 5'd8, 5'd0};
      FormatR8g8b8a8: return {16'h8888, 5'd24, 5'd16, 5'd8, 5'd0};
      FormatB8g8r8a8: return {16'h8888, 5'd24, 5'd0, 5'd8, 5'd16};
      FormatB5g6r5: return {16'h0565, 5'd0, 5'd0, 5'd5, 5'd11};
      FormatB5g5r5a1: return {16'h1555, 5'd15, 5'd0, 5'd5, 5'd10};
      FormatB4g4r4a4: return {16'h4444, 5'd12, 5'd0, 5'd4, 5'd8};
      default: return '0;
    endcase
  endfunction

  function automatic logic uses_target(blend_equation_t equation);
    return equation.op >= BlendOpMinimum || equation.target != BlendFactorZero ||
        equation.source == BlendFactorSourceAlphaSaturate ||
        equation.source inside {[BlendFactorTargetColor : BlendFactorInverseTargetAlpha]};
  endfunction

  // The fraction that a UNORM code stands for is its own bits, repeated.
  function automatic unit_t widened(logic [7:0] code, logic [3:0] bits);
    /*verilator no_inline_task*/
    logic [15:0] repeated;
    case (bits)
      8: repeated = {2{code}};
      6: repeated = {{2{code[5:0]}}, code[5:2]};
      5: repeated = {{3{code[4:0]}}, code[4]};
      4: repeated = {4{code[3:0]}};
      1: repeated = {16{code[0]}};
      default: repeated = 0;
    endcase
    return 16'((17'(repeated) + 17'd1) >> 1);
  endfunction

  function automatic unit_t weight(blend_factor_e factor, operand_t source, operand_t target,
                                   operand_t constant, logic is_alpha);
    unit_t operand;
    // Each factor is followed by its inverse; that of zero is one.
    case (factor & ~4'd1)
      BlendFactorSourceColor: operand = source.color;
      BlendFactorSourceAlpha: operand = source.alpha;
      BlendFactorTargetColor: operand = target.color;
      BlendFactorTargetAlpha: operand = target.alpha;
      BlendFactorConstantColor: operand = constant.color;
      BlendFactorConstantAlpha: operand = constant.alpha;
      BlendFactorSourceAlphaSaturate: begin
        operand = BlendOne - target.alpha;
        if (source.alpha < operand) operand = source.alpha;
        if (is_alpha) operand = BlendOne;
      end
      default: operand = 0;
    endcase
    return factor[0] ? BlendOne - operand : operand;
  endfunction

  function automatic sum_t blended(blend_equation_t equation, operand_t source, operand_t target,
                                   operand_t constant, logic is_alpha);
    /*verilator no_inline_task*/
    localparam int Dropped = 2 * BlendFractionBits - SumFractionBits;
    int source_term, target_term, sum;
    if (equation.op >= BlendOpMinimum) begin
      sum = (source.color < target.color) == (equation.op == BlendOpMinimum) ?
          32'(source.color) : 32'(target.color);
      return sum_t'(sum << (SumFractionBits - BlendFractionBits));
    end
    source_term = 32'(source.color) *
        32'(weight(equation.source, source, target, constant, is_alpha));
    target_term = 32'(target.color) *
        32'(weight(equation.target, source, target, constant, is_alpha));
    source_term >>= Dropped;
    target_term >>= Dropped;
    sum = (equation.op == BlendOpReverseSubtract ? -source_term : source_term) +
        (equation.op == BlendOpSubtract ? -target_term : target_term);
    return sum < 0 ? '0 : sum_t'(sum > 1 << SumFractionBits ? 1 << SumFractionBits : sum);
  endfunction

  // The one rounding of a blend.
  function automatic logic [31:0] rounded(logic [31:0] sum, logic [3:0] bits);
    return ((sum << bits) - sum + (1 << (SumFractionBits - 1))) >> SumFractionBits;
  endfunction
endpackage
