// The integer half of setup: area, facing, culling, the scissored box and the edge functions.
// Every shape is an anchor and two sides. Those of a line are the line itself and its width, along
// the minor axis or, if it is sampled, at a right angle; those of a point are its width and height.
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
    input  logic                     is_part_i,     // an edge or a corner of the last triangle
    input  subpixels_t               size_i,        // of a point or a line
    input  vector_t                  half_width_i,  // of a sampled line
    input  vector_t           [ 2:0] positions_i,
    input  logic                     restart_i,     // the stipple, in cycle 1
    output vector_t                  side1_o,       // from cycle 1
    output vector_t                  side2_o,
    output logic signed       [48:0] area_o,        // from cycle 2; negative if counter-clockwise
    output logic                     visible_o,     // from cycle 3
    output logic                     outlined_o,    // its parts are drawn in its place
    output logic                     offsets_o,
    output shape_e                   part_shape_o,  // until the next triangle
    output raster_primitive_t        raster_o       // from cycle 7; no depth, layer or id
);
  /*verilator inline_module*/
  logic [6:1] age_q;
  shape_e shape_q, late_shape_q;
  vector_t anchor_q, vertex1_q, vertex2_q, origin_q, late_anchor_q;
  subpixels_t width_q;
  logic is_part_q, sampled_q, late_sampled_q, x_major_q, backward_q, front_q, banded_q;
  span_t box_x_q, box_y_q, along_q;
  logic [13:0] x0_q, y0_q, x1_q, y1_q;
  logic has_edge_q;
  vector_t edge_from_q, edge_normal_q, fourth_from_q, fourth_normal_q;
  edge_function_t [2:0] edges_q;
  logic [43:0] fourth_value_q;
  logic stipples_q;
  logic [1:0] stipple_direction_q;
  logic [11:0] stipple_count_q, stipple_periods_q;
  logic [15:0] stipple_origin_q, stipple_sum_q;

  always_ff @(posedge clk_i) begin
    if (age_q != 0) begin
      if (age_q[6] && visible_o) begin
        raster_o <= '0;
        raster_o.edges[2:0] <= edges_q;
        if (late_sampled_q && late_shape_q != ShapeTriangle) begin
          raster_o.edges[3] <= {fourth_value_q[3:0], fourth_normal_q, fourth_value_q[43:4]};
          raster_o.round <= late_shape_q == ShapePoint && state_i.round_points;
        end
        {raster_o.anchor_y, raster_o.anchor_x} <= late_anchor_q;
        {raster_o.y1, raster_o.x1, raster_o.y0, raster_o.x0} <= {y1_q, x1_q, y0_q, x0_q};
        {raster_o.banded, raster_o.front, raster_o.sampled} <= {banded_q, front_q, late_sampled_q};
        raster_o.shape <= late_shape_q;
        if (stipples_q) begin
          raster_o.stipple_origin <= stipple_origin_q;
          {raster_o.backward, raster_o.y_major} <= stipple_direction_q;
        end
      end

      // Three edges take turns at two multipliers. The fourth has its own.
      if (age_q[5:3] != 0 && visible_o) begin
        edges_q[1:0] <= edges_q[2:1];
        if (has_edge_q) begin
          automatic logic [43:0] value = edge_value(
              edge_from_q, edge_normal_q, state_i.bottom_edge_rule
          );
          edges_q[2].value <= value[43:4];
          edges_q[2].sixteenths <= late_sampled_q ? value[3:0] : '0;
          {edges_q[2].per_y, edges_q[2].per_x} <= edge_normal_q;
        end else edges_q[2] <= '0;
        if (late_sampled_q && age_q[5]) begin
          fourth_value_q <= edge_value(fourth_from_q, fourth_normal_q, state_i.bottom_edge_rule);
        end
        if (late_sampled_q && age_q[4]) begin
          fourth_from_q   <= vector_sum(origin_q, side1_o);
          fourth_normal_q <= inward_normal(side2_o, area_o < 0);
        end
      end
      if (age_q[4:2] != 0) begin
        automatic logic triangle = shape_q == ShapeTriangle;
        automatic vector_t along = side1_o;
        if (age_q[3]) along = vector_difference(triangle ? side2_o : '0, side1_o);
        if (age_q[4]) along = vector_difference('0, side2_o);
        if (age_q[2]) edge_from_q <= origin_q;
        else if (age_q[3] && triangle) edge_from_q <= vertex1_q;
        else edge_from_q <= vector_sum(origin_q, side2_o);
        edge_normal_q <= inward_normal(along, area_o < 0);
        has_edge_q <= triangle || sampled_q || shape_q == ShapeLine && !age_q[4];
      end

      // The count runs on over a line's pixels, scissored or not, modulo the pattern's length.
      if (stipples_q && age_q[4]) begin
        stipple_count_q <= 12'(stipple_sum_q) -
            stipple_periods_q * 12'({state_i.stipple.repeat_pixels, 4'b0});
      end
      if (stipples_q && age_q[3]) begin
        stipple_periods_q <= 12'(41'(stipple_sum_q) * 41'(state_i.stipple.inverse) >>
                                 StippleInverseBits + 4);
      end

      if (age_q[2]) begin
        automatic span_t x = scissored(box_x_q, state_i.scissor_x0, state_i.scissor_x1);
        automatic span_t y = scissored(box_y_q, state_i.scissor_y0, state_i.scissor_y1);
        automatic logic triangle = shape_q == ShapeTriangle;
        automatic logic front = !triangle || (area_o < 0) == state_i.front_ccw;
        automatic logic faces_away = triangle && (front ? state_i.cull_front : state_i.cull_back);
        automatic polygon_face_t face = front ? state_i.front : state_i.back;
        automatic logic outlined = triangle && face.mode != PolygonModeFill && !faces_away;
        automatic logic [48:0] size = area_o < 0 ? -area_o : area_o;
        automatic logic stipples = shape_q == ShapeLine && state_i.stipple.repeat_pixels != 0;
        visible_o <= !faces_away && !outlined && area_o != 0 &&
            x.first < x.beyond && y.first < y.beyond;
        outlined_o <= outlined;
        if (triangle) begin
          if (!outlined) part_shape_o <= ShapeNone;
          else part_shape_o <= face.mode == PolygonModeLine ? ShapeLine : ShapePoint;
        end
        if (!is_part_q) {front_q, offsets_o} <= {front, triangle && face.offset};
        {x0_q, x1_q, y0_q, y1_q} <= {14'(x.first), 14'(x.beyond), 14'(y.first), 14'(y.beyond)};
        // Each band costs a cycle for every row of tiles, which a sliver would not repay.
        banded_q <= size >= 49'(14'(y.beyond - y.first)) * 49'(BandPixels * Pixel * Pixel);
        late_anchor_q <= anchor_q;
        late_shape_q <= shape_q;
        {late_sampled_q, stipples_q} <= {sampled_q, stipples};
        if (stipples) begin
          stipple_origin_q <= 16'(stipple_count_q) +
              (backward_q ? 16'(along_q.beyond) - 1'b1 : -16'(along_q.first));
          stipple_direction_q <= {backward_q, !x_major_q};
          stipple_sum_q <= 16'(stipple_count_q) +
              (along_q.first < along_q.beyond ? 16'(along_q.beyond - along_q.first) : '0);
        end
      end

      if (age_q[1]) begin
        automatic logic triangle = shape_q == ShapeTriangle;
        automatic vector_t origin = anchor_q;  // The corner where the two sides meet.
        area_o <= 49'(side1_o.x) * 49'(side2_o.y) - 49'(side2_o.x) * 49'(side1_o.y);
        if (triangle) begin
          box_x_q <= triangle_span(anchor_q.x, vertex1_q.x, vertex2_q.x, 1'b0);
          box_y_q <= triangle_span(anchor_q.y, vertex1_q.y, vertex2_q.y, state_i.bottom_edge_rule);
        end else if (shape_q == ShapePoint) begin
          origin = vector_difference(anchor_q, {2{side1_o.x >>> 1}});
          // OpenGL gives a point on a pixel's border to the pixel above it and to its right.
          box_x_q <= point_span(anchor_q.x, side1_o.x, 1'b1);
          box_y_q <= point_span(anchor_q.y, side2_o.y, !state_i.bottom_edge_rule);
        end else begin
          automatic span_t along = line_major_span(
              anchor_q, vertex1_q, width_q, x_major_q, backward_q, state_i.last_pixel
          );
          automatic span_t across = line_minor_span(
              x_major_q ? anchor_q.y : anchor_q.x, x_major_q ? vertex1_q.y : vertex1_q.x, width_q
          );
          origin = vector_difference(anchor_q, {side2_o.y >>> 1, side2_o.x >>> 1});
          along_q <= along;
          box_x_q <= x_major_q ? along : across;
          box_y_q <= x_major_q ? across : along;
        end
        if (sampled_q) begin
          box_x_q <= touched(int'(origin.x), int'(side1_o.x), int'(side2_o.x), triangle);
          box_y_q <= touched(int'(origin.y), int'(side1_o.y), int'(side2_o.y), triangle);
        end
        origin_q <= origin;
      end
    end

    if (start_i) begin
      automatic vector_t side = vector_difference(positions_i[1], positions_i[0]);
      shape_q <= shape_i;
      is_part_q <= is_part_i;
      anchor_q <= positions_i[0];
      vertex1_q <= positions_i[1];
      vertex2_q <= positions_i[2];
      side1_o <= side;
      if (shape_i == ShapeTriangle) begin
        side2_o   <= vector_difference(positions_i[2], positions_i[0]);
        sampled_q <= state_i.sampled_triangles;
      end else if (shape_i == ShapePoint) begin
        side1_o   <= {24'b0, size_i};
        side2_o   <= {size_i, 24'b0};
        sampled_q <= state_i.sampled_points;
      end else begin
        automatic logic x_major = magnitude(int'(side.x)) >= magnitude(int'(side.y));
        automatic subpixels_t width = subpixels_t'(int'(size_i) + HalfPixel & -Pixel);
        if (state_i.sampled_lines) side2_o <= vector_sum(half_width_i, half_width_i);
        else side2_o <= x_major ? {width, 24'b0} : {24'b0, width};
        width_q <= width;
        x_major_q <= x_major;
        backward_q <= x_major ? side.x < 0 : side.y < 0;
        sampled_q <= state_i.sampled_lines;
      end
    end
    if (restart_i || !rst_ni) stipple_count_q <= '0;
    age_q <= rst_ni ? {age_q[5:1], start_i} : '0;
  end
endmodule
