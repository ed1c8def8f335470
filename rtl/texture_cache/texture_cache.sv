// From the texel coordinates of probes to their decompressed elements, in order. Each end is like
// the input of a stream_queue: a claim while there is room, and later the item, which never stalls.
// elements_claim_o depends combinationally on elements_room_i. See docs/units/texture_cache.md.
module texture_cache
  import rastrum_pkg::*;
  import texel_format_pkg::element_t;
  import texture_cache_pkg::*;
(
    input  logic                             clk_i,
    input  logic                             rst_ni,
    output logic                             probe_ready_o,
    input  logic                             probe_claim_i,
    input  logic                             probe_valid_i,
    input  probe_t                           probe_i,
    input  logic                             elements_room_i,
    output logic                             elements_claim_o,
    output logic                             elements_valid_o,
    output element_t       [ProbeTexels-1:0] elements_o,
    output logic                             usage_valid_o,
    input  logic                             usage_ready_i,
    output texture_usage_t                   usage_o,
    output logic                             texel_read_valid_o,
    input  logic                             texel_read_ready_i,
    output read_request_t                    texel_read_o,
    input  logic                             texel_data_valid_i,
    output logic                             texel_data_ready_o,
    input  read_reply_t                      texel_data_i,
    output counter_t                         output_stall_cycles_count_o,
    output counter_t                         texture_cache_hits_count_o,
    output counter_t                         texture_cache_misses_count_o,
    output counter_t                         texture_cache_read_bytes_count_o,
    output counter_t                         texture_cache_bank_conflicts_count_o,
    output counter_t                         texture_cache_memory_stall_cycles_count_o,
    output counter_t                         texture_cache_fifo_stall_cycles_count_o,
    output counter_t                         texture_cache_miss_stall_cycles_count_o
);
  // Probes to steps.
  logic addressed, lines_valid, lines_ready, pass_valid, pass_ready;
  logic step_valid, takes_step, ends_line;
  probe_lines_t new_lines, lines;
  probe_places_t new_places, places;
  pass_t pass;
  step_t step;

  texture_cache_address u_address (
      .clk_i, .rst_ni, .valid_i(probe_valid_i), .probe_i,
      .valid_o(addressed), .lines_o(new_lines), .places_o(new_places)
  );
  stream_queue #(probe_lines_t, TextureProbeDepth) u_lines (
      .clk_i, .rst_ni,
      .room_o(probe_ready_o), .claim_i(probe_claim_i), .push_i(addressed), .item_i(new_lines),
      .valid_o(lines_valid), .ready_i(lines_ready), .item_o(lines)
  );
  texture_cache_tags u_tags (
      .clk_i, .rst_ni,
      .probe_valid_i(lines_valid), .probe_ready_o(lines_ready), .probe_i(lines),
      .pass_valid_o(pass_valid), .pass_ready_i(pass_ready), .pass_o(pass),
      .hits_count_o(texture_cache_hits_count_o), .misses_count_o(texture_cache_misses_count_o),
      .conflicts_count_o(texture_cache_bank_conflicts_count_o)
  );
  texture_cache_requests u_requests (
      .clk_i, .rst_ni,
      .pass_valid_i(pass_valid), .pass_ready_o(pass_ready), .pass_i(pass),
      .step_valid_o(step_valid), .step_ready_i(takes_step), .step_o(step),
      .read_valid_o(texel_read_valid_o), .read_ready_i(texel_read_ready_i), .read_o(texel_read_o),
      .line_filled_i(takes_step && ends_line), .usage_valid_o, .usage_ready_i, .usage_o,
      .read_bytes_count_o(texture_cache_read_bytes_count_o),
      .fifo_stall_cycles_count_o(texture_cache_fifo_stall_cycles_count_o),
      .miss_stall_cycles_count_o(texture_cache_miss_stall_cycles_count_o)
  );

  // The rest of each probe goes round the tags, in a queue as deep as all of theirs.
  logic places_room, places_valid;

  fifo #(probe_places_t, TextureProbeDepth + TexturePassDepth + TextureCacheFifoDepth) u_places (
      .clk_i, .rst_ni,
      .room_o(places_room), .push_i(addressed), .item_i(new_places),
      .valid_o(places_valid), .ready_i(takes_step && step.ends_probe), .item_o(places)
  );
  ProbeKeepsUpWithItsLines_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni)
    (!addressed || places_room) && (!step_valid || places_valid));

  // Steps to elements.
  logic claims;

  assign claims = step.ends_probe && places.claims;
  assign ends_line = step.fills && step.beat == 2'(LineBeats - 1);
  assign takes_step = step_valid && (step.fills ? texel_data_valid_i : elements_room_i || !claims);
  assign elements_claim_o = takes_step && claims;
  assign texel_data_ready_o =
      step_valid && (ends_line || step.fills && growth_shift(places.format) == 0);

  event_counter u_memory_stall_cycles_count (
      .clk_i, .rst_ni, .amount_i(step_valid && step.fills && !texel_data_valid_i),
      .count_o(texture_cache_memory_stall_cycles_count_o)
  );
  event_counter u_output_stall_cycles_count (
      .clk_i, .rst_ni, .amount_i(step_valid && claims && !elements_room_i),
      .count_o(output_stall_cycles_count_o)
  );

  if (HoldsDecoded) begin : g_decode_fills
    logic late_valid;
    step_t late_step;
    probe_places_t late_places;
    beat_t fill;

    texture_cache_decoder u_decoder (
        .clk_i, .rst_ni,
        .valid_i(takes_step), .step_i(step), .probe_i(places), .fill_i(texel_data_i.data),
        .valid_o(late_valid), .step_o(late_step), .probe_o(late_places), .fill_o(fill)
    );
    /* verilator lint_off PINCONNECTEMPTY */
    texture_cache_data u_data (
        .clk_i, .rst_ni,
        .valid_i(late_valid), .step_i(late_step), .probe_i(late_places), .fill_i(fill),
        .valid_o(elements_valid_o), .format_o(), .number_o(), .in_block_o(), .elements_o
    );
    /* verilator lint_on PINCONNECTEMPTY */
  end else begin : g_decode_reads
    logic gathered;
    format_e format;
    number_e number;
    logic [ProbeTexels-1:0][3:0] in_block;
    element_t [ProbeTexels-1:0] blocks;

    texture_cache_data u_data (
        .clk_i, .rst_ni,
        .valid_i(takes_step), .step_i(step), .probe_i(places), .fill_i(texel_data_i.data),
        .valid_o(gathered), .format_o(format), .number_o(number), .in_block_o(in_block),
        .elements_o(blocks)
    );
    texel_decompress #(ProbeTexels) u_decompress (
        .clk_i, .rst_ni, .valid_i(gathered), .format_i(format), .number_i(number),
        .blocks_i(blocks), .in_block_i(in_block), .valid_o(elements_valid_o), .elements_o
    );
  end
endmodule
