// The ALU of a thread: every operation that takes one stage. `Lanes` of them share an opcode.
// Takes operands every cycle; result_o is a register, and holds until the next result.
module float_lane
  import rastrum_pkg::*;
  import float_pkg::*;
#(
    parameter int Lanes = 1
) (
    input  logic                clk_i,
    input  logic                valid_i,
    input  opcode_e             opcode_i,
    input  logic                saturate_i,
    input  float_t  [Lanes-1:0] a_i,
    input  float_t  [Lanes-1:0] b_i,
    input  float_t  [Lanes-1:0] c_i,
    output float_t  [Lanes-1:0] result_o
);
  /*verilator inline_module*/

  // One multiplier and one adder serve all the float arithmetic.
  function automatic float_t arithmetic(logic multiplies, logic adds, float_t x, float_t y,
                                        float_t addend);
    /*verilator no_inline_task*/
    arithmetic = x;
    if (multiplies) arithmetic = float_multiply_inline(x, y);
    if (adds) arithmetic = float_add_inline(arithmetic, addend);
  endfunction

  function automatic float_t other(opcode_e opcode, float_t x, float_t y, float_t z);
    /*verilator no_inline_task*/
    float_t truth;
    logic [63:0] product;
    truth = opcode <= OpcodeSetNotEqual ? FloatOne : '1;
    product = 64'(x) * 64'(y);
    case (opcode)
      OpcodeMinimum, OpcodeMaximum: return float_extreme(x, y, opcode == OpcodeMaximum);
      OpcodeFloor, OpcodeTruncate, OpcodeRound:
      return float_integral(x, opcode == OpcodeRound, opcode == OpcodeFloor && x[31]);
      OpcodeSetLess, OpcodeLess: return float_less(x, y) ? truth : '0;
      OpcodeSetGreaterEqual, OpcodeGreaterEqual: return float_less_equal(y, x) ? truth : '0;
      OpcodeSetEqual, OpcodeEqual: return float_equal(x, y) ? truth : '0;
      OpcodeSetNotEqual, OpcodeNotEqual: return float_equal(x, y) ? '0 : truth;
      OpcodeSelect: return x != 0 ? y : z;
      OpcodeSelectNegative: return x[31] && !float_is_zero(x) && !float_is_nan(x) ? y : z;
      OpcodeFloatToInt: return float_to_int(x);
      OpcodeIntToFloat: return float_from_int(x);
      OpcodeIntAdd: return x + y;
      OpcodeFloatToUint: return float_to_uint(x);
      OpcodeUintToFloat: return float_from_uint(x);
      OpcodeIntSubtract: return x - y;
      OpcodeIntMultiply: return product[31:0];
      OpcodeUintMultiplyHigh: return product[63:32];
      OpcodeIntLess: return {32{signed'(x) < signed'(y)}};
      OpcodeUintLess: return {32{x < y}};
      OpcodeBitAnd: return x & y;
      OpcodeBitOr: return x | y;
      OpcodeBitXor: return x ^ y;
      OpcodeShiftLeft: return x << y[4:0];
      OpcodeShiftRight: return x >> y[4:0];
      OpcodeShiftRightSigned: return signed'(x) >>> y[4:0];
      default: return {32{x == y}};
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic logic adds = opcode_i == OpcodeAdd || opcode_i == OpcodeMultiplyAdd;
      automatic logic multiplies = opcode_i >= OpcodeMultiply && opcode_i <= OpcodeMultiplyAdd;
      for (int i = 0; i < Lanes; i++) begin
        automatic float_t result = a_i[i];
        if (adds || multiplies) begin
          result = arithmetic(multiplies, adds, a_i[i], b_i[i], multiplies ? c_i[i] : b_i[i]);
          if (opcode_i == OpcodeMultiplyZero) begin
            if (float_is_zero(a_i[i]) || float_is_zero(b_i[i])) result = '0;
          end
        end else if (opcode_i != OpcodeMove) begin
          result = other(opcode_i, a_i[i], b_i[i], c_i[i]);
        end
        if (saturate_i) result = float_saturate(result);
        result_o[i] <= result;
      end
    end
  end
endmodule
