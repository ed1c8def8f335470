// The shared L2 cache: LRU, write-through, and allocated by reads alone.
// Its front takes one read or one acknowledged write a cycle, and acts on it in the next. Its back
// follows read_port's queue of jobs. A slot that a queued job uses is busy, and the front then
// leaves its data alone. No output depends combinationally on an input.
module l2_cache
  import rastrum_pkg::*;
  import axi_pkg::*;
  import l2_pkg::*;
(
    input  logic               clk_i,
    input  logic               rst_ni,
    input  logic               invalidate_i,
    input  logic               read_i,
    input  logic        [31:0] read_address_i,
    input  logic               written_i,
    input  logic        [31:0] written_address_i,
    // These belong to the cycle after.
    input  l2_update_t         update_i,
    output logic               hit_o,
    output logic               busy_o,
    output l2_slot_t           slot_o,
    input  logic               defer_i,  // The read becomes a job.
    output read_reply_t        front_line_o,  // A cycle later, if it does not.
    // The oldest job.
    input  l2_slot_t           job_slot_i,
    input  logic               job_fills_i,
    input  logic               job_ends_i,
    input  logic               beat_valid_i,
    input  axi_beat_t          beat_i,
    input  axi_data_t          beat_data_i,
    output read_reply_t        back_line_o,  // A cycle after a job without a fill.
    output counter_t           hits_count_o,
    output counter_t           misses_count_o
);
  /*verilator inline_module*/
  localparam int SetBits = L2Sets > 1 ? $clog2(L2Sets) : 1;
  localparam int WayBits = L2CacheWays > 1 ? $clog2(L2CacheWays) : 1;
  localparam int TagBits = 32 - $clog2(LineBytes * L2Sets);
  typedef logic [$clog2(MemoryPortOutstandingBursts+1)-1:0] job_number_t;

  logic read_q, written_q, tag_hit;
  logic [31:0] address;
  logic [SetBits-1:0] set, set_q;
  logic [WayBits-1:0] way;
  assign address = written_i ? written_address_i : read_address_i;
  assign set = SetBits'(address / LineBytes % L2Sets);

  /* verilator lint_off PINCONNECTEMPTY */
  cache_tags #(.Sets(L2Sets), .Ways(L2CacheWays), .TagBits(TagBits)) u_tags (
      .clk_i, .rst_ni, .invalidate_i,
      .look_up_i(read_i || written_i), .peek_i(written_i),
      .set_i(set), .tag_i(address[31-:TagBits]),
      .hit_o(tag_hit), .way_o(way), .evicts_o(), .evicted_tag_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // These need no reset: they matter only on a hit, and the miss before it has set them.
  logic busy[2**$bits(l2_slot_t)];
  logic stale[2**$bits(l2_slot_t)];  // Written while busy, so the next read fills it again.
  job_number_t last_job[2**$bits(l2_slot_t)];
  job_number_t next_job_q, oldest_job_q;
  assign slot_o = l2_slot_t'(int'(set_q) * L2CacheWays + int'(way));
  assign hit_o = tag_hit && !stale[slot_o];
  assign busy_o = busy[slot_o];

  always_ff @(posedge clk_i) begin
    if (job_ends_i) begin
      if (last_job[job_slot_i] == oldest_job_q) busy[job_slot_i] <= 1'b0;
      oldest_job_q <= oldest_job_q + 1'b1;
    end
    if (defer_i) begin
      busy[slot_o] <= 1'b1;
      last_job[slot_o] <= next_job_q;
      next_job_q <= next_job_q + 1'b1;
    end
    if (defer_i || (written_q && tag_hit && busy_o)) stale[slot_o] <= written_q;
    if (read_i || written_i) begin
      OneLookUpACycle_A : assert (!rst_ni || !read_i || !(written_i || invalidate_i));
      set_q <= set;
    end
    read_q <= read_i;
    written_q <= written_i && !invalidate_i;
    if (!rst_ni) {read_q, written_q, next_job_q, oldest_job_q} <= '0;
  end

  l2_data u_data (
      .clk_i,
      .front_slot_i(slot_o), .front_read_i(read_q && !defer_i), .front_line_o,
      .front_write_i(written_q && tag_hit && !busy_o), .update_i,
      .back_slot_i(job_slot_i), .back_read_i(job_ends_i && !job_fills_i), .back_line_o,
      .fill_i(beat_valid_i), .fill_beat_i(beat_i), .fill_data_i(beat_data_i)
  );

  event_counter u_hits (.clk_i, .rst_ni, .amount_i(read_q && hit_o), .count_o(hits_count_o));
  event_counter u_misses (.clk_i, .rst_ni, .amount_i(read_q && !hit_o), .count_o(misses_count_o));
endmodule
