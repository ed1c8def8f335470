// The depth and stencil tests: router, intake, hierarchical Z, depth cache and test, then sender.
// Only accesses go through the cache's queues; the quads and their depths wait beside them.
module depth_stencil
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import depth_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic state_valid_i,
    output logic state_ready_o,
    input depth_stencil_state_t state_i,
    input logic quads_valid_i,
    output logic quads_ready_o,
    input raster_quad_t quads_i,
    input logic shaded_valid_i,
    output logic shaded_ready_o,
    input fragment_quad_t shaded_i,
    output logic survivors_valid_o,
    input logic survivors_ready_i,
    output raster_quad_t survivors_o,
    output logic verdicts_valid_o,
    input logic verdicts_ready_i,
    output verdict_t verdicts_o,
    output logic depth_writes_valid_o,
    input logic depth_writes_ready_i,
    output pixel_quad_t depth_writes_o,
    output logic depth_read_valid_o,
    input logic depth_read_ready_i,
    output read_request_t depth_read_o,
    input logic depth_data_valid_i,
    output logic depth_data_ready_o,
    input read_reply_t depth_data_i,
    output logic depth_write_valid_o,
    input logic depth_write_ready_i,
    output write_request_t depth_write_o,
    input logic depth_written_valid_i,
    output logic depth_written_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */
    input write_reply_t depth_written_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output counter_t early_quads_count_o,
    output counter_t early_culled_count_o,
    output counter_t late_quads_count_o,
    output counter_t hierarchical_z_culled_count_o,
    output counter_t depth_cache_hits_count_o,
    output counter_t depth_cache_misses_count_o,
    output counter_t depth_cache_cleared_fills_count_o,
    output counter_t depth_cache_half_writes_count_o,
    output counter_t depth_cache_read_bytes_count_o,
    output counter_t depth_cache_write_bytes_count_o,
    output counter_t depth_cache_expand_bytes_count_o
);
  // The cache's two queues, and the registers around them.
  localparam int CacheQuads = RopStageQuads + RopWaitingQuads + 8;

  depth_stencil_state_t draw;
  token_e new_draw_token, draw_token, stored_token;
  logic draw_valid, opens, closes, passed_on, taken, draw_over;
  logic access_room, starts, starts_quad, nearing_valid, coded_valid, culled, access_push;
  logic cache_starts, reading, stored_valid, tested, flushed_valid, flushed_ready;
  logic result_room, result_valid, result_ready, quad_ready;
  logic survivor_room, survives, verdict_room, verdict_push, write_room, write_push;
  depth_rule_t [1:0] rules;
  quad_sample_t nearing, coded;
  quad_words_t codes;
  cache_access_t access;
  depth_job_t new_job, job;
  logic [3:0] stored_pixels;
  quad_elements_t stored;
  quad_update_t update;
  depth_result_t new_result, result;
  raster_quad_t new_quad, quad, survivor;
  logic [31:0] coverage;
  pixel_quad_t write;
  cache_counts_t counts;

  depth_router u_router (
      .late_i(state_i.late),
      .has_target_i(state_i.target.format != FormatNone),
      .draw_token_o(new_draw_token),
      .quad_token_i(quads_i.token),
      .survivor_room_i(survivor_room),
      .passes_o(passed_on),
      .draw_over_i(draw_over),
      .early_draw_over_i(draw_over && survives),
      .*
  );
  assign quads_ready_o = passed_on || taken;

  // The router bounds the draws, and the cache's queues bound the quads.
  /* verilator lint_off PINCONNECTEMPTY */
  fifo #(depth_stencil_state_t, RopDraws) u_draws (
      .room_o (),
      .push_i (state_ready_o),
      .item_i (state_i),
      .valid_o(draw_valid),
      .ready_i(closes),
      .item_o (draw),
      .*
  );

  fifo #(token_e, RopDraws) u_draw_tokens (
      .room_o (),
      .push_i (state_ready_o),
      .item_i (new_draw_token),
      .valid_o(),
      .ready_i(closes),
      .item_o (draw_token),
      .*
  );

  fifo #(raster_quad_t, CacheQuads + DepthResultQuads) u_quads (
      .room_o (),
      .push_i (starts_quad),
      .item_i (new_quad),
      .valid_o(),
      .ready_i(quad_ready),
      .item_o (quad),
      .*
  );

  pixel_cache #(
      .SizeBytes(DepthCacheSizeBytes),
      .Ways(DepthCacheWays),
      .UpdateCycles(DepthTestCycles),
      .ReadDepth(DepthStencilDepthReadDepth),
      .WriteDepth(DepthStencilDepthWriteDepth)
  ) u_cache (
      .clk_i,
      .rst_ni,
      .access_room_o(access_room),
      .access_claim_i(starts),
      .access_push_i(access_push),
      .access_i(access),
      .command_push_i(closes),
      .command_i(draw.cache),
      .room_i(result_room),
      .start_o(cache_starts),
      .reading_o(reading),
      .opens_draw_o(),
      .stored_valid_o(stored_valid),
      .token_o(stored_token),
      .pixels_o(stored_pixels),
      .stored_o(stored),
      .update_i(update),
      .flushed_valid_o(flushed_valid),
      .flushed_ready_i(flushed_ready),
      .read_valid_o(depth_read_valid_o),
      .read_ready_i(depth_read_ready_i),
      .read_o(depth_read_o),
      .data_valid_i(depth_data_valid_i),
      .data_ready_o(depth_data_ready_o),
      .data_i(depth_data_i),
      .write_valid_o(depth_write_valid_o),
      .write_ready_i(depth_write_ready_i),
      .write_o(depth_write_o),
      .written_valid_i(depth_written_valid_i),
      .written_ready_o(depth_written_ready_o),
      .counts_o(counts)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  assign depth_cache_hits_count_o = counts.hits;
  assign depth_cache_misses_count_o = counts.misses;
  assign depth_cache_cleared_fills_count_o = counts.cleared_fills;
  assign depth_cache_half_writes_count_o = counts.half_writes;
  assign depth_cache_read_bytes_count_o = counts.read_bytes;
  assign depth_cache_write_bytes_count_o = counts.write_bytes;
  assign depth_cache_expand_bytes_count_o = counts.expand_bytes;

  depth_intake u_intake (
      .draw_valid_i(draw_valid),
      .draw_token_i(draw_token),
      .draw_i(draw),
      .opens_o(opens),
      .draw_over_i(closes),
      .quads_ready_o(taken),
      .room_i(access_room),
      .start_o(starts),
      .starts_quad_o(starts_quad),
      .nearing_valid_o(nearing_valid),
      .nearing_o(nearing),
      .coded_valid_o(coded_valid),
      .coded_o(coded),
      .codes_o(codes),
      .*
  );

  depth_access u_access (
      .opens_i(opens),
      .draw_i(draw),
      .rules_o(rules),
      .coded_valid_i(coded_valid),
      .coded_i(coded),
      .codes_i(codes),
      .culled_i(culled),
      .push_o(access_push),
      .access_o(access),
      .job_o(new_job),
      .*
  );
  assign closes = access_push && access.quad.token != TokenData;

  hierarchical_z u_bounds (
      .opens_i(opens),
      .target_i(draw.target),
      .rules_i(rules),
      .forget_i(closes && (access.quad.token == TokenBarrier || draw.cache.op == CacheOpClear)),
      .nearing_valid_i(nearing_valid),
      .nearing_i(nearing),
      .coded_valid_i(coded_valid),
      .coded_i(coded),
      .codes_i(codes),
      .culled_o(culled),
      .culled_count_o(hierarchical_z_culled_count_o),
      .*
  );

  side_queue #(depth_job_t, CacheQuads) u_jobs (
      .push_i(access_push),
      .item_i(new_job),
      .load_i(reading),
      .item_o(job),
      .*
  );

  depth_test u_test (
      .valid_i(stored_valid),
      .token_i(stored_token),
      .pixels_i(stored_pixels),
      .job_i(job),
      .stored_i(stored),
      .done_o(tested),
      .update_o(update),
      .result_o(new_result),
      .*
  );

  stream_queue #(depth_result_t, DepthResultQuads) u_results (
      .room_o (result_room),
      .claim_i(cache_starts),
      .push_i (tested),
      .item_i (new_result),
      .valid_o(result_valid),
      .ready_i(result_ready),
      .item_o (result),
      .*
  );

  depth_sender u_sender (
      .result_valid_i(result_valid),
      .result_ready_o(result_ready),
      .result_i(result),
      .quad_i(quad),
      .quad_ready_o(quad_ready),
      .flushed_valid_i(flushed_valid),
      .flushed_ready_o(flushed_ready),
      .coverage_o(coverage),
      .survivor_room_i(survivor_room),
      .survivor_push_o(survives),
      .verdict_room_i(verdict_room),
      .verdict_push_o(verdict_push),
      .write_room_i(write_room),
      .write_push_o(write_push),
      .draw_over_o(draw_over),
      .*
  );

  // Of a shaded quad, only what names its writes is kept.
  always_comb begin
    new_quad = quads_i;
    if (draw.late) begin
      new_quad.primitive_id = shaded_i.primitive_id;
      {new_quad.x, new_quad.y} = {shaded_i.x, shaded_i.y};
    end
  end

  always_comb begin
    if (!survives) begin
      survivor = quads_i;
    end else if (coverage != 0) begin
      survivor = quad;
      survivor.coverage = coverage;
    end else begin
      survivor = '0;
      survivor.token = result.token;
      if (!draw_over) {survivor.primitive_id, survivor.last} = {quad.primitive_id, 1'b1};
    end
    write = '0;
    write.token = result.token;
    if (write_push && !draw_over) begin
      write.value = result.value;
      write.primitive_id = quad.primitive_id;
      {write.plane, write.x, write.y} = {result.place.plane, quad.x, quad.y};
      write.written = result.written;
    end
  end

  fifo #(raster_quad_t, DepthStencilSurvivorsDepth) u_survivors (
      .room_o (survivor_room),
      .push_i (passed_on || survives),
      .item_i (survivor),
      .valid_o(survivors_valid_o),
      .ready_i(survivors_ready_i),
      .item_o (survivors_o),
      .*
  );

  fifo #(verdict_t, DepthStencilVerdictsDepth) u_verdicts (
      .room_o (verdict_room),
      .push_i (verdict_push),
      .item_i ({result.token, coverage}),
      .valid_o(verdicts_valid_o),
      .ready_i(verdicts_ready_i),
      .item_o (verdicts_o),
      .*
  );

  fifo #(pixel_quad_t, DepthStencilDepthWritesDepth) u_writes (
      .room_o (write_room),
      .push_i (write_push),
      .item_i (write),
      .valid_o(depth_writes_valid_o),
      .ready_i(depth_writes_ready_i),
      .item_o (depth_writes_o),
      .*
  );
endmodule
