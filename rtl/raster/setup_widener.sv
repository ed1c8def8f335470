// Finds the vector from a line to the side of its rectangle. It takes one line at a time.
// half_width_o is ready 9 cycles after start_i, and holds.
module setup_widener
  import float_pkg::*;
  import raster_pkg::*;
  import outline_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    input  logic    start_i,
    input  vector_t from_i,
    input  vector_t to_i,
    input  float_t  width_i,      // in pixels
    output vector_t half_width_o
);
  /*verilator inline_module*/
  logic [8:1] age_q;
  logic inverted;
  vector_t line_q;
  subpixels_t width_q;
  longint square_q;
  float_t float_square_q, inverse_length, scale_q, x_q, y_q;

  float_transcendental u_inverse_length (
      .clk_i,
      .rst_ni,
      .valid_i(age_q[3]),
      .operation_i(FloatReciprocalSqrt),
      .operand_i(float_square_q),
      .valid_o(inverted),
      .result_o(inverse_length)
  );

  always_ff @(posedge clk_i) begin
    if (age_q != 0) begin
      if (age_q[8]) half_width_o <= {24'(float_to_fixed(y_q, 0)), 24'(float_to_fixed(x_q, 0))};
      if (age_q[7]) begin
        x_q <= float_multiply(x_q, scale_q);
        y_q <= float_multiply(y_q, scale_q);
      end
      if (age_q[6]) begin
        InverseIsReady_A : assert (!rst_ni || inverted);
        scale_q <= float_multiply(inverse_length, scale_q);
      end
      if (age_q[2]) begin
        float_square_q <= float_from_int64(square_q);
        scale_q <= float_from_fixed(int'(width_q), 1);
        x_q <= float_from_int(-int'(line_q.y));
        y_q <= float_from_int(int'(line_q.x));
      end
      if (age_q[1]) begin
        square_q <= longint'(line_q.x) * longint'(line_q.x) +
            longint'(line_q.y) * longint'(line_q.y);
        width_q <= snapped_size(width_i);
      end
    end
    if (start_i) line_q <= vector_difference(to_i, from_i);
    age_q <= rst_ni ? {age_q[7:1], start_i} : '0;
  end
endmodule
