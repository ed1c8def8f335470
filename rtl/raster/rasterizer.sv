// Finds the quads that a primitive covers, with the depth of each pixel: a quad or an empty tile a
// cycle. The ready outputs depend combinationally on the valid inputs.
module rasterizer
  import rastrum_pkg::*;
  import float_pkg::*;
  import raster_pkg::*;
(
    input  logic              clk_i,
    input  logic              rst_ni,
    input  logic              state_valid_i,
    output logic              state_ready_o,
    input  rasterizer_state_t state_i,
    input  logic              rasters_valid_i,
    output logic              rasters_ready_o,
    input  raster_primitive_t rasters_i,
    output logic              quads_valid_o,
    input  logic              quads_ready_i,
    output raster_quad_t      quads_o,
    output counter_t          quads_count_o,
    output counter_t          fragments_count_o
);
  // What waits while the depth plane is evaluated.
  typedef struct packed {
    logic last;
    logic front;
    logic smooths;
    logic [1:0] samples_log2;
    logic [12:0] layer;
    token_e token;
    logic [11:0] row;  // of quads
    logic [11:0] column;
    logic [31:0] primitive_id;
    logic [31:0] coverage;
    plane_t depth;
    depth_range_t depth_range;
  } waiting_t;

  // 1 + the first covered sample, unless none or all of them are.
  function automatic logic [3:0] centroid_of(logic [7:0] samples, logic [1:0] samples_log2);
    /*verilator no_inline_task*/
    logic [3:0] centroid;
    centroid = '0;
    for (int s = MaxSamples - 1; s >= 0; s--) if (samples[s]) centroid = 4'(s + 1);
    return samples == ~(8'hff << (1 << samples_log2)) ? '0 : centroid;
  endfunction

  logic idle, tiles_room, tile_claimed, tile_pushed, tiles_valid, tiles_ready, quads_room;
  raster_tile_t visited, tiles;

  assign rasters_ready_o = idle && state_valid_i && rasters_valid_i;
  assign state_ready_o   = rasters_ready_o && rasters_i.token != TokenData;

  tile_walker u_walker (
      .clk_i,
      .rst_ni,
      .idle_o(idle),
      .load_i(rasters_ready_o),
      .primitive_i(rasters_i),
      .state_i,
      .room_i(tiles_room),
      .claim_o(tile_claimed),
      .push_o(tile_pushed),
      .tile_o(visited)
  );

  stream_queue #(
      .item_t(raster_tile_t),
      .Depth (TileQueueDepth)
  ) u_tiles (
      .clk_i,
      .rst_ni,
      .room_o (tiles_room),
      .claim_i(tile_claimed),
      .push_i (tile_pushed),
      .item_i (visited),
      .valid_o(tiles_valid),
      .ready_i(tiles_ready),
      .item_o (tiles)
  );

  logic [3:0] sent_q, unsent;  // quads of the tile
  logic sends, covered_q, evaluated;
  logic [QuadLatencyCycles-1:1] age_q;
  waiting_t chosen_q, waited;
  plane_t rise_q;
  float_t x_q, y_q;
  float_t [3:0] rises;
  raster_quad_t quad_q;

  always_comb begin
    {unsent, sends, tiles_ready} = '0;
    if (tiles_valid) begin
      for (int q = 0; q < 4; q++) unsent[q] = tiles.coverage[4*q+:4] != 0;
      unsent &= ~sent_q;
      if (unsent != 0 || tiles.last || tiles.token != TokenData) begin
        sends = quads_room;
        tiles_ready = quads_room && (unsent & unsent - 1'b1) == 0;
      end else tiles_ready = 1'b1;
    end
  end

  plane_evaluator u_depth (
      .clk_i,
      .rst_ni,
      .valid_i(covered_q),
      .planes_i(rise_q),
      .x_i(x_q),
      .y_i(y_q),
      .displaced_i(1'b0),
      .places_i('0),
      .valid_o(evaluated),
      .values_o(rises)
  );

  raster_delay #(
      .item_t(waiting_t),
      .Cycles(3)
  ) u_waiting (
      .clk_i,
      .rst_ni,
      .valid_i(age_q[1]),
      .item_i (chosen_q),
      .item_o (waited)
  );

  always_ff @(posedge clk_i) begin
    if (age_q[4]) begin
      quad_q <= '0;
      quad_q.primitive_id <= waited.primitive_id;
      quad_q.token <= waited.token;
      quad_q.last <= waited.last;
      if (evaluated) begin
        // The anchor's depth comes last, so that the sum is rounded only once at its scale.
        for (int i = 0; i < 4; i++) begin
          automatic float_t depth = float_add(rises[i], waited.depth.value);
          depth = float_maximum(depth, waited.depth_range.least);
          quad_q.depth[i] <= float_minimum(depth, waited.depth_range.most);
        end
        {quad_q.y, quad_q.x} <= {waited.row, 1'b0, waited.column, 1'b0};
        {quad_q.front, quad_q.coverage} <= {waited.front, waited.coverage};
        quad_q.layer <= waited.layer;
        if (waited.samples_log2 != 0) begin
          for (int i = 0; i < 4; i++) begin
            automatic logic [7:0] samples;
            for (int s = 0; s < MaxSamples; s++) samples[s] = waited.coverage[4*s+i];
            if (waited.smooths) quad_q.eighths[i] <= 4'($countones(samples));
            else quad_q.centroids[i] <= centroid_of(samples, waited.samples_log2);
          end
          if (waited.smooths) quad_q.coverage <= 32'(covered_lanes(waited.coverage));
          else {quad_q.depth_per_y, quad_q.depth_per_x} <= {waited.depth.per_y, waited.depth.per_x};
        end
      end
    end

    if (sends) begin
      automatic logic [3:0] first = unsent & -unsent;
      automatic logic [1:0] quad = {first[3] | first[2], first[3] | first[1]};
      automatic logic [3:0] coverage = tiles.coverage[4*quad+:4];
      chosen_q.depth_range <= tiles.depth_range;
      chosen_q.depth <= tiles.depth;
      chosen_q.primitive_id <= tiles.primitive_id;
      {chosen_q.row, chosen_q.column} <= {tiles.row, quad[1], tiles.column, quad[0]};
      chosen_q.token <= tiles.token;
      {chosen_q.last, chosen_q.front} <= {tiles.last && tiles_ready, tiles.front};
      {chosen_q.smooths, chosen_q.samples_log2} <= {tiles.smooths, tiles.samples_log2};
      chosen_q.layer <= tiles.layer;
      chosen_q.coverage <= 32'(coverage);
      if (tiles.samples_log2 != 0) begin
        for (int s = 0; s < MaxSamples; s++) begin
          chosen_q.coverage[4*s+:4] <= tiles.samples[s][4*quad+:4];
        end
      end
      rise_q <= {tiles.depth.per_y, tiles.depth.per_x, 32'b0};
      x_q <= from_anchor({tiles.column, quad[0], 1'b0}, tiles.anchor.x);
      y_q <= from_anchor({tiles.row, quad[1], 1'b0}, tiles.anchor.y);
      sent_q <= tiles_ready ? '0 : sent_q | first;
      quads_count_o <= quads_count_o + counter_t'(unsent != 0);
      fragments_count_o <= fragments_count_o + counter_t'($countones(coverage));
    end
    covered_q <= sends && unsent != 0;
    age_q <= {age_q[QuadLatencyCycles-2:1], sends};
    if (!rst_ni) {covered_q, age_q, sent_q, quads_count_o, fragments_count_o} <= '0;
  end

  stream_queue #(
      .item_t(raster_quad_t),
      .Depth (RasterizerQuadsDepth)
  ) u_quads (
      .clk_i,
      .rst_ni,
      .room_o (quads_room),
      .claim_i(sends),
      .push_i (age_q[QuadLatencyCycles-1]),
      .item_i (quad_q),
      .valid_o(quads_valid_o),
      .ready_i(quads_ready_i),
      .item_o (quads_o)
  );
endmodule
