// 1 / x in each lane: look up, then interpolate.
// Takes operands every cycle and never stalls; the latency is ReciprocalLatencyCycles.
// The outputs are registers, and result_o holds until the next result.
module float_reciprocal
  import float_pkg::*;
  import float_tables_pkg::*;
  import float_curve_pkg::*;
#(
    parameter int Lanes = 1
) (
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               valid_i,
    input  float_t [Lanes-1:0] operand_i,
    output logic               valid_o,
    output float_t [Lanes-1:0] result_o
);
  logic [ReciprocalLatencyCycles-1:0] valid_q;
  logic [Lanes-1:0][31:0] operand_q, start_q, slopes_q;

  assign valid_o = valid_q[1];

  // The last stage comes first, so that the simulator needs no shadow copy of any register.
  always_ff @(posedge clk_i) begin
    if (valid_q[0]) begin
      for (int i = 0; i < Lanes; i++) begin
        result_o[i] <= finish_reciprocal(
            operand_q[i], curve_value(start_q[i], slopes_q[i], operand_q[i][14:0]));
      end
    end
    if (valid_i) begin
      operand_q <= operand_i;
      for (int i = 0; i < Lanes; i++) begin
        start_q[i]  <= SegmentStarts[{ReciprocalCurve, operand_i[i][22:15]}];
        slopes_q[i] <= SegmentSlopes[{ReciprocalCurve, operand_i[i][22:15]}];
      end
    end
    valid_q <= rst_ni ? {valid_q[0], valid_i} : '0;
  end
endmodule
