// The ROP: intake, a wait for the late tests, the colour cache and the blender, then retirement.
// Only accesses go through the cache's queues; their colours wait beside them.
module rop
  import rastrum_pkg::*;
  import pixel_cache_pkg::*;
  import rop_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic state_valid_i,
    output logic state_ready_o,
    input rop_state_t state_i,
    input logic fragments_valid_i,
    output logic fragments_ready_o,
    input fragment_quad_t fragments_i,
    input logic colors_valid_i,
    output logic colors_ready_o,
    input quad_beat_t colors_i,
    input logic verdicts_valid_i,
    output logic verdicts_ready_o,
    input verdict_t verdicts_i,
    output logic retirements_valid_o,
    input logic retirements_ready_i,
    output retirement_t retirements_o,
    output logic shaded_valid_o,
    input logic shaded_ready_i,
    output fragment_quad_t shaded_o,
    output logic color_writes_valid_o,
    input logic color_writes_ready_i,
    output pixel_quad_t color_writes_o,
    output logic color_read_valid_o,
    input logic color_read_ready_i,
    output read_request_t color_read_o,
    input logic color_data_valid_i,
    output logic color_data_ready_o,
    input read_reply_t color_data_i,
    output logic color_write_valid_o,
    input logic color_write_ready_i,
    output write_request_t color_write_o,
    input logic color_written_valid_i,
    output logic color_written_ready_o,
    /* verilator lint_off UNUSEDSIGNAL */
    input write_reply_t color_written_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output counter_t color_cache_hits_count_o,
    output counter_t color_cache_misses_count_o,
    output counter_t color_cache_cleared_fills_count_o,
    output counter_t color_cache_half_writes_count_o,
    output counter_t color_cache_read_bytes_count_o,
    output counter_t color_cache_write_bytes_count_o,
    output counter_t color_cache_expand_bytes_count_o,
    output counter_t passed_count_o
);
  // The cache's two queues, and the registers around them.
  localparam int CacheQuads = RopStageQuads + RopWaitingQuads + 4;

  logic draw_room, opened, draw_ready, color_room, color_push, color_valid, color_ready;
  logic quad_room, quad_push, quad_valid, quad_ready, shaded_room, shaded_claim, shaded_push;
  logic passed_room, passed_valid, passed_ready, tested_room, tested_valid;
  logic access_room, access_claim, access_push, log_room, starts, reading, stored_valid, mixed;
  logic flushed, finished_valid, retirement_room, retires;
  logic state_room, state_valid, plan_room, plan_valid;
  logic [3:0] pixels;
  logic [31:0] passed, draw_passed;
  token_e token, tested;
  rop_state_t state;
  draw_plan_t new_plan, plan;
  waiting_quad_t new_quad, quad;
  quad_color_t color;
  fragment_quad_t shaded;
  cache_access_t access;
  cache_counts_t counts;
  merge_t new_merge, merge;
  quad_elements_t stored;
  quad_update_t update;
  pixel_quad_t write;
  retirement_t finished;

  quad_intake u_intake (
      .draw_room_i(draw_room),
      .opened_o(opened),
      .plan_o(new_plan),
      .room_i(color_room && quad_room && shaded_room),
      .color_push_o(color_push),
      .quad_push_o(quad_push),
      .quad_o(new_quad),
      .shaded_claim_o(shaded_claim),
      .shaded_push_o(shaded_push),
      .shaded_o(shaded),
      .*
  );

  stream_queue #(fragment_quad_t, RopShadedDepth) u_shaded (
      .room_o(shaded_room),
      .claim_i(shaded_claim),
      .push_i(shaded_push),
      .item_i(shaded),
      .valid_o(shaded_valid_o),
      .ready_i(shaded_ready_i),
      .item_o(shaded_o),
      .*
  );

  fifo #(rop_state_t, RopDraws) u_states (
      .room_o(state_room),
      .push_i(opened),
      .item_i(state_i),
      .valid_o(state_valid),
      .ready_i(draw_ready),
      .item_o(state),
      .*
  );

  fifo #(draw_plan_t, RopDraws) u_plans (
      .room_o(plan_room),
      .push_i(opened),
      .item_i(new_plan),
      .valid_o(plan_valid),
      .ready_i(draw_ready),
      .item_o(plan),
      .*
  );

  fifo #(quad_color_t, RopWaitingColors) u_colors (
      .room_o(color_room),
      .push_i(color_push),
      .item_i(colors_i.value),
      .valid_o(color_valid),
      .ready_i(color_ready),
      .item_o(color),
      .*
  );

  fifo #(waiting_quad_t, RopWaitingColors) u_quads (
      .room_o(quad_room),
      .push_i(quad_push),
      .item_i(new_quad),
      .valid_o(quad_valid),
      .ready_i(quad_ready),
      .item_o(quad),
      .*
  );

  // Only retirement waits for a draw's last verdict, so the next draw need not.
  assign verdicts_ready_o = verdicts_i.token == TokenData ? passed_room : tested_room;

  fifo #(logic [31:0], RopVerdicts) u_passed (
      .room_o(passed_room),
      .push_i(verdicts_valid_i && verdicts_i.token == TokenData && passed_room),
      .item_i(verdicts_i.coverage),
      .valid_o(passed_valid),
      .ready_i(passed_ready),
      .item_o(passed),
      .*
  );

  fifo #(token_e, RopDraws) u_tested (
      .room_o(tested_room),
      .push_i(verdicts_valid_i && verdicts_i.token != TokenData && tested_room),
      .item_i(verdicts_i.token),
      .valid_o(tested_valid),
      .ready_i(retires),
      .item_o(tested),
      .*
  );

  quad_issuer u_issuer (
      .state_i(state),
      .plan_i(plan),
      .draw_ready_o(draw_ready),
      .color_i(color),
      .color_ready_o(color_ready),
      .quad_valid_i(quad_valid),
      .quad_ready_o(quad_ready),
      .quad_i(quad),
      .passed_valid_i(passed_valid),
      .passed_ready_o(passed_ready),
      .passed_i(passed),
      .room_i(access_room),
      .claim_o(access_claim),
      .push_o(access_push),
      .access_o(access),
      .merge_o(new_merge),
      .*
  );

  pixel_cache #(
      .SizeBytes(ColorCacheSizeBytes),
      .Ways(ColorCacheWays),
      .UpdateCycles(BlendCycles),
      .ReadDepth(RopColorReadDepth),
      .WriteDepth(RopColorWriteDepth)
  ) u_cache (
      .clk_i,
      .rst_ni,
      .access_room_o(access_room),
      .access_claim_i(access_claim),
      .access_push_i(access_push),
      .access_i(access),
      .command_push_i(draw_ready),
      .command_i(state.cache),
      .room_i(log_room),
      .start_o(starts),
      .reading_o(reading),
      /* verilator lint_off PINCONNECTEMPTY */  // Each access brings its own setup.
      .opens_draw_o(),
      /* verilator lint_on PINCONNECTEMPTY */
      .stored_valid_o(stored_valid),
      .token_o(token),
      .pixels_o(pixels),
      .stored_o(stored),
      .update_i(update),
      .flushed_valid_o(flushed),
      .flushed_ready_i(retires && finished.token == TokenBarrier),
      .read_valid_o(color_read_valid_o),
      .read_ready_i(color_read_ready_i),
      .read_o(color_read_o),
      .data_valid_i(color_data_valid_i),
      .data_ready_o(color_data_ready_o),
      .data_i(color_data_i),
      .write_valid_o(color_write_valid_o),
      .write_ready_i(color_write_ready_i),
      .write_o(color_write_o),
      .written_valid_i(color_written_valid_i),
      .written_ready_o(color_written_ready_o),
      .counts_o(counts)
  );

  assign color_cache_hits_count_o = counts.hits;
  assign color_cache_misses_count_o = counts.misses;
  assign color_cache_cleared_fills_count_o = counts.cleared_fills;
  assign color_cache_half_writes_count_o = counts.half_writes;
  assign color_cache_read_bytes_count_o = counts.read_bytes;
  assign color_cache_write_bytes_count_o = counts.write_bytes;
  assign color_cache_expand_bytes_count_o = counts.expand_bytes;

  side_queue #(merge_t, CacheQuads) u_merges (
      .push_i(access_push),
      .item_i(new_merge),
      .load_i(reading),
      .item_o(merge),
      .*
  );

  blender u_blender (
      .valid_i(stored_valid),
      .token_i(token),
      .pixels_i(pixels),
      .merge_i(merge),
      .stored_i(stored),
      .done_o(mixed),
      .update_o(update),
      .write_o(write),
      .passed_o(draw_passed),
      .*
  );

  stream_queue #(pixel_quad_t, RopColorWritesDepth) u_log (
      .room_o(log_room),
      .claim_i(starts),
      .push_i(mixed),
      .item_i(write),
      .valid_o(color_writes_valid_o),
      .ready_i(color_writes_ready_i),
      .item_o(color_writes_o),
      .*
  );

  // A draw holds a place here from when it is opened, which bounds the states that wait.
  stream_queue #(retirement_t, RopDraws) u_finished (
      .room_o(draw_room),
      .claim_i(opened),
      .push_i(mixed && write.token != TokenData),
      .item_i({write.token, draw_passed}),
      .valid_o(finished_valid),
      .ready_i(retires),
      .item_o(finished),
      .*
  );

  assign retires = finished_valid && tested_valid && retirement_room &&
      (finished.token != TokenBarrier || flushed);

  fifo #(retirement_t, RopRetirementsDepth) u_retirements (
      .room_o(retirement_room),
      .push_i(retires),
      .item_i(finished),
      .valid_o(retirements_valid_o),
      .ready_i(retirements_ready_i),
      .item_o(retirements_o),
      .*
  );

  always_ff @(posedge clk_i) begin
    if (rst_ni) begin
      StatesHaveRoom_A : assert (!opened || state_room && plan_room);
      QuadsFollowTheirDraw_A : assert (!quad_valid || state_valid && plan_valid);
      QuadsFollowTheirColors_A : assert (!color_ready || color_valid);
      VerdictsFollowDraws_A : assert (!retires || tested == finished.token);
    end
  end
endmodule
