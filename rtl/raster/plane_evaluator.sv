// Planes at the four pixels of a quad, whose first pixel is (x_i, y_i) pixels from the anchor.
// Takes a quad every cycle and never stalls. values_o follows 3 cycles later, and holds.
module plane_evaluator
  import rastrum_pkg::*;
  import float_pkg::*;
#(
    parameter int Planes = 1
) (
    input  logic                     clk_i,
    input  logic                     rst_ni,
    input  logic                     valid_i,
    input  plane_t [Planes-1:0]      planes_i,
    input  float_t                   x_i,
    input  float_t                   y_i,
    output logic                     valid_o,
    output float_t [Planes-1:0][3:0] values_o
);
  /*verilator inline_module*/
  logic [2:0] valid_q;
  float_t x_q;
  float_t [Planes-1:0] row_q, corner_q;
  float_t [Planes-1:0][3:1] early_steps_q, steps_q;  // from the first pixel to the others

  assign valid_o = valid_q[2];

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int p = 0; p < Planes; p++) begin
        values_o[p][0] <= corner_q[p];
        for (int i = 1; i < 4; i++) values_o[p][i] <= float_add(corner_q[p], steps_q[p][i]);
      end
    end
    if (valid_q[0]) begin
      steps_q <= early_steps_q;
      for (int p = 0; p < Planes; p++) begin
        corner_q[p] <= float_multiply_add(early_steps_q[p][1], x_q, row_q[p]);
      end
    end
    if (valid_i) begin
      x_q <= x_i;
      for (int p = 0; p < Planes; p++) begin
        row_q[p] <= float_multiply_add(planes_i[p].per_y, y_i, planes_i[p].value);
        early_steps_q[p][1] <= planes_i[p].per_x;
        early_steps_q[p][2] <= planes_i[p].per_y;
        early_steps_q[p][3] <= float_add(planes_i[p].per_x, planes_i[p].per_y);
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
