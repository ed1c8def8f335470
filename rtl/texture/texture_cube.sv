// Moves each direction onto the unit cube, where differences make sense across faces too. The
// coordinates of other textures pass unchanged. Four stages that never stall.
module texture_cube
  import rastrum_pkg::*;
  import float_pkg::*;
  import texture_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  texture_state_t         state_i,
    input  logic                   valid_i,
    input  sample_quad_t           quad_i,
    output logic                   valid_o,
    output request_t               request_o,
    output logic           [3:0][1:0] major_axis_o,
    output lane_words_t    [3:0]   point_o
);
  logic [3:0] valid_q;
  logic [2:0] cube_q;
  logic scaled;
  request_t request_q1, request_q2, request_q3;
  logic [3:0][1:0] axis_q1, axis_q2, axis_q3;
  lane_words_t [3:0] point_q1, point_q2, point_q3;
  lane_words_t major_q, scale;

  assign valid_o = valid_q[3];

  float_reciprocal #(4) u_reciprocal (
      .clk_i, .rst_ni,
      .valid_i(valid_q[0] && cube_q[0]), .operand_i(major_q), .valid_o(scaled), .result_o(scale)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      ScaleArrivesWithItsQuad_A : assert (!rst_ni || scaled == cube_q[2]);
      request_o <= request_q3;
      major_axis_o <= axis_q3;
      point_o <= point_q3;
      if (scaled) begin
        for (int axis = 0; axis < 3; axis++) begin
          for (int lane = 0; lane < 4; lane++) begin
            automatic float_t x = point_q3[axis][lane];
            if (axis_q3[lane] == 2'(axis)) point_o[axis][lane] <= x & FloatSign | FloatOne;
            else point_o[axis][lane] <= float_multiply(x, scale[lane]);
          end
        end
      end
    end
    if (valid_q[1]) begin
      {request_q3, axis_q3, cube_q[2]} <= {request_q2, axis_q2, cube_q[1]};
      point_q3 <= point_q2;
    end
    if (valid_q[0]) begin
      {request_q2, axis_q2, cube_q[1]} <= {request_q1, axis_q1, cube_q[0]};
      point_q2 <= point_q1;
    end
    if (valid_i) begin
      automatic logic cube = quad_i.token == TokenData && (state_i.samplers[quad_i.sampler].target == TextureTargetCube);
      request_q1 <= '{quad_i.operation, quad_i.sampler, quad_i.lanes, quad_i.token};
      point_q1 <= quad_i.coordinate;
      cube_q[0] <= cube;
      if (cube) begin
        for (int lane = 0; lane < 4; lane++) begin
          automatic float_t x = float_absolute(quad_i.coordinate[0][lane]);
          automatic float_t y = float_absolute(quad_i.coordinate[1][lane]);
          automatic float_t z = float_absolute(quad_i.coordinate[2][lane]);
          axis_q1[lane] <= x >= y && x >= z ? 0 : y >= z ? 1 : 2;
          major_q[lane] <= x >= y && x >= z ? x : y >= z ? y : z;
        end
      end
    end
    valid_q <= rst_ni ? {valid_q[2:0], valid_i} : '0;
  end
endmodule
