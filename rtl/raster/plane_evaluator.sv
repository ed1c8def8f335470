// Planes at the four pixels of a quad, whose first pixel is (x_i, y_i) pixels from the anchor.
// If displaced_i, the four lie places_i from the first centre: x and y of each, in sixteenths.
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
    input  logic                     displaced_i,
    input  logic   [3:0][1:0][5:0]   places_i,
    output logic                     valid_o,
    output float_t [Planes-1:0][3:0] values_o
);
  /*verilator inline_module*/
  logic [2:0] valid_q;
  logic [1:0] displaced_q;
  float_t x_q;
  float_t [Planes-1:0] row_q, corner_q;
  float_t [Planes-1:0][3:1] early_steps_q;
  float_t [Planes-1:0][3:0] across_q, down_q, steps_q;  // from the first centre to each place

  function automatic float_t step_of(float_t gradient, logic [5:0] sixteenths);
    /*verilator no_inline_task*/
    return float_multiply(gradient, float_from_fixed(int'(signed'(sixteenths)), 4));
  endfunction

  assign valid_o = valid_q[2];

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int p = 0; p < Planes; p++) begin
        values_o[p][0] <= corner_q[p];
        if (displaced_q[1]) begin
          values_o[p][0] <= float_add(corner_q[p], steps_q[p][0]);
        end
        for (int i = 1; i < 4; i++) values_o[p][i] <= float_add(corner_q[p], steps_q[p][i]);
      end
    end
    if (valid_q[0]) begin
      displaced_q[1] <= displaced_q[0];
      for (int p = 0; p < Planes; p++) begin
        steps_q[p][3:1] <= early_steps_q[p];
        if (displaced_q[0]) begin
          for (int i = 0; i < 4; i++) steps_q[p][i] <= float_add(across_q[p][i], down_q[p][i]);
        end
        corner_q[p] <= float_multiply_add(early_steps_q[p][1], x_q, row_q[p]);
      end
    end
    if (valid_i) begin
      x_q <= x_i;
      displaced_q[0] <= displaced_i;
      for (int p = 0; p < Planes; p++) begin
        if (displaced_i) begin
          for (int i = 0; i < 4; i++) begin
            across_q[p][i] <= step_of(planes_i[p].per_x, places_i[i][0]);
            down_q[p][i]   <= step_of(planes_i[p].per_y, places_i[i][1]);
          end
        end
        row_q[p] <= float_multiply_add(planes_i[p].per_y, y_i, planes_i[p].value);
        early_steps_q[p][1] <= planes_i[p].per_x;
        early_steps_q[p][2] <= planes_i[p].per_y;
        early_steps_q[p][3] <= float_add(planes_i[p].per_x, planes_i[p].per_y);
      end
    end
    valid_q <= rst_ni ? {valid_q[1:0], valid_i} : '0;
  end
endmodule
