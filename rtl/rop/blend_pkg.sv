// The arithmetic of blending one channel in fixed point.
package blend_pkg;
  import rastrum_pkg::*;
  import float_pkg::*;

  // From 0 to 1 inclusive, with BlendFractionBits of fraction.
  typedef logic [15:0] unit_t;
  localparam unit_t BlendOne = 16'(1 << BlendFractionBits);
  localparam int SumFractionBits = 22;
  typedef logic [SumFractionBits:0] sum_t;

  typedef struct packed {
    unit_t color;
    unit_t alpha;
  } operand_t;

  function automatic unit_t to_unit(float_t x);
    return 16'(float_to_fixed(float_saturate(x), BlendFractionBits));
  endfunction

  function automatic logic is_second(blend_factor_e factor);
    return factor inside {[BlendFactorSecondColor : BlendFactorInverseSecondAlpha]};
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
                                   operand_t constant, operand_t second, logic is_alpha);
    unit_t operand;
    // Each factor is followed by its inverse; that of zero is one.
    case (factor & ~5'd1)
      BlendFactorSourceColor: operand = source.color;
      BlendFactorSourceAlpha: operand = source.alpha;
      BlendFactorTargetColor: operand = target.color;
      BlendFactorTargetAlpha: operand = target.alpha;
      BlendFactorConstantColor: operand = constant.color;
      BlendFactorConstantAlpha: operand = constant.alpha;
      BlendFactorSecondColor: operand = second.color;
      BlendFactorSecondAlpha: operand = second.alpha;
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
                                   operand_t constant, operand_t second, logic is_alpha);
    /*verilator no_inline_task*/
    localparam int Dropped = 2 * BlendFractionBits - SumFractionBits;
    int source_term, target_term, sum;
    if (equation.op >= BlendOpMinimum) begin
      sum = (source.color < target.color) == (equation.op == BlendOpMinimum) ?
          32'(source.color) : 32'(target.color);
      return sum_t'(sum << (SumFractionBits - BlendFractionBits));
    end
    source_term = 32'(source.color) *
        32'(weight(equation.source, source, target, constant, second, is_alpha));
    target_term = 32'(target.color) *
        32'(weight(equation.target, source, target, constant, second, is_alpha));
    source_term >>= Dropped;
    target_term >>= Dropped;
    sum = (equation.op == BlendOpReverseSubtract ? -source_term : source_term) +
        (equation.op == BlendOpSubtract ? -target_term : target_term);
    return sum < 0 ? '0 : sum_t'(sum > 1 << SumFractionBits ? 1 << SumFractionBits : sum);
  endfunction

  // The one rounding of a blend: `bias` is in 32nds of a step.
  function automatic logic [31:0] rounded(logic [31:0] sum, logic [3:0] bits, logic [4:0] bias);
    return ((sum << bits) - sum + (32'(bias) << (SumFractionBits - 5))) >> SumFractionBits;
  endfunction
endpackage
