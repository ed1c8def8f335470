// Reads the attributes of the vertices to shade, four vertices to a quad. One element a cycle.
// Tags are looked up early, and steps wait in a queue while their lines arrive.
// Only the inputs' ready signals depend combinationally on any input.
module vertex_fetch
  import rastrum_pkg::*;
  import vertex_fetch_pkg::*;
(
    input  logic                clk_i,
    input  logic                rst_ni,
    input  logic                state_valid_i,
    output logic                state_ready_o,
    input  vertex_fetch_state_t state_i,
    input  logic                requests_valid_i,
    output logic                requests_ready_o,
    input  vertex_request_t     requests_i,
    output logic                attributes_valid_o,
    input  logic                attributes_ready_i,
    output quad_beat_t          attributes_o,
    output logic                vertex_read_valid_o,
    input  logic                vertex_read_ready_i,
    output read_request_t       vertex_read_o,
    input  logic                vertex_data_valid_i,
    output logic                vertex_data_ready_o,
    input  read_reply_t         vertex_data_i,
    output counter_t            vertices_count_o,
    output counter_t            vertex_fetch_cache_hits_count_o,
    output counter_t            vertex_fetch_cache_misses_count_o
);
  logic quads_valid, quads_ready, steps_valid, steps_ready, ids_ready, misses_valid, read_room;
  vertex_quad_t quad;
  vertex_step_t step;
  vertex_ids_t ids;
  read_request_t miss;

  vertex_gatherer u_gatherer (
      .clk_i,
      .rst_ni,
      .requests_valid_i,
      .requests_ready_o,
      .requests_i,
      .quads_valid_o(quads_valid),
      .quads_ready_i(quads_ready),
      .quads_o(quad)
  );

  vertex_look_up u_look_up (
      .clk_i,
      .rst_ni,
      .state_valid_i,
      .state_ready_o,
      .state_i,
      .quads_valid_i(quads_valid),
      .quads_ready_o(quads_ready),
      .quads_i(quad),
      .steps_valid_o(steps_valid),
      .steps_ready_i(steps_ready),
      .steps_o(step),
      .ids_ready_i(ids_ready),
      .ids_o(ids),
      .misses_valid_o(misses_valid),
      .misses_ready_i(read_room),
      .misses_o(miss),
      .vertices_count_o,
      .hits_count_o(vertex_fetch_cache_hits_count_o),
      .misses_count_o(vertex_fetch_cache_misses_count_o)
  );

  stream_queue #(
      .item_t(read_request_t),
      .Depth (VertexFetchVertexReadDepth)
  ) u_reads (
      .clk_i,
      .rst_ni,
      .room_o (read_room),
      .claim_i(misses_valid && read_room),
      .push_i (misses_valid && read_room),
      .item_i (miss),
      .valid_o(vertex_read_valid_o),
      .ready_i(vertex_read_ready_i),
      .item_o (vertex_read_o)
  );

  vertex_converter u_converter (
      .clk_i,
      .rst_ni,
      .steps_valid_i(steps_valid),
      .steps_ready_o(steps_ready),
      .steps_i(step),
      .ids_ready_o(ids_ready),
      .ids_i(ids),
      .fills_valid_i(vertex_data_valid_i),
      .fills_ready_o(vertex_data_ready_o),
      .fills_i(vertex_data_i),
      .attributes_valid_o,
      .attributes_ready_i,
      .attributes_o
  );
endmodule
