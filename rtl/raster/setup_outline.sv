// The integer half of setup: area, facing, culling, the scissored box and the edge functions.
// Every shape is an anchor and two sides. Those of a line are the line itself and its width along
// the minor axis; those of a point are its width and its height.
// start_i, in cycle 0, comes at most every 4 cycles, so each register holds for 4 cycles.
module setup_outline
  import rastrum_pkg::*;
  import raster_pkg::*;
  import outline_pkg::*;
(
    input  logic                     clk_i,
    input  logic                     rst_ni,
    /* verilator lint_off UNUSEDSIGNAL */
    input  setup_state_t             state_i,
    /* verilator lint_on UNUSEDSIGNAL */
    input  logic                     start_i,
    input  shape_e                   shape_i,
    input  subpixels_t               size_i,       // of a point or a line
    input  vector_t           [ 2:0] positions_i,
    output vector_t                  side1_o,      // from cycle 1
    output vector_t                  side2_o,
    output logic signed       [48:0] area_o,       // from cycle 2; negative if counter-clockwise
    output logic                     visible_o,    // from cycle 3
    output raster_primitive_t        raster_o      // from cycle 7, if visible; no depth and no id
);
  /*verilator inline_module*/
  logic [6:1] age_q;
  shape_e shape_q;
  vector_t anchor_q, vertex1_q, vertex2_q, late_anchor_q;
  logic x_major_q, front_q, banded_q;
  span_t box_x_q, box_y_q;
  logic [13:0] x0_q, y0_q, x1_q, y1_q;
  logic has_edge_q;
  vector_t edge_from_q, edge_normal_q;
  edge_function_t [2:0] edges_q;

  always_ff @(posedge clk_i) begin
    if (age_q != 0) begin
      if (age_q[6] && visible_o) begin
        raster_o <= '0;
        raster_o.edges <= edges_q;
        {raster_o.anchor_y, raster_o.anchor_x} <= late_anchor_q;
        {raster_o.y1, raster_o.x1, raster_o.y0, raster_o.x0} <= {y1_q, x1_q, y0_q, x0_q};
        {raster_o.banded, raster_o.front} <= {banded_q, front_q};
      end

      // The three edges take turns at two multipliers.
      if (age_q[5:3] != 0 && visible_o) begin
        edges_q[1:0] <= edges_q[2:1];
        if (has_edge_q) begin
          edges_q[2].value <= edge_value(edge_from_q, edge_normal_q, state_i.bottom_edge_rule);
          {edges_q[2].per_y, edges_q[2].per_x} <= edge_normal_q;
        end else edges_q[2] <= '0;
      end
      if (age_q[4:2] != 0) begin
        automatic vector_t half = '{x: side2_o.x >>> 1, y: side2_o.y >>> 1};
        automatic vector_t along = side1_o;
        if (shape_q == ShapeLine) begin
          edge_from_q <= age_q[2] ? vector_difference(anchor_q, half) : vector_sum(anchor_q, half);
          if (age_q[3]) along = vector_difference('0, side1_o);
        end else begin
          edge_from_q <= age_q[2] ? anchor_q : age_q[3] ? vertex1_q : vertex2_q;
          if (age_q[3]) along = vector_difference(side2_o, side1_o);
          if (age_q[4]) along = vector_difference('0, side2_o);
        end
        edge_normal_q <= area_o < 0 ? {-along.x, along.y} : {along.x, -along.y};
        has_edge_q <= shape_q == ShapeTriangle || shape_q == ShapeLine && !age_q[4];
      end

      if (age_q[2]) begin
        automatic span_t x = scissored(box_x_q, state_i.scissor_x0, state_i.scissor_x1);
        automatic span_t y = scissored(box_y_q, state_i.scissor_y0, state_i.scissor_y1);
        automatic logic front = shape_q != ShapeTriangle || (area_o < 0) == state_i.front_ccw;
        automatic logic faces_away = front ? state_i.cull_front : state_i.cull_back;
        automatic logic [48:0] size = area_o < 0 ? -area_o : area_o;
        visible_o <= !(shape_q == ShapeTriangle && faces_away) && area_o != 0 &&
            x.first < x.beyond && y.first < y.beyond;
        {x0_q, x1_q, y0_q, y1_q} <= {14'(x.first), 14'(x.beyond), 14'(y.first), 14'(y.beyond)};
        front_q <= front;
        // Each band costs a cycle for every row of tiles, which a sliver would not repay.
        banded_q <= size >= 49'(14'(y.beyond - y.first)) * 49'(BandPixels * Pixel * Pixel);
        late_anchor_q <= anchor_q;
      end

      if (age_q[1]) begin
        area_o <= 49'(side1_o.x) * 49'(side2_o.y) - 49'(side2_o.x) * 49'(side1_o.y);
        if (shape_q == ShapeTriangle) begin
          box_x_q <= triangle_span(anchor_q.x, vertex1_q.x, vertex2_q.x, 1'b0);
          box_y_q <= triangle_span(anchor_q.y, vertex1_q.y, vertex2_q.y, state_i.bottom_edge_rule);
        end else if (shape_q == ShapePoint) begin
          // OpenGL gives a point on a pixel's border to the pixel above it and to its right.
          box_x_q <= point_span(anchor_q.x, side1_o.x, 1'b1);
          box_y_q <= point_span(anchor_q.y, side2_o.y, !state_i.bottom_edge_rule);
        end else if (x_major_q) begin
          box_x_q <= line_major_span(anchor_q, vertex1_q, side2_o.y, 1'b1);
          box_y_q <= line_minor_span(anchor_q.y, vertex1_q.y, side2_o.y);
        end else begin
          box_x_q <= line_minor_span(anchor_q.x, vertex1_q.x, side2_o.x);
          box_y_q <= line_major_span(anchor_q, vertex1_q, side2_o.x, 1'b0);
        end
      end
    end

    if (start_i) begin
      automatic vector_t side = vector_difference(positions_i[1], positions_i[0]);
      automatic logic x_major = magnitude(int'(side.x)) >= magnitude(int'(side.y));
      automatic subpixels_t width = subpixels_t'(int'(size_i) + HalfPixel & -Pixel);
      shape_q <= shape_i;
      anchor_q <= positions_i[0];
      vertex1_q <= positions_i[1];
      vertex2_q <= positions_i[2];
      x_major_q <= x_major;
      side1_o <= shape_i == ShapePoint ? {24'b0, size_i} : side;
      if (shape_i == ShapeTriangle) side2_o <= vector_difference(positions_i[2], positions_i[0]);
      else if (shape_i == ShapePoint) side2_o <= {size_i, 24'b0};
      else side2_o <= x_major ? {width, 24'b0} : {24'b0, width};
    end
    age_q <= rst_ni ? {age_q[5:1], start_i} : '0;
  end
endmodule
