// Samples textures: one bilinear probe of TextureLanes pixels a cycle, through a cache that hides
// latency.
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
    output counter_t       texels_count_o,
    output counter_t       anisotropy_1_count_o,
    output counter_t       anisotropy_2_count_o,
    output counter_t       anisotropy_4_count_o,
    output counter_t       anisotropy_8_count_o,
    output counter_t       anisotropy_16_count_o,
    output counter_t       output_stall_cycles_count_o,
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
  lane_words_t [3:0] point;
  gradients_t gradients;
  lane_words_t references;
  footprint_t new_footprint, footprint;

  assign samples_ready_o = state_valid_i && footprints_room && !draining_q;
  assign takes_quad = samples_valid_i && samples_ready_o;
  assign state_ready_o = footprint_done && footprint.request.token != TokenData;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || state_ready_o) draining_q <= 1'b0;
    else if (takes_quad && samples_i.token != TokenData) draining_q <= 1'b1;
  end

  texture_cube u_cube (
      .clk_i, .rst_ni, .state_i, .valid_i(takes_quad), .quad_i(samples_i),
      .valid_o(projected), .request_o(request), .point_o(point), .gradients_o(gradients),
      .reference_o(references)
  );
  texture_footprint u_footprint (
      .clk_i, .rst_ni, .state_i,
      .valid_i(projected), .request_i(request), .point_i(point), .gradients_i(gradients),
      .reference_i(references), .valid_o(located), .footprint_o(new_footprint)
  );
  texture_counters u_counters (
      .valid_i(located), .request_i(new_footprint.request),
      .last_tap_i(new_footprint.last_probe.tap), .*
  );
  stream_queue #(footprint_t, TextureFootprintDepth) u_footprints (
      .clk_i, .rst_ni,
      .room_o(footprints_room), .claim_i(takes_quad), .push_i(located), .item_i(new_footprint),
      .valid_o(footprint_valid), .ready_i(footprint_done), .item_o(footprint)
  );

  // Footprints to probes.
  logic lines_room, starts_probe, addressed;
  probe_index_t index;
  turn_t turn;
  probe_t probe;
  blend_t new_blend, blend;

  assign starts_probe   = footprint_valid && lines_room;
  assign footprint_done = starts_probe && turn.ends_quad;

  texture_sequencer u_sequencer (
      .clk_i, .rst_ni, .lanes_i(footprint.request.lanes), .last_i(footprint.last_probe),
      .advance_i(starts_probe), .index_o(index), .turn_o(turn)
  );
  texture_address u_address (
      .clk_i, .rst_ni, .state_i,
      .valid_i(starts_probe), .footprint_i(footprint), .index_i(index), .turn_i(turn),
      .valid_o(addressed), .probe_o(probe), .blend_o(new_blend), .texels_count_o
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
  logic blended, filtered;
  probe_mode_t mode;
  probe_words_t probe_weight;
  probe_words_t [3:0] value;
  logic [3:0][TextureLanes-1:0] mixed;
  probe_words_t [3:0][1:0] rows;
  texel_quad_t result;

  texture_blend u_blend (
      .clk_i, .rst_ni, .valid_i(gathered), .blend_i(blend), .elements_i(elements),
      .valid_o(blended), .mode_o(mode), .weight_o(probe_weight), .value_o(value),
      .mixed_o(mixed), .rows_o(rows)
  );
  texture_filter u_filter (
      .clk_i, .rst_ni,
      .valid_i(blended), .mode_i(mode), .weight_i(probe_weight), .value_i(value),
      .mixed_i(mixed), .rows_i(rows), .valid_o(filtered), .quad_o(result)
  );
  stream_queue #(texel_quad_t, TextureTexelsDepth) u_texels (
      .clk_i, .rst_ni,
      .room_o(texels_room), .claim_i(ends_quad), .push_i(filtered), .item_i(result),
      .valid_o(texels_valid_o), .ready_i(texels_ready_i), .item_o(texels_o)
  );
endmodule
