// One of the six table functions in each lane: reduce the operand, interpolate, then normalise.
// Takes operands every cycle and never stalls; the latency is TranscendentalLatencyCycles.
// The outputs are registers, and result_o holds until the next result.
module float_transcendental
  import float_pkg::*;
  import float_tables_pkg::*;
  import float_curve_pkg::*;
#(
    parameter int Lanes = 1
) (
    input  logic                        clk_i,
    input  logic                        rst_ni,
    input  logic                        valid_i,
    input  transcendental_e             operation_i,
    input  float_t          [Lanes-1:0] operand_i,
    output logic                        valid_o,
    output float_t          [Lanes-1:0] result_o
);
  logic [TranscendentalLatencyCycles-1:0] valid_q;
  transcendental_e operation_q, operation_qq;
  logic [Lanes-1:0][31:0] operand_q, argument_q, start_q, slopes_q, offset_q;
  logic [Lanes-1:0][31:0] operand_qq, argument_qq, value_qq;

  assign valid_o = valid_q[2];

  // The last stage comes first, so that the simulator needs no shadow copy of any register.
  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int i = 0; i < Lanes; i++) begin
        result_o[i] <= curve_result(operation_qq, operand_qq[i], argument_qq[i], value_qq[i]);
      end
    end
    if (valid_q[0]) begin
      operation_qq <= operation_q;
      operand_qq   <= operand_q;
      argument_qq  <= argument_q;
      for (int i = 0; i < Lanes; i++) begin
        value_qq[i] <= curve_value(start_q[i], slopes_q[i], 15'(offset_q[i]));
      end
    end
    if (valid_i) begin
      operation_q <= operation_i;
      operand_q   <= operand_i;
      for (int i = 0; i < Lanes; i++) begin
        automatic logic [31:0] argument = curve_argument(operation_i, operand_i[i]);
        automatic curve_point_t point = curve_point(operation_i, argument[23:0]);
        argument_q[i] <= argument;
        offset_q[i]   <= 32'(point.offset);
        start_q[i]    <= SegmentStarts[point.segment];
        slopes_q[i]   <= SegmentSlopes[point.segment];
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
