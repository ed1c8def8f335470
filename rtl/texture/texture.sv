// Samples textures: one bilinear probe of a quad a cycle, through a cache that hides latency.
// samples_ready_o depends combinationally on state_valid_i. See docs/units/texture.md.
module texture
  import rastrum_pkg::*;
  import texture_pkg::*;
  import texture_cache_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    input  logic           state_valid_i,
    output logic           state_ready_o,
    input  texture_state_t state_i,
    input  logic           samples_valid_i,
    output logic           samples_ready_o,
    input  sample_quad_t   samples_i,
    output logic           texels_valid_o,
    input  logic           texels_ready_i,
    output texel_quad_t    texels_o,
    output logic           usage_valid_o,
    input  logic           usage_ready_i,
    output texture_usage_t usage_o,
    output logic           texel_read_valid_o,
    input  logic           texel_read_ready_i,
    output read_request_t  texel_read_o,
    input  logic           texel_data_valid_i,
    output logic           texel_data_ready_o,
    input  read_reply_t    texel_data_i,
    output counter_t       requests_count_o,
    output counter_t       texture_cache_hits_count_o,
    output counter_t       texture_cache_misses_count_o,
    output counter_t       texture_cache_read_bytes_count_o,
    output counter_t       texture_cache_bank_conflicts_count_o,
    output counter_t       texture_cache_memory_stall_cycles_count_o,
    output counter_t       texture_cache_fifo_stall_cycles_count_o,
    output counter_t       texture_cache_miss_stall_cycles_count_o
);
  // Quads to footprints. The next draw waits until the token has reached the address stage, the
  // last that reads the state.
  logic footprints_room, takes_quad, draining_q, projected, located;
  logic footprint_valid, footprint_done;
  request_t request;
  logic [3:0][1:0] major_axis;
  lane_words_t [3:0] point;
  footprint_t new_footprint, footprint;

  assign samples_ready_o = state_valid_i && footprints_room && !draining_q;
  assign takes_quad = samples_valid_i && samples_ready_o;
  assign state_ready_o = footprint_done && footprint.token != TokenData;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || state_ready_o) draining_q <= 1'b0;
    else if (takes_quad && samples_i.token != TokenData) draining_q <= 1'b1;
  end

  event_counter u_requests_count (
      .clk_i, .rst_ni, .amount_i(takes_quad && samples_i.token == TokenData),
      .count_o(requests_count_o)
  );
  texture_cube u_cube (
      .clk_i, .rst_ni, .state_i, .valid_i(takes_quad), .quad_i(samples_i),
      .valid_o(projected), .request_o(request), .major_axis_o(major_axis), .point_o(point)
  );
  texture_footprint u_footprint (
      .clk_i, .rst_ni, .state_i,
      .valid_i(projected), .request_i(request), .major_axis_i(major_axis), .point_i(point),
      .valid_o(located), .footprint_o(new_footprint)
  );
  stream_queue #(footprint_t, TextureFootprintDepth) u_footprints (
      .clk_i, .rst_ni,
      .room_o(footprints_room), .claim_i(takes_quad), .push_i(located), .item_i(new_footprint),
      .valid_o(footprint_valid), .ready_i(footprint_done), .item_o(footprint)
  );

  // Footprints to probes.
  logic lines_room, starts_probe, second_q, addressed;
  probe_t probe;
  blend_t new_blend, blend;

  assign starts_probe   = footprint_valid && lines_room;
  assign footprint_done = starts_probe && (second_q || !footprint.two_probes);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) second_q <= 1'b0;
    else if (starts_probe) second_q <= !footprint_done;
  end

  texture_address u_address (
      .clk_i, .rst_ni, .state_i,
      .valid_i(starts_probe), .footprint_i(footprint), .second_i(second_q),
      .valid_o(addressed), .probe_o(probe), .blend_o(new_blend)
  );

  // Probes to elements. The weights go round the cache.
  logic blends_room, blend_valid, texels_room, ends_quad, gathered;
  lane_words_t [ProbeTexels-1:0] elements;

  texture_cache u_cache (
      .probe_ready_o(lines_room), .probe_claim_i(starts_probe),
      .probe_valid_i(addressed), .probe_i(probe),
      .elements_room_i(texels_room), .elements_claim_o(ends_quad),
      .elements_valid_o(gathered), .elements_o(elements),
      .*
  );
  fifo #(blend_t, CacheProbesInFlight) u_blends (
      .clk_i, .rst_ni,
      .room_o(blends_room), .push_i(addressed), .item_i(new_blend),
      .valid_o(blend_valid), .ready_i(gathered), .item_o(blend)
  );
  WeightsKeepUpWithTheCache_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
    (!addressed || blends_room) && (!gathered || blend_valid));

  // Elements to texels.
  logic decoded, filtered;
  probe_mode_t mode;
  weights_t [3:0] weights;
  channels_t channels;
  texel_quad_t result;

  texture_decode u_decode (
      .clk_i, .rst_ni,
      .valid_i(gathered), .blend_i(blend), .elements_i(elements),
      .valid_o(decoded), .mode_o(mode), .weights_o(weights), .channels_o(channels)
  );
  texture_filter u_filter (
      .clk_i, .rst_ni, .valid_i(decoded), .mode_i(mode), .weights_i(weights), .channels_i(channels),
      .valid_o(filtered), .quad_o(result)
  );
  stream_queue #(texel_quad_t, TextureTexelsDepth) u_texels (
      .clk_i, .rst_ni,
      .room_o(texels_room), .claim_i(ends_quad), .push_i(filtered), .item_i(result),
      .valid_o(texels_valid_o), .ready_i(texels_ready_i), .item_o(texels_o)
  );
endmodule
