// Perspective divide, viewport and snap, for a vertex a cycle. It never stalls.
// Vertices come in threes, and each takes its place in the outputs 5 cycles after valid_i.
module setup_projector
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
  import outline_pkg::*;
(
    input  logic                  clk_i,
    input  logic                  rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */
    input  setup_state_t          state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                  valid_i,
    input  clipped_vertex_t       vertex_i,
    output vector_t         [2:0] positions_o,
    output plane_values_t   [2:0] values_o
);
  /*verilator inline_module*/
  localparam int GuardBand = GuardBandPixels * Pixel;

  function automatic subpixels_t snapped(float_t window);
    int fixed;
    fixed = float_to_fixed(window, SubpixelBits);
    return subpixels_t'(least(most(fixed, -GuardBand), GuardBand - 1));
  endfunction

  logic looked_up_q, inverted, divided_q, placed_q;
  logic [1:0] vertex_q;
  float_t inverse_w, divided_inverse_w_q;
  float_t [4:0] looking_up_q, dividends_q, quotients_q;  // x, y, z, i, j
  float_t window_x_q, window_y_q;
  plane_values_t values_q;

  float_reciprocal u_inverse_w (
      .clk_i,
      .rst_ni,
      .valid_i,
      .operand_i(vertex_i.position[3]),
      .valid_o  (inverted),
      .result_o (inverse_w)
  );

  function automatic float_t windowed(logic [1:0] axis);
    return float_multiply_add(
        quotients_q[3'(axis)], state_i.viewport_scale[axis], state_i.viewport_translate[axis]
    );
  endfunction

  always_ff @(posedge clk_i) begin
    if (placed_q) begin
      positions_o[vertex_q] <= '{x: snapped(window_x_q), y: snapped(window_y_q)};
      values_o[vertex_q] <= values_q;
      vertex_q <= vertex_q == 2 ? '0 : vertex_q + 1'b1;
    end
    if (divided_q) begin
      window_x_q <= windowed(0);
      window_y_q <= windowed(1);
      values_q[0] <= windowed(2);
      values_q[1] <= divided_inverse_w_q;
      values_q[3:2] <= quotients_q[4:3];
    end
    if (inverted) begin
      for (int i = 0; i < 5; i++) quotients_q[i] <= float_multiply(dividends_q[i], inverse_w);
      divided_inverse_w_q <= inverse_w;
    end
    if (looked_up_q) dividends_q <= looking_up_q;
    if (valid_i) looking_up_q <= {vertex_i.j, vertex_i.i, vertex_i.position[2:0]};
    if (!rst_ni) vertex_q <= '0;
    placed_q <= rst_ni && divided_q;
    divided_q <= rst_ni && inverted;
    looked_up_q <= rst_ni && valid_i;
  end
endmodule
