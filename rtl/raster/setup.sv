// Projects and culls a primitive every 4 cycles, and makes its edge functions and planes.
// The pipeline never stalls: age_q says where its primitives are, and each stage's registers hold
// for 4 cycles. A token waits until it is empty, so every stage reads the state directly.
// The ready outputs depend combinationally on the valid inputs and on the token.
module setup
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
  import outline_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               state_valid_i,
    output logic               state_ready_o,
    input  setup_state_t       state_i,
    input  logic               primitives_valid_i,
    output logic               primitives_ready_o,
    input  clipped_primitive_t primitives_i,
    output logic               rasters_valid_o,
    input  logic               rasters_ready_i,
    output raster_primitive_t  rasters_o,
    output logic               planes_valid_o,
    input  logic               planes_ready_i,
    output weight_planes_t     planes_o,
    output counter_t           culled_count_o
);
  // The ages at which each step starts.
  localparam int Outlining = 8;
  localparam int MakingPlanes = Outlining + 3;
  localparam int Gathering = MakingPlanes + 8;
  localparam int Pushing = SetupLatencyCycles - 1;
  localparam int LargestSize = MaxSurfaceSize * Pixel;

  // What only the last stage needs.
  typedef struct packed {
    logic last;
    logic [31:0] primitive_id;
    float_t w2;
    float_t w1;
  } header_t;

  logic [Pushing:1] age_q;
  logic rasters_room, planes_room, offered, starts, passes_token, token_q, claims, pushes;
  header_t header_q, header;
  shape_e [4:0] shapes_q;  // Number n holds from age 4 n + 1 to 4 n + 4.
  logic vertex_valid_q, visible;
  logic [1:0] visible_q;  // From the ages 13 and 17.
  clipped_vertex_t vertex_q;
  float_t size_q, area_q, offset_depth;
  subpixels_t snapped_size_q;
  vector_t [2:0] positions;
  plane_values_t [2:0] values, values_q;
  vector_t side1, side2;
  logic signed [48:0] area;
  raster_primitive_t outline, raster_q;
  plane_t depth;
  plane_t [2:0] weights;
  weight_planes_t weights_q;

  assign offered = state_valid_i && primitives_valid_i && rasters_room && planes_room;
  assign starts = offered && primitives_i.token == TokenData && age_q[SetupIntervalCycles-1:1] == 0;
  assign passes_token = offered && primitives_i.token != TokenData && age_q == 0;
  assign state_ready_o = passes_token;
  assign primitives_ready_o = passes_token || age_q[2];
  assign claims = starts || passes_token;
  assign pushes = age_q[Pushing] || token_q;

  raster_delay #(
      .item_t(header_t),
      .Cycles(Gathering - 2),
      .Items (Gathering / SetupIntervalCycles + 1)
  ) u_header (
      .clk_i,
      .rst_ni,
      .valid_i(age_q[1]),
      .item_i (header_q),
      .item_o (header)
  );

  setup_projector u_projector (
      .clk_i,
      .rst_ni,
      .state_i,
      .valid_i(vertex_valid_q),
      .vertex_i(vertex_q),
      .positions_o(positions),
      .values_o(values)
  );

  setup_outline u_outline (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(age_q[Outlining] && shapes_q[1] != ShapeNone),
      .shape_i(shapes_q[1]),
      .size_i(snapped_size_q),
      .positions_i(positions),
      .side1_o(side1),
      .side2_o(side2),
      .area_o(area),
      .visible_o(visible),
      .raster_o(outline)
  );

  setup_planes u_plane_maker (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(age_q[MakingPlanes] && shapes_q[2] != ShapeNone && visible),
      .area_i(area_q),
      .shape_i(shapes_q[2]),
      .side1_i(side1),
      .side2_i(side2),
      .values_i(values_q),
      .depth_o(depth),
      .offset_depth_o(offset_depth),
      .weights_o(weights)
  );

  always_ff @(posedge clk_i) begin
    if (age_q != 0) begin
      if (age_q[Gathering] && visible_q[1]) begin
        raster_q.depth <= depth;
        raster_q.depth.value <= offset_depth;
        weights_q.planes <= weights;
      end
      if (age_q[Gathering-1]) begin
        weights_q <= '0;
        if (visible_q[1]) begin
          automatic logic point = shapes_q[4] == ShapePoint;
          raster_q <= outline;
          weights_q.w1 <= point ? FloatOne : header.w1;
          weights_q.w2 <= point ? FloatOne : header.w2;
          {weights_q.anchor_y, weights_q.anchor_x} <= {outline.anchor_y, outline.anchor_x};
          {weights_q.point, weights_q.visible} <= {point, 1'b1};
        end else raster_q <= '0;
        raster_q.primitive_id <= header.primitive_id;
        weights_q.primitive_id <= header.primitive_id;
        weights_q.last <= header.last;
      end
      if (age_q[16]) visible_q[1] <= visible_q[0];
      if (age_q[12]) begin
        visible_q[0] <= shapes_q[2] != ShapeNone && visible;
        if (shapes_q[2] != ShapeNone && !visible) culled_count_o <= culled_count_o + 1;
      end
      if (age_q[MakingPlanes-1]) area_q <= float_from_int64(64'(area));
      if (age_q[Outlining]) values_q <= values;
      if (age_q[4] && shapes_q[0] != ShapeTriangle) begin
        automatic int size = float_to_fixed(size_q, SubpixelBits);
        snapped_size_q <= subpixels_t'(least(most(size, Pixel), LargestSize));
      end
      for (int n = 4; n > 0; n--) if (age_q[4*n]) shapes_q[n] <= shapes_q[n-1];
      if (age_q[2]) vertex_q <= primitives_i.vertices[2];
      if (age_q[1]) vertex_q <= primitives_i.vertices[1];
    end
    if (starts) begin
      vertex_q <= primitives_i.vertices[0];
      size_q <= primitives_i.shape == ShapePoint ? primitives_i.point_size : state_i.line_width;
      shapes_q[0] <= primitives_i.shape;
      header_q <= '{
          last: primitives_i.last,
          primitive_id: primitives_i.primitive_id,
          w2: primitives_i.w2,
          w1: primitives_i.w1
      };
    end
    if (passes_token) begin
      raster_q <= '0;
      weights_q <= '0;
      raster_q.token <= primitives_i.token;
      weights_q.token <= primitives_i.token;
    end

    if (rst_ni) begin
      vertex_valid_q <= (starts || age_q[2:1] != 0) && primitives_i.shape != ShapeNone;
      age_q <= {age_q[Pushing-1:1], starts};
      token_q <= passes_token;
      PrimitiveStaysWhileItsVerticesAreRead_A : assert (age_q[2:1] == 0 || primitives_valid_i);
    end else {vertex_valid_q, age_q, token_q, culled_count_o} <= '0;
  end

  stream_queue #(
      .item_t(raster_primitive_t),
      .Depth (SetupRastersDepth)
  ) u_rasters (
      .clk_i,
      .rst_ni,
      .room_o (rasters_room),
      .claim_i(claims),
      .push_i (pushes),
      .item_i (raster_q),
      .valid_o(rasters_valid_o),
      .ready_i(rasters_ready_i),
      .item_o (rasters_o)
  );

  stream_queue #(
      .item_t(weight_planes_t),
      .Depth (SetupPlanesDepth)
  ) u_planes (
      .clk_i,
      .rst_ni,
      .room_o (planes_room),
      .claim_i(claims),
      .push_i (pushes),
      .item_i (weights_q),
      .valid_o(planes_valid_o),
      .ready_i(planes_ready_i),
      .item_o (planes_o)
  );
endmodule
