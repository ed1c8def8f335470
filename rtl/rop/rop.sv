// The ROP: intake, depth cache and test, colour cache and blender, then retirement.
// Only accesses go through the caches' queues; the quads' values wait beside them.
module rop
  import rastrum_pkg::*;
  import blend_pkg::*;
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
    output logic retirements_valid_o,
    input logic retirements_ready_i,
    output retirement_t retirements_o,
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
    output counter_t depth_cache_hits_count_o,
    output counter_t depth_cache_misses_count_o,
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
    output counter_t passed_count_o
);
  // A cache's two queues, and the registers around them.
  localparam int CacheQuads = RopStageQuads + RopWaitingQuads + 4;

  logic draw_room, opened, taken, tested, mixed, finished_valid, retirement_room, retires;
  token_e finished;
  depth_setup_t new_depth_setup, depth_setup;
  blend_setup_t new_blend_setup, blend_setup;
  depth_quad_t new_depth_quad, depth_quad;
  color_quad_t new_color_quad, color_quad;

  logic depth_access_room, depth_log_room, depth_starts;
  logic depth_reading, depth_opens, depth_valid, depth_flushed;
  logic color_access_room, color_log_room, color_starts;
  logic color_reading, color_opens, color_valid, color_flushed;
  cache_access_t depth_access, color_access;
  token_e depth_token, color_token;
  logic [3:0] depth_pixels, color_pixels;
  quad_words_t depth_stored, color_stored;
  quad_update_t depth_update, color_update;
  pixel_quad_t depth_write, color_write;

  quad_intake u_intake (
      .draw_room_i(draw_room),
      .opened_o(opened),
      .depth_setup_o(new_depth_setup),
      .blend_setup_o(new_blend_setup),
      .room_i(depth_access_room),
      .done_o(taken),
      .access_o(depth_access),
      .depth_quad_o(new_depth_quad),
      .color_quad_o(new_color_quad),
      .*
  );

  pixel_cache #(
      .SizeBytes(DepthCacheSizeBytes),
      .Ways(DepthCacheWays),
      .UpdateCycles(DepthTestCycles),
      .ReadDepth(RopDepthReadDepth),
      .WriteDepth(RopDepthWriteDepth)
  ) u_depth_cache (
      .clk_i,
      .rst_ni,
      .access_room_o(depth_access_room),
      .access_claim_i(fragments_ready_o),
      .access_push_i(taken),
      .access_i(depth_access),
      .room_i(color_access_room && depth_log_room),
      .start_o(depth_starts),
      .reading_o(depth_reading),
      .opens_draw_o(depth_opens),
      .stored_valid_o(depth_valid),
      .token_o(depth_token),
      .pixels_o(depth_pixels),
      .stored_o(depth_stored),
      .update_i(depth_update),
      .flushed_valid_o(depth_flushed),
      .flushed_ready_i(retires && finished == TokenBarrier),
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
      .hits_count_o(depth_cache_hits_count_o),
      .misses_count_o(depth_cache_misses_count_o)
  );

  side_queue #(depth_setup_t, RopDraws) u_depth_setups (
      .push_i(opened),
      .item_i(new_depth_setup),
      .load_i(depth_opens),
      .item_o(depth_setup),
      .*
  );

  side_queue #(depth_quad_t, CacheQuads) u_depth_quads (
      .push_i(taken),
      .item_i(new_depth_quad),
      .load_i(depth_reading),
      .item_o(depth_quad),
      .*
  );

  write_log #(RopDepthWritesDepth) u_depth_log (
      .room_o (depth_log_room),
      .claim_i(depth_starts),
      .push_i (tested),
      .item_i (depth_write),
      .valid_o(depth_writes_valid_o),
      .ready_i(depth_writes_ready_i),
      .item_o (depth_writes_o),
      .*
  );

  depth_test u_depth_test (
      .setup_i(depth_setup),
      .valid_i(depth_valid),
      .token_i(depth_token),
      .pixels_i(depth_pixels),
      .quad_i(depth_quad),
      .stored_i(depth_stored),
      .done_o(tested),
      .update_o(depth_update),
      .write_o(depth_write),
      .color_access_o(color_access),
      .*
  );

  pixel_cache #(
      .SizeBytes(ColorCacheSizeBytes),
      .Ways(ColorCacheWays),
      .UpdateCycles(BlendCycles),
      .ReadDepth(RopColorReadDepth),
      .WriteDepth(RopColorWriteDepth)
  ) u_color_cache (
      .clk_i,
      .rst_ni,
      .access_room_o(color_access_room),
      .access_claim_i(depth_starts),
      .access_push_i(tested),
      .access_i(color_access),
      .room_i(color_log_room),
      .start_o(color_starts),
      .reading_o(color_reading),
      .opens_draw_o(color_opens),
      .stored_valid_o(color_valid),
      .token_o(color_token),
      .pixels_o(color_pixels),
      .stored_o(color_stored),
      .update_i(color_update),
      .flushed_valid_o(color_flushed),
      .flushed_ready_i(retires && finished == TokenBarrier),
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
      .hits_count_o(color_cache_hits_count_o),
      .misses_count_o(color_cache_misses_count_o)
  );

  side_queue #(blend_setup_t, RopDraws) u_blend_setups (
      .push_i(opened),
      .item_i(new_blend_setup),
      .load_i(color_opens),
      .item_o(blend_setup),
      .*
  );

  side_queue #(color_quad_t, 2 * CacheQuads) u_color_quads (
      .push_i(taken),
      .item_i(new_color_quad),
      .load_i(color_reading),
      .item_o(color_quad),
      .*
  );

  write_log #(RopColorWritesDepth) u_color_log (
      .room_o (color_log_room),
      .claim_i(color_starts),
      .push_i (mixed),
      .item_i (color_write),
      .valid_o(color_writes_valid_o),
      .ready_i(color_writes_ready_i),
      .item_o (color_writes_o),
      .*
  );

  blender u_blender (
      .setup_i(blend_setup),
      .valid_i(color_valid),
      .token_i(color_token),
      .pixels_i(color_pixels),
      .quad_i(color_quad),
      .stored_i(color_stored),
      .done_o(mixed),
      .update_o(color_update),
      .write_o(color_write),
      .*
  );

  // A draw holds a place here from when it is opened, which bounds the setups that wait.
  stream_queue #(token_e, RopDraws) u_finished (
      .room_o (draw_room),
      .claim_i(opened),
      .push_i (mixed && color_write.token != TokenData),
      .item_i (color_write.token),
      .valid_o(finished_valid),
      .ready_i(retires),
      .item_o (finished),
      .*
  );

  assign retires = finished_valid && retirement_room &&
      (finished != TokenBarrier || depth_flushed && color_flushed);

  fifo #(retirement_t, RopRetirementsDepth) u_retirements (
      .room_o (retirement_room),
      .push_i (retires),
      .item_i (finished),
      .valid_o(retirements_valid_o),
      .ready_i(retirements_ready_i),
      .item_o (retirements_o),
      .*
  );
endmodule
