// The float half of setup: the planes of depth, 1 / w, i / w and j / w, one a cycle.
// start_i, in cycle 0, comes at most every 4 cycles. The outputs are whole in cycle 8 alone.
module setup_planes
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */
    input  setup_state_t        state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                start_i,
    input  float_t              area_i,    // in the cycles 0 and 1
    input  shape_e              shape_i,   // this and the rest in cycle 1
    input  logic                offsets_i,  // a line or a point takes the last triangle's offset
    input  vector_t             side1_i,
    input  vector_t             side2_i,
    input  plane_values_t [2:0] values_i,
    output plane_t              depth_o,   // before the polygon offset
    output float_t              offset_depth_o,
    output plane_t        [2:0] weights_o
);
  /*verilator inline_module*/
  localparam float_t FloatHalf = 32'h3f00_0000;

  logic [7:1] age_q;
  logic inverted;
  shape_e shape_q;
  plane_values_t [2:0] values_q;
  float_t inverse_area;
  // How much of rise 1 and of rise 2 a pixel's step along x takes, then the same for y.
  float_t [3:0] sides_q, shares_q, products_q;
  float_t risen_value_q, rise1_q, rise2_q, multiplied_value_q;
  logic offsets_q, late_offsets_q, has_area_q, finds_offset_q;
  float_t slope_q, constant_q, offset_q;

  function automatic float_t clamped(float_t offset, float_t bound);
    return float_is_zero(bound) ? offset : float_extreme(offset, bound, bound[31]);
  endfunction

  float_reciprocal u_inverse_area (
      .clk_i,
      .rst_ni,
      .valid_i  (start_i),
      .operand_i(area_i),
      .valid_o  (inverted),
      .result_o (inverse_area)
  );

  always_ff @(posedge clk_i) begin
    if (age_q != 0) begin
      if (age_q[7]) begin
        offset_depth_o <= depth_o.value;
        if (late_offsets_q) begin
          offset_depth_o <= float_add(depth_o.value, clamped(offset_q, state_i.offset_clamp));
        end
      end
      if (age_q[6] && finds_offset_q) begin
        offset_q <= float_multiply_add(slope_q, state_i.offset_slope, constant_q);
      end
      if (age_q[5]) begin
        if (offsets_q) begin
          automatic logic [7:0] exponent = values_q[0][0][30:23];
          for (int v = 1; v < 3; v++) begin
            if (values_q[v][0][30:23] > exponent) exponent = values_q[v][0][30:23];
          end
          constant_q <= state_i.offset_constant;
          if (state_i.float_depth) begin
            constant_q <= float_multiply(state_i.offset_constant, {1'b0, exponent, 23'b0});
          end
          slope_q <= float_maximum(float_absolute(depth_o.per_x), float_absolute(depth_o.per_y));
          if (!has_area_q) slope_q <= '0;
        end
        late_offsets_q <= offsets_q;
        finds_offset_q <= offsets_q && shape_q == ShapeTriangle;
      end

      if (age_q[7:4] != 0) begin
        automatic float_t per_x = float_add(products_q[0], products_q[1]);
        automatic float_t per_y = float_add(products_q[2], products_q[3]);
        if (age_q[4]) depth_o <= {per_y, per_x, multiplied_value_q};
        else weights_o[age_q[7:6]] <= {per_y, per_x, multiplied_value_q};
      end
      if (age_q[6:3] != 0) begin
        for (int i = 0; i < 4; i++) begin
          products_q[i] <= float_multiply(i % 2 == 0 ? rise1_q : rise2_q, shares_q[i]);
        end
        multiplied_value_q <= risen_value_q;
      end
      if (age_q[5:2] != 0) begin
        automatic logic [1:0] plane = {age_q[5] | age_q[4], age_q[5] | age_q[3]};
        automatic float_t value = values_q[0][plane];
        if (shape_q == ShapePoint) begin
          risen_value_q <= plane[1] ? FloatHalf : value;
          rise1_q <= plane == 2 ? FloatOne : 0;
          rise2_q <= plane == 3 ? {state_i.sprite_flip, FloatOne[30:0]} : 0;
        end else begin
          risen_value_q <= value;
          rise1_q <= float_subtract(values_q[1][plane], value);
          rise2_q <= shape_q == ShapeTriangle ? float_subtract(values_q[2][plane], value) : 0;
        end
      end

      if (inverted) begin
        for (int i = 0; i < 4; i++) shares_q[i] <= float_multiply(sides_q[i], inverse_area);
      end
      if (age_q[1]) begin
        sides_q[0] <= float_from_fixed(int'(side2_i.y), -SubpixelBits);
        sides_q[1] <= float_from_fixed(-int'(side1_i.y), -SubpixelBits);
        sides_q[2] <= float_from_fixed(-int'(side2_i.x), -SubpixelBits);
        sides_q[3] <= float_from_fixed(int'(side1_i.x), -SubpixelBits);
        values_q <= values_i;
        shape_q <= shape_i;
        {offsets_q, has_area_q} <= {offsets_i, area_i != 0};
      end
    end
    age_q <= rst_ni ? {age_q[6:1], start_i} : '0;
  end
endmodule
