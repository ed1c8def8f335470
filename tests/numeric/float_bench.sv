// Brings every float operation out to a port.
module float_bench
  import float_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic valid_i,
    input  transcendental_e operation_i,
    input  float_t a_i,
    input  float_t b_i,
    input  float_t c_i,
    input  int bits_i,
    output float_t add_o, subtract_o, multiply_o, multiply_add_o,
    output float_t minimum_o, maximum_o,
    output logic less_o, less_equal_o, equal_o,
    output float_t floor_o, truncate_o, round_o, saturate_o,
    output float_t from_int_o, from_uint_o, from_int64_o, from_unorm_o, from_half_o,
    output int to_int_o, to_fixed_o,
    output logic [23:0] to_unorm_o,
    output logic reciprocal_valid_o, transcendental_valid_o,
    output float_t [1:0] reciprocal_o, transcendental_o
);
  always_ff @(posedge clk_i) begin
    add_o <= float_add(a_i, b_i);
    subtract_o <= float_subtract(a_i, b_i);
    multiply_o <= float_multiply(a_i, b_i);
    multiply_add_o <= float_multiply_add(a_i, b_i, c_i);
    minimum_o <= float_minimum(a_i, b_i);
    maximum_o <= float_maximum(a_i, b_i);
    less_o <= float_less(a_i, b_i);
    less_equal_o <= float_less_equal(a_i, b_i);
    equal_o <= float_equal(a_i, b_i);
    floor_o <= float_floor(a_i);
    truncate_o <= float_truncate(a_i);
    round_o <= float_round(a_i);
    saturate_o <= float_saturate(a_i);
    from_int_o <= float_from_int(a_i);
    from_uint_o <= float_from_uint(a_i);
    from_int64_o <= float_from_int64({a_i, b_i});
    from_unorm_o <= float_from_unorm(24'(a_i & ((1 << bits_i) - 1)), bits_i);
    from_half_o <= float_from_half(a_i[15:0]);
    to_int_o <= float_to_int(a_i);
    to_fixed_o <= float_to_fixed(a_i, bits_i);
    to_unorm_o <= float_to_unorm(a_i, bits_i);
  end

  float_reciprocal #(
      .Lanes(2)
  ) reciprocal (
      .clk_i,
      .rst_ni,
      .valid_i,
      .operand_i({b_i, a_i}),
      .valid_o  (reciprocal_valid_o),
      .result_o (reciprocal_o)
  );

  float_transcendental #(
      .Lanes(2)
  ) transcendental (
      .clk_i,
      .rst_ni,
      .valid_i,
      .operation_i,
      .operand_i({b_i, a_i}),
      .valid_o  (transcendental_valid_o),
      .result_o (transcendental_o)
  );
endmodule
