// Samples textures: one bilinear probe of a quad a cycle, through a cache that hides latency.
// samples_ready_o depends combinationally on state_valid_i. See docs/units/texture.md.
module texture
  import rastrum_pkg::*;
  import texture_pkg::*;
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
    output logic           texel_read_valid_o,
    input  logic           texel_read_ready_i,
    output read_request_t  texel_read_o,
    input  logic           texel_data_valid_i,
    output logic           texel_data_ready_o,
    input  read_reply_t    texel_data_i,
    output counter_t       requests_count_o,
    output counter_t       texture_cache_hits_count_o,
    output counter_t       texture_cache_misses_count_o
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
  logic lines_room, starts_probe, second_q, addressed, lines_valid, lines_ready;
  probe_lines_t new_lines, lines;
  probe_texels_t new_probe, probe;

  assign starts_probe   = footprint_valid && lines_room;
  assign footprint_done = starts_probe && (second_q || !footprint.two_probes);

  always_ff @(posedge clk_i) begin
    if (!rst_ni) second_q <= 1'b0;
    else if (starts_probe) second_q <= !footprint_done;
  end

  texture_address u_address (
      .clk_i, .rst_ni, .state_i,
      .valid_i(starts_probe), .footprint_i(footprint), .second_i(second_q),
      .valid_o(addressed), .lines_o(new_lines), .texels_o(new_probe)
  );
  stream_queue #(probe_lines_t, TextureProbeDepth) u_lines (
      .clk_i, .rst_ni,
      .room_o(lines_room), .claim_i(starts_probe), .push_i(addressed), .item_i(new_lines),
      .valid_o(lines_valid), .ready_i(lines_ready), .item_o(lines)
  );

  // Lines to steps.
  logic pass_valid, pass_ready, step_valid, takes_step;
  pass_t pass;
  step_t step;

  texture_tags u_tags (
      .clk_i, .rst_ni,
      .probe_valid_i(lines_valid), .probe_ready_o(lines_ready), .probe_i(lines),
      .pass_valid_o(pass_valid), .pass_ready_i(pass_ready), .pass_o(pass),
      .hits_count_o(texture_cache_hits_count_o), .misses_count_o(texture_cache_misses_count_o)
  );
  texture_requests u_requests (
      .clk_i, .rst_ni,
      .pass_valid_i(pass_valid), .pass_ready_o(pass_ready), .pass_i(pass),
      .step_valid_o(step_valid), .step_ready_i(takes_step), .step_o(step),
      .read_valid_o(texel_read_valid_o), .read_ready_i(texel_read_ready_i), .read_o(texel_read_o)
  );

  // The rest of each probe goes round the tags, in a queue as deep as all of theirs.
  logic probes_room, probe_valid, texels_room, ends_quad;

  fifo #(probe_texels_t, TextureProbeDepth + TexturePassDepth + TextureStepDepth) u_probes (
      .clk_i, .rst_ni,
      .room_o(probes_room), .push_i(addressed), .item_i(new_probe),
      .valid_o(probe_valid), .ready_i(takes_step && step.ends_probe), .item_o(probe)
  );
  ProbeKeepsUpWithItsLines_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
    (!addressed || probes_room) && (!step_valid || probe_valid));

  // Steps to texels.
  logic gathered, decoded, filtered;
  blend_t blend;
  logic [ProbeTexels-1:0][3:0] in_block;
  lane_words_t [ProbeTexels-1:0] elements;
  probe_mode_t mode;
  weights_t [3:0] weights;
  channels_t channels;
  texel_quad_t result;

  assign ends_quad = step.ends_probe && probe.blend.mode.last;
  assign texel_data_ready_o = step_valid && step.fills;
  assign takes_step = step_valid && (step.fills ? texel_data_valid_i : texels_room || !ends_quad);

  texture_data u_data (
      .clk_i, .rst_ni, .valid_i(takes_step), .step_i(step), .probe_i(probe), .fill_i(texel_data_i),
      .valid_o(gathered), .blend_o(blend), .in_block_o(in_block), .elements_o(elements)
  );
  texture_decode u_decode (
      .clk_i, .rst_ni,
      .valid_i(gathered), .blend_i(blend), .in_block_i(in_block), .elements_i(elements),
      .valid_o(decoded), .mode_o(mode), .weights_o(weights), .channels_o(channels)
  );
  texture_filter u_filter (
      .clk_i, .rst_ni, .valid_i(decoded), .mode_i(mode), .weights_i(weights), .channels_i(channels),
      .valid_o(filtered), .quad_o(result)
  );
  stream_queue #(texel_quad_t, TextureTexelsDepth) u_texels (
      .clk_i, .rst_ni,
      .room_o(texels_room), .claim_i(takes_step && ends_quad), .push_i(filtered), .item_i(result),
      .valid_o(texels_valid_o), .ready_i(texels_ready_i), .item_o(texels_o)
  );
endmodule
