// The steps of the table functions, which float_reciprocal and float_transcendental put in stages.
package float_curve_pkg;
  import float_pkg::*;
  import float_tables_pkg::*;

  // A place in the tables: a curve, one of its 256 segments, and the way along that.
  typedef struct packed {
    logic [10:0] segment;
    logic [14:0] offset;
  } curve_point_t;

  // The fraction of |turns|, truncated to 25 bits, and a quarter turn more for a cosine.
  function automatic logic [24:0] wave_phase(logic [30:0] turns, logic cosine);
    logic [24:0] phase;
    if (turns[30:23] < 102 || turns[30:23] > 149) phase = 0;
    else phase = 25'((64'({1'b1, turns[22:0]}) << 6'(turns[30:23] - 8'd102)) >> 23);
    return phase + {1'b0, cosine, 23'b0};
  endfunction

  // The operand in the form that the later steps need: fixed point for exp2, a phase for a wave.
  function automatic logic [31:0] curve_argument(transcendental_e operation, float_t x);
    /*verilator no_inline_task*/
    case (operation)
      FloatExp2: return float_to_fixed(x, 23);
      FloatSine, FloatCosine: return 32'(wave_phase(x[30:0], operation == FloatCosine));
      default: return x;
    endcase
  endfunction

  function automatic curve_point_t curve_point(transcendental_e operation, logic [23:0] argument);
    /*verilator no_inline_task*/
    case (operation)
      FloatReciprocal: return {ReciprocalCurve, argument[22:0]};
      FloatReciprocalSqrt: return {argument[23] ? EvenRootCurve : OddRootCurve, argument[22:0]};
      FloatExp2: return {Exp2Curve, argument[22:0]};
      FloatLog2: return {Log2Curve, argument[22:0]};
      default: return {SineCurve, argument[23] ? ~argument[22:0] : argument[22:0]};
    endcase
  endfunction

  // A 12 × 15 and a 17 × 15 multiplier in series. The start and the result have 30 fraction bits;
  // `slopes` holds the slope at the start (low 20 bits) and the signed change to the chord's.
  function automatic logic [31:0] curve_value(logic [31:0] start, logic [31:0] slopes,
                                              logic [14:0] offset);
    /*verilator no_inline_task*/
    logic [31:0] bend;
    logic [16:0] slope;
    bend  = {{20{slopes[31]}}, slopes[31:20]} * 32'(offset);
    slope = 17'((slopes[19:0] + 20'(signed'(bend) >>> 15) + 20'd2) >> 2);
    return start + ((32'(slope) * 32'(offset)) >> 9);
  endfunction

  // A curve's value, rounded to the 23 bits of a float's fraction.
  function automatic logic [31:0] curve_fraction(logic [31:0] value);
    return (value + 64) >> 7;
  endfunction

  function automatic float_t finish_reciprocal(float_t x, logic [31:0] value);
    /*verilator no_inline_task*/
    int size;
    if (float_is_nan(x)) return FloatNan;
    if (float_is_zero(x)) return x & FloatSign | FloatInfinity;
    size = (254 << 23) - (x & FloatInfinity) - curve_fraction(value);
    return x & FloatSign | (size < 'sh0080_0000 ? 0 : size);
  endfunction

  function automatic float_t finish_reciprocal_sqrt(float_t x, logic [31:0] value);
    if (float_is_zero(x)) return x & FloatSign | FloatInfinity;
    if (x >= FloatInfinity) return x == FloatInfinity ? 0 : FloatNan;
    return ((191 - (((x >> 23) + 1) >> 1)) << 23) - curve_fraction(value);
  endfunction

  function automatic float_t finish_exp2(float_t x, int fixed, logic [31:0] value);
    if (float_is_nan(x)) return FloatNan;
    if (fixed < -(126 << 23)) return 0;
    if (fixed >= 128 << 23) return FloatInfinity;
    return (fixed & 32'hff80_0000) + FloatOne + curve_fraction(value);
  endfunction

  function automatic float_t finish_log2(float_t x, logic [31:0] value);
    if (float_is_zero(x)) return FloatSign | FloatInfinity;
    if (x >= FloatInfinity) return x == FloatInfinity ? x : FloatNan;
    return float_from_fixed({x[30:23] - 8'd127, 24'b0} + (value >> 6), 24);
  endfunction

  function automatic float_t finish_wave(float_t x, logic odd, logic negative, logic [31:0] value);
    if (!float_is_finite(x)) return FloatNan;
    return float_from_magnitude(negative, curve_fraction(value), 23) ^ {odd && x[31], 31'b0};
  endfunction

  function automatic float_t curve_result(transcendental_e operation, float_t x,
                                          logic [31:0] argument, logic [31:0] value);
    /*verilator no_inline_task*/
    case (operation)
      FloatReciprocal: return finish_reciprocal(x, value);
      FloatReciprocalSqrt: return finish_reciprocal_sqrt(x, value);
      FloatExp2: return finish_exp2(x, argument, value);
      FloatLog2: return finish_log2(x, value);
      default: return finish_wave(x, operation == FloatSine, argument[24], value);
    endcase
  endfunction
endpackage
