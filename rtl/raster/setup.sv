// Projects and culls a primitive every 4 cycles, and makes its edge functions and planes.
// The pipeline never stalls: age_q says where its primitives are, and each stage's registers hold
// for 4 cycles. A token waits until it is empty, so every stage reads the state directly.
// Under a polygon mode a triangle takes four passes: itself, and then each edge or corner. The
// vertices of a rectangular line go through the projector twice, first to be measured.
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

  // What only the last stage needs.
  typedef struct packed {
    logic last;
    logic [12:0] layer;
    logic [31:0] primitive_id;
    float_t w2;
    float_t w1;
  } header_t;

  // What a pass draws. A part's shape is settled at age 7, when its triangle's facing is known.
  typedef struct packed {
    logic restarts_stipple;
    logic is_part;
    logic [1:0] corner;
    shape_e shape;
  } job_t;

  // 1 + the number of the unclipped triangle's corner, or 0 for a vertex that a cut made.
  function automatic logic [1:0] corner_of(float_t i, float_t j);
    if (j == 0) return i == 0 ? 1 : i == FloatOne ? 2 : 0;
    return i == 0 && j == FloatOne ? 3 : 0;
  endfunction

  logic [Pushing:1] age_q;
  logic [SetupMeasureCycles:1] measuring_q;
  logic [1:0] pass_q;
  logic last_pass_q, begins, measures, feeds, outlined, offsets;
  shape_e part_shape;
  vector_t half_width;
  logic rasters_room, planes_room, offered, starts, passes_token, token_q, claims, pushes;
  header_t header_q, header;
  job_t [4:0] jobs_q;  // Number n holds from age 4 n + 1 to 4 n + 4.
  logic vertex_valid_q, visible;
  logic [1:0] visible_q;  // From the ages 13 and 17.
  clipped_vertex_t vertex_q;
  float_t size_q, late_size_q, area_q, offset_depth;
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
  assign begins = offered && primitives_i.token == TokenData &&
      age_q[SetupIntervalCycles-1:1] == 0 && measuring_q == 0;
  assign measures = begins && state_i.sampled_lines && (pass_q == 0 ?
      primitives_i.shape == ShapeLine :
      state_i.front.mode == PolygonModeLine || state_i.back.mode == PolygonModeLine);
  assign starts = begins && !measures || measuring_q[SetupMeasureCycles];
  assign feeds = starts || measures || age_q[2:1] != 0 || measuring_q[2:1] != 0;
  assign passes_token = offered && primitives_i.token != TokenData && age_q == 0;
  assign state_ready_o = passes_token;
  assign primitives_ready_o = passes_token || age_q[2] && last_pass_q;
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

  setup_widener u_widener (
      .clk_i,
      .rst_ni,
      .start_i(measuring_q[Outlining]),
      .from_i(positions[0]),
      .to_i(positions[1]),
      .width_i(state_i.line_width),
      .half_width_o(half_width)
  );

  setup_outline u_outline (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(age_q[Outlining] && jobs_q[1].shape != ShapeNone),
      .shape_i(jobs_q[1].shape),
      .is_part_i(jobs_q[1].is_part),
      .size_i(snapped_size_q),
      .half_width_i(half_width),
      .positions_i(positions),
      .restart_i(age_q[Outlining+1] && jobs_q[2].restarts_stipple || token_q),
      .side1_o(side1),
      .side2_o(side2),
      .area_o(area),
      .visible_o(visible),
      .outlined_o(outlined),
      .offsets_o(offsets),
      .part_shape_o(part_shape),
      .raster_o(outline)
  );

  setup_planes u_plane_maker (
      .clk_i,
      .rst_ni,
      .state_i,
      .start_i(age_q[MakingPlanes] && jobs_q[2].shape != ShapeNone && (visible || outlined)),
      .area_i(area_q),
      .shape_i(jobs_q[2].shape),
      .offsets_i(offsets),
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
          automatic logic point = jobs_q[4].shape == ShapePoint;
          raster_q <= outline;
          raster_q.layer <= header.layer;
          if (point) weights_q.corner <= jobs_q[4].corner;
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
        visible_q[0] <= jobs_q[2].shape != ShapeNone && visible;
        if (jobs_q[2].shape != ShapeNone && !visible && !outlined) begin
          culled_count_o <= culled_count_o + 1;
        end
      end
      if (age_q[MakingPlanes-1]) area_q <= float_from_int64(64'(area));
      if (age_q[Outlining]) values_q <= values;
      if (age_q[Outlining-1] && jobs_q[1].shape != ShapeTriangle) begin
        automatic shape_e shape = jobs_q[1].shape;
        if (jobs_q[1].is_part && shape != ShapeNone) begin
          shape = part_shape == ShapePoint && jobs_q[1].corner == 0 ? ShapeNone : part_shape;
        end
        jobs_q[1].shape <= shape;
        snapped_size_q  <= snapped_size(shape == ShapePoint ? late_size_q : state_i.line_width);
      end
      if (age_q[4]) late_size_q <= size_q;
      for (int n = 4; n > 0; n--) if (age_q[4*n]) jobs_q[n] <= jobs_q[n-1];
      if (age_q[2]) pass_q <= last_pass_q ? '0 : pass_q + 1'b1;
    end

    // Pass n + 1 is the edge from vertex n.
    if (feeds) begin
      automatic logic [1:0] first = pass_q - 2'(pass_q != 0);
      automatic logic [1:0] vertex = 2;
      if (starts || measures) vertex = first;
      else if (age_q[1] || measuring_q[1]) vertex = first == 2 ? '0 : first + 1'b1;
      if (vertex == 0) vertex_q <= primitives_i.vertices[0];
      else if (vertex == 1) vertex_q <= primitives_i.vertices[1];
      else vertex_q <= primitives_i.vertices[2];
    end
    if (starts) begin
      automatic logic filled = state_i.front.mode == PolygonModeFill &&
          state_i.back.mode == PolygonModeFill;
      automatic logic last_pass = filled || primitives_i.shape != ShapeTriangle || pass_q == 3;
      if (pass_q == 0) begin
        jobs_q[0] <= '{!primitives_i.continues, 1'b0, '0, primitives_i.shape};
        size_q <= primitives_i.point_sizes[0];
      end else begin
        automatic logic [1:0] first = pass_q - 1'b1;
        automatic logic [1:0] corner = corner_of(
            primitives_i.vertices[first].i, primitives_i.vertices[first].j
        );
        jobs_q[0] <= '{1'b0, 1'b1, corner, primitives_i.boundary[first] ? ShapeLine : ShapeNone};
        size_q <= primitives_i.point_sizes[2'(corner-2'(corner!=0))];
      end
      last_pass_q <= last_pass;
      header_q <= '{
          last: primitives_i.last && last_pass,
          layer: primitives_i.layer,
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
      vertex_valid_q <= feeds && primitives_i.shape != ShapeNone;
      age_q <= {age_q[Pushing-1:1], starts};
      measuring_q <= {measuring_q[SetupMeasureCycles-1:1], measures};
      token_q <= passes_token;
      PrimitiveStaysWhileItsVerticesAreRead_A : assert (age_q[2:1] == 0 || primitives_valid_i);
    end else {vertex_valid_q, age_q, measuring_q, pass_q, token_q, culled_count_o} <= '0;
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
